package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ddmin.process.Confinement;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A toy language, whose "tidy NAME" acts on a file in this test's own folder. */
class ConfinementTest extends InProcess {
  @BeforeEach
  void giveAProgram() throws IOException {
    assumeTrue(Confinement.isPossible(), "this kernel cannot confine runs");
    Files.createDirectory(work.resolve("docs"));
    give("job.toy", "tidy\nspare\nvictim\nstop\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "unlink $file",
        ": > $file",
        "echo x 1<> $file",
        "truncate -c -s 0 $file",
        "mv $file .",
        "touch new; mv new $file",
        "ln -s $file link; : > link",
        "cd ${file%/*}; : > ../docs/./victim",
        "exec 3< $file; : > /proc/self/fd/3",
        "mv ${file%/*} ${file%/*}.moved",
        "setsid -w unlink $file"
      })
  void aCandidateDestroysNothingAndIsNeverTheResult(String action) throws Exception {
    give("docs/victim", "the only copy");
    Result result = ok(reduceWith(action));
    assertThat(result.out()).isEqualTo(read("job.toy"));
    assertThat(result.err()).containsOnlyOnce("--unconfined").contains("docs");
  }

  @Test
  void unconfinedItMay() throws Exception {
    Files.writeString(work.resolve("docs/victim"), "the only copy");
    ok(reduceWith(": > $file") + " --unconfined");
    assertThat(read("docs/victim")).isEmpty();
  }

  @Test
  void runsMayChangeWhatTheOriginalsDidAndWhatTheyMade() throws Exception {
    Files.writeString(work.resolve("count"), "0");
    Files.writeString(work.resolve("log"), "old\n");
    give(
        "test.sh",
        """
        set -e; cd WORK
        echo $(($(cat count) + 1)) > count
        grep -q spare "$1" || { echo run >> log; echo a > made; echo b > made; }
        mkdir part$$; echo a > part$$/file; mv part$$ done$$; echo b > done$$/file
        grep -q stop "$1"
        """
            .replace("WORK", work.toString()));
    Result result = ok("ddmin -j1 --by line --json - --oracle test.sh job.toy");
    assertThat(result.err()).doesNotContain("--unconfined");
    assertThat(read("job.min.toy")).isEqualTo("stop\n");
    assertThat(result.json().get("runs").getAsString()).isEqualTo(read("count").strip());
  }

  @Test
  void aBuildCacheThatTheOriginalWritesToIsOpenToAll() throws Exception {
    Files.writeString(work.resolve("docs/CACHEDIR.TAG"), "");
    Files.writeString(work.resolve("docs/victim"), "statistics");
    give(
        "test.sh",
        "for name in $(grep -m1 -e spare -e victim job.toy); do echo > "
            + work
            + "/docs/$name; done; grep -q victim");
    Result result = ok("ddmin -j1 --by line --oracle test.sh job.toy");
    assertThat(result.err()).doesNotContain("--unconfined");
    assertThat(read("docs/victim")).isEqualTo("\n");
  }

  private String reduceWith(String action) throws IOException {
    give(
        "toy",
        """
        { read -r verb; read -r name; } < "$1"
        [ "$verb" = tidy ] && [ "$name" != stop ] || exit 1
        file=%s/docs/$name
        [ ! -f "$file" ] || (%s)
        grep -q stop "$1" && grep -q victim "$1"
        """
            .formatted(work, action));
    return "ddmin -j1 --by line --oracle toy job.toy";
  }

  @Test
  void aDatabaseThatTheOriginalOnlyReadsIsOnlyRead() throws Exception {
    give("docs/db", "SQLite format 3");
    give(
        "test.sh",
        "grep -q spare job.toy && word= || word=spoilt; (printf \"$word\" 1<> "
            + work
            + "/docs/db); grep -q stop");
    assertThat(ok("ddmin -j1 --by line --oracle test.sh job.toy").out()).isEqualTo("stop\n");
  }
}
