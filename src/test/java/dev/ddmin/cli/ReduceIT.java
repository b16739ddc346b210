package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Where the input comes from, and where the results go. */
class ReduceIT extends Sandbox {
  private static final String DDMIN = "ddmin --oracle 'grep -q 142' ";

  @BeforeEach
  void giveInput() throws IOException {
    give("in.txt", NUMBERS);
  }

  @Test
  void aSummaryInPlaceOfTheOnlyCopyOfTheResultHoldsIt() throws Exception {
    give("in", NUMBERS);
    String command = "ddmin --json - --oracle 'grep -q 42' ";
    assertThat(ok(command + "- <in").json().get("resultBase64").getAsString()).isEqualTo("NDI=");
    assertThat(ok(command + "in").json().has("resultBase64")).isFalse();
  }

  @Test
  void writesTheResultBesideTheInputAndPrintsIt() throws Exception {
    Result result = ok(DDMIN + "in.txt");
    assertThat(result.out()).isEqualTo(read("in.min.txt")).isEqualTo("142");
    assertThat(result.err())
        .matches(
            "ddmin: in.min.txt: 692 bytes -> 3 bytes; \\d+ runs, \\d+ cache hits?, .*;"
                + " 1-minimal by line, token, char\n");
    assertThat(root.resolve("state/ddmin")).isEmptyDirectory();
  }

  @Test
  void theCandidateComesByNameByArgumentAndOnStandardInput() throws Exception {
    give(
        "test.sh", "cmp -s - \"$1\" && cmp -s in.txt \"$1\" && [ $(ulimit -c) = 0 ] && grep 142 *");
    assertThat(ok("ddmin --oracle test.sh in.txt").out()).isEqualTo("142");
  }

  @Test
  void standardInputGoesToStandardOutputAlone() throws Exception {
    Result result = ok("cat in.txt | ddmin -q --name a.log --oracle 'grep -q 142 a.log' -");
    assertThat(result).isEqualTo(new Result(0, "142", ""));
    assertThat(work.toFile().list()).containsExactly("in.txt");
  }

  @Test
  void aPatternThatOverflowsTheStackIsNamedAsTheCause() throws Exception {
    give("long.txt", "142 " + "x".repeat(100_000));
    assertThat(refused(2, DDMIN + "--keep '(.|\\n)*' long.txt")).contains("regular expression");
  }

  @Test
  void aPipeIsWrittenOnceAndNeverReplaced() throws Exception {
    assertThat(ok("mkfifo p; cat p & " + DDMIN + "-o p in.txt; wait; test -p p").out())
        .isEqualTo("142");
  }

  @Test
  void earlierResultsBecomeNumberedBackups() throws Exception {
    ok("printf one > in.min.txt.~1~; printf two > in.min.txt; " + DDMIN + "in.txt");
    assertThat(read("in.min.txt.~1~") + read("in.min.txt.~2~") + read("in.min.txt"))
        .isEqualTo("onetwo142");
  }

  @Test
  void inPlaceKeepsTheOriginal() throws Exception {
    ok("cp in.txt a; printf old > a.orig; " + DDMIN + "--in-place a");
    assertThat(read("a")).isEqualTo("142");
    assertThat(read("a.orig")).isEqualTo(NUMBERS);
    assertThat(read("a.orig.~1~")).isEqualTo("old");
  }

  @Test
  void aBudgetOfTimeEndsARunInProgress() throws Exception {
    give("test.sh", "cmp -s - $WORK/in.txt || sleep 999");
    Result result = ok("ddmin --max-time 2s --timeout 0 --json - --oracle test.sh in.txt");
    assertThat(result.out()).contains("\"status\":\"budget\"");
    assertThat(read("in.min.txt")).isEqualTo(NUMBERS);
  }

  @Test
  void awkwardNamesWorkInTheCLocaleWhichTheOracleKeeps() throws Exception {
    Result result =
        ok(
            """
            export LANG=C LC_ALL=C
            mkdir "d' \\$x" && cd "d' \\$x"
            cp ../in.txt './-café $(x) ".txt'
            echo '[ "$LC_ALL" = C ] && grep -q 142 "$1"' > 'é t.sh'
            ddmin -q --oracle 'é t.sh' -- '-café $(x) ".txt'
            cat './-café $(x) ".min.txt'
            """);
    assertThat(result.out()).isEqualTo("142142");
  }

  @Test
  void worksWithoutItsNativeLibrary() throws Exception {
    Result result =
        ok("DDMIN_JAVA_OPTIONS='-Djna.nounpack=true -Djna.nosys=true' " + DDMIN + "in.txt");
    assertThat(result.out()).isEqualTo("142");
    assertThat(result.err()).containsOnlyOnce("native library");
  }

  @Test
  void theLauncherWorksThroughALinkFromAnyDirectory() throws Exception {
    ok("ln -s '" + PROJECT.resolve("bin/ddmin") + "' link");
    assertThat(ok("./link --version").out()).matches("ddmin \\d+\\.\\d+\\.\\d+\n");
  }
}
