package dev.ddmin.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.core.culprit.Experience;
import dev.ddmin.core.culprit.Experience.Breakage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestHistoryTest {
  private static final String NAME = "7ef51a4fe2856b106e7cbdc4cc087a75.history";
  private static final Breakage BREAKAGE = new Breakage("c1", List.of("a.py"), List.of("t\u00e9"));

  @TempDir Path state;
  private final List<String> notices = new ArrayList<>();

  @Test
  void formatOneOpensWithoutItsDamagedLines() throws IOException {
    Files.writeString(
        state.resolve(NAME),
        """
        ddmin history 1
        {"bad":"b1","breakages":[{"commit":"c1","files":["a.py"],"tests":["t\u00e9"]}],"failRates":{"f":0.25}}
        {"bad":"b2","breakages":[{"commit":"c2"}],"failRates":{}}
        {"bad":"b3","breakages":[],"failRates":{"g":7}}
        {"bad":"b4","brea
        """);

    assertThat(history("/repo").read(bad -> true))
        .isEqualTo(new Experience(List.of(BREAKAGE), Map.of("f", 0.25)));
    assertThat(history("/other").read(bad -> true)).isEqualTo(Experience.NONE);
    assertThat(notices).isEmpty();
  }

  @Test
  void aCulpritCountsOnceAndTheLatestRateStands() throws IOException {
    TestHistory history = history("/repo");

    history.add("b1", new Experience(List.of(BREAKAGE), Map.of("f", 0.25, "old", 1.0)));
    history.add("b2", new Experience(List.of(BREAKAGE), Map.of("f", 0.5, "old", 0.0)));

    assertThat(history.read(bad -> true))
        .isEqualTo(new Experience(List.of(BREAKAGE), Map.of("f", 0.5)));
    assertThat(history.read("b1"::equals).failRates()).containsEntry("old", 1.0);
    assertThat(Files.getPosixFilePermissions(state.resolve(NAME)))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void aLaterFormatIsNeitherReadNorReplaced() throws IOException {
    Path file = Files.writeString(state.resolve(NAME), "ddmin history 2\nwhatever\n");

    assertThat(history("/repo").read(bad -> true)).isEqualTo(Experience.NONE);
    history("/repo").add("b1", Experience.NONE);

    assertThat(file).hasContent("ddmin history 2\nwhatever\n");
    assertThat(notices).hasSize(2).allMatch(notice -> notice.contains("a later version"));
  }

  private TestHistory history(String repository) {
    return new TestHistory(state, Path.of(repository), notices::add);
  }
}
