package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocateTest extends InProcess {
  // It writes its own coverage, which is quicker than any tool. Line 6 should not fail.
  private static final String PROGRAM =
      """
      ran() { echo "DA:$1,1" >> "$TMPDIR/lcov"; }
      echo "SF:$0" > "$TMPDIR/lcov"; read -r text < "$1"; ran 2
      case $text in *[!a-z\\ ]*) ran 3; exit 2 ;; esac
      case $text in *a*) ran 4 ;; esac
      case $text in *b*) ran 5 ;; esac
      case $text in *a*b*) ran 6; echo broken >&2; exit 1 ;; esac
      ran 7
      """;
  private static final String LOCATE =
      "ddmin locate --source p.sh --coverage 'cat $TMPDIR/lcov' in.txt ";
  private static final String RUN = " -- sh p.sh {}";

  @BeforeEach
  void giveTheProgram() throws IOException {
    give("p.sh", PROGRAM);
    give("in.txt", "secret cat in a box\n");
  }

  @Test
  void listsRegionsAsEditorsReadThem() throws Exception {
    Result result = ok(LOCATE + "--json s.json --report $WORK/r.md" + RUN);
    assertThat(result.out().lines().findFirst().orElseThrow())
        .matches("p.sh:6: runs in (\\d+) of \\1 failing runs, and in 0 of \\d+ passing");
    assertThat(result.err()).containsOnlyOnce("the failure to keep");
    assertThat(read("in.min.txt")).contains("ab");
    JsonObject json = JsonParser.parseString(read("s.json")).getAsJsonObject();
    JsonObject first = json.getAsJsonArray("locations").get(0).getAsJsonObject();
    assertThat(first.toString()).contains("p.sh\",\"startLine\":6,\"endLine\":6", "\"score\":1.0");
    assertThat(json.get("status").getAsString()).isEqualTo("complete");
    assertThat(read("r.md"))
        .containsPattern("> +6 +\\d+ +0  case")
        .contains("--- passing")
        .doesNotContain("secret");
  }

  @Test
  void theRunsOfAllStepsHaveTheirOwnSizeAndPlace() throws Exception {
    Result result = ok(LOCATE + "-j1 -v --by line --max-runs 24 --report $WORK/r.html" + RUN);

    assertThat(result.err()).contains("neighbours, 20 bytes").doesNotContain("check, 2 bytes");
    Stream<String> places =
        Pattern.compile("M(\\d+) \\d+m").matcher(read("r.html")).results().map(at -> at.group(1));
    assertThat(places.distinct()).hasSizeGreaterThanOrEqualTo(24);
  }

  @Test
  void aStoppedSearchResumesToTheSameAnswerWithAnyNumberOfJobs() throws Exception {
    JsonObject whole = ok(LOCATE + "-j1 --json -" + RUN).json();
    JsonObject stopped = ok(LOCATE + "-j1 --json - --max-runs 80" + RUN).json();
    assertThat(stopped.get("status").getAsString()).isEqualTo("budget");
    assertThat(stopped.get("runs").getAsInt()).isLessThanOrEqualTo(80);
    assertThat(stopped.getAsJsonArray("locations")).isNotEmpty();
    Result resumed = ok(LOCATE + "-j3 --json - --resume" + RUN);
    assertThat(resumed.err()).containsPattern("resuming after \\d+ runs with coverage");
    assertThat(resumed.json().get("locations")).isEqualTo(whole.get("locations"));
    assertThat(root.resolve("state/ddmin")).isEmptyDirectory();
  }

  @Test
  void aBuildWithoutCoverageIsRefusedBeforeTheReduction() throws Exception {
    give("p.c", "int main(void) { return 1; }\n");
    Result result = sh("ddmin locate --source p.c --json - in.txt" + RUN);
    assertThat(result.status()).isOne();
    assertThat(result.json().get("reason").getAsString()).isEqualTo("no-coverage");
    assertThat(result.json().get("runs").getAsInt()).isOne();
    assertThat(result.err()).contains("--coverage -O0", "-fcoverage-mapping");
  }

  @Test
  void withNoPassingNeighbourItAsksForOne() throws Exception {
    String strict = LOCATE + "--by line -- sh -c 'sh $WORK/p.sh $0 && exit 2' {}";
    assertThat(ok(strict).err())
        .contains("the evidence is weak: no input near the reduced one passes", "--passing");
  }

  @Test
  void withNothingToCompareItStopsUntilItGetsAPassingInput() throws Exception {
    give("good.txt", "private\n");
    String locate = LOCATE + "--allow-empty --json - ";
    String run = " -- sh -c 'sh $WORK/p.sh $0 2>&-; grep -qx private $0' {}";

    Result alone = sh(locate + run);

    assertThat(alone.status()).as(alone.err()).isOne();
    assertThat(alone.json().get("reason").getAsString()).isEqualTo("no-passing-input");
    assertThat(alone.err()).contains("--passing", "--resume", "Its result is in.min.txt");

    Result helped = ok(locate + "--resume --passing good.txt --report $WORK/r.md" + run);

    assertThat(helped.json().get("passingRuns").getAsInt()).isPositive();
    assertThat(read("r.md")).contains("they are left out").doesNotContain("-private");
  }

  @Test
  void noNeighbourBreaksAKeepRule() throws Exception {
    String logged =
        " -- sh -c 'grep -q cat $0 || [ ! -s $0 ] || echo >> $WORK/lost; sh $WORK/p.sh $0' {}";

    Result result = ok(LOCATE + "--keep cat --by line --max-runs 40 --json -" + logged);

    assertThat(result.json().get("failingRuns").getAsInt()).isGreaterThan(5);
    assertThat(work.resolve("lost")).doesNotExist();
  }

  @Test
  void aForcedProgramWritesNothingOutsideItsRun() throws Exception {
    give(
        "p.py",
        """
        import sys
        if len(sys.argv) > 9:
            open(__file__ + ".log", "a").write("debug")
        if open(sys.argv[1], "rb").read() == b"b":
            sys.exit("broken")
        """);
    give("in.txt", "b");
    give("good.txt", "a");
    // That rule leaves hardly any neighbour, so the runs are few.
    String locate = "ddmin locate --source p.py --by line --keep ^b$ --passing good.txt in.txt ";
    String run = "--max-runs 40 -- python3 p.py {}";

    assertThat(ok(locate + run).out()).contains("forced to false, it ends the failure");
    assertThat(work.resolve("p.py.log")).doesNotExist();
    assertThat(ok(locate + "--no-forcing " + run).out()).contains("p.py:").doesNotContain("forced");
  }

  @Test
  void aPassingInputThatFailsIsPointedOut() throws Exception {
    give("good.txt", "a b\n");
    assertThat(ok(LOCATE + "--by line --max-runs 30 --passing good.txt" + RUN).err())
        .contains("warning: --passing good.txt fails");
  }

  @ParameterizedTest
  @CsvSource({
    "--source $WORK/nowhere, --source nowhere is missing",
    "--slower-than true, a profiler",
    "-o -, -o takes a file"
  })
  void aMistakeGetsItsFix(String flags, String fix) throws Exception {
    assertThat(refused(2, LOCATE + flags + RUN)).contains(fix);
  }
}
