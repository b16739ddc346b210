package dev.ddmin.git;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrackedFilesTest {
  @Test
  void knowsTheFilesOfEachRepositoryOnTheWay(@TempDir Path top) throws Exception {
    String script =
        """
        mkdir -p repo/src repo/out repo/inner; touch outside; cd repo
        touch src/a 'src/*' out/a inner/b inner/c; ln -s src/a link; ln -s src/a stray; ln -s src via
        git init -q; git add src/a link; cd inner; git init -q; git add b
        """;
    assertThat(new ProcessBuilder("sh", "-ec", script).directory(top.toFile()).start().waitFor())
        .isZero();

    assertThat(new String[] {".", "src", "src/a", "via/a", "link", "inner", "inner/b"})
        .allMatch(name -> TrackedFiles.contains(top.resolve("repo/" + name)));
    assertThat(new String[] {"src/*", "out", "out/a", "stray", "inner/c", "gone", "../outside"})
        .noneMatch(name -> TrackedFiles.contains(top.resolve("repo/" + name)));
  }
}
