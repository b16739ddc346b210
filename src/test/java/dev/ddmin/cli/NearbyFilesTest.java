package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What lies beside the input is found as it is for one that lies beside the user. */
class NearbyFilesTest extends InProcess {
  private static final String REDUCE = "ddmin -j1 --by line in.txt ";

  @BeforeEach
  void giveInput() throws IOException {
    give("in.txt", "header\nmissing\nbug\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--unconfined"})
  void aFileThatTheProgramMakesUpForIsFoundAndNeverChanged(String option) throws Exception {
    give("words.db", "bug\n");
    give(
        "tool",
        """
        [ -e words.db ] || { touch words.db; [ ! -s "$1" ] || echo "error: no table"; exit 1; }
        grep -qf words.db "$1" || exit 0
        echo > words.db; echo "error: overflow"; exit 1
        """);
    Result result = ok(REDUCE + option + " -- sh tool {}");
    assertThat(result.out()).isEqualTo("bug\n");
    assertThat(result.err()).contains("overflow").doesNotContain("no table");
  }

  @ParameterizedTest
  @ValueSource(strings = {"cp in.txt built", "cmp -s in.txt built || cp in.txt built"})
  void anOldProductStaysUnseen(String build) throws Exception {
    give("built", read("in.txt"));
    give("test.sh", "! grep -q header in.txt || { " + build + "; }; grep -q bug built");
    assertThat(ok(REDUCE + "--oracle test.sh").out()).isEqualTo("header\nbug\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"cp in.txt built", "cmp -s in.txt built || cp in.txt built"})
  void anOldProductStaysUnseenBesideAFileThatIsNeeded(String build) throws Exception {
    give("built", read("in.txt"));
    give("pattern", "bug\n");
    give("test.sh", "! grep -q header in.txt || { " + build + "; }; grep -qf pattern built");
    assertThat(ok(REDUCE + "--oracle test.sh").out()).isEqualTo("header\nbug\n");
  }

  @Test
  void filesAboveInListingsAndBehindLinksAreFoundAndEveryRunIsCounted() throws Exception {
    Files.createDirectories(root.resolve("modules/tool"));
    Files.writeString(root.resolve("modules/tool/a.rule"), "bug\n");
    Files.createSymbolicLink(work.resolve("rules"), Path.of("../modules/tool"));
    give(
        "test.sh",
        "echo >> "
            + work
            + "/log; cat rules/*.rule ../modules/tool/a.rule > all && grep -qf all in.txt");
    Result result = ok(REDUCE + "--json - --oracle test.sh");
    assertThat(read("in.min.txt")).isEqualTo("bug\n");
    assertThat(lines("log")).hasSize(result.json().get("runs").getAsInt());
  }

  @Test
  void aSearchOfTheDirectoryFindsTheCandidateAlone() throws Exception {
    give("notes", "bug\n");
    assertThat(ok(REDUCE + "--oracle 'grep -rq bug .'").out()).isEqualTo("bug\n");
  }

  @Test
  void resumingNoticesThatAFoundFileHasChanged() throws Exception {
    Files.writeString(work.resolve("pattern"), "bug\n");
    String search = REDUCE + "--oracle 'grep -qf pattern in.txt'";
    ok(search + " --max-runs 6");
    Files.writeString(work.resolve("pattern"), "header\n");
    Result result = ok(search + " --resume");
    assertThat(result.out()).isEqualTo("header\n");
    assertThat(result.err()).contains("has changed");
  }

  @Test
  void aLargeProgramThatARunWritesToIsACopy() throws Exception {
    give("app", "\177ELF" + "x".repeat(2 << 20));
    give("test.sh", "head -c 4 app | grep -q ELF && cat in.txt >> app && grep -q bug app");
    assertThat(ok(REDUCE + "--oracle test.sh").out()).isEqualTo("bug\n");
  }

  @Test
  void anOldObjectIsBuiltAgain() throws Exception {
    give("a.o", "bug\n");
    give(
        "test.sh",
        "[ -e source ] && { [ -e a.o ] || cat source in.txt > a.o; } && grep -q bug a.o");
    give("source", "code\n");
    assertThat(ok(REDUCE + "--oracle test.sh").out()).isEqualTo("bug\n");
  }
}
