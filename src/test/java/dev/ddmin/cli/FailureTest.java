package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ways to say what the failure is. */
class FailureTest extends InProcess {
  private static final String DDMIN = "ddmin --by line in.txt ";

  @BeforeEach
  void giveFiles() throws IOException {
    give("in.txt", NUMBERS);
    // With 50 and 142 it dies of SIGSEGV. With 142 alone it exits 139, which a shell cannot tell
    // apart.
    give(
            "tool",
            """
            #!/bin/sh
            if grep -qx 142 "$1"; then
              grep -qx 50 "$1" && kill -s SEGV $$
              echo 'tool: tool.c:9: parse: Assertion `n > 1'"' failed." >&2
              exit 139
            fi
            grep -qx 7 "$1" && echo "error: no seven, please" >&2 && exit 1
            exit 0
            """)
        .toFile()
        .setExecutable(true);
  }

  @Test
  void aSmallerCrashBehindTheFirstIsListedAndNotTakenForIt() throws Exception {
    Result result = ok(DDMIN + "--save-others others -- ./tool in.txt");
    assertThat(result.out()).isEqualTo("50\n142\n");
    assertThat(result.err())
        .startsWith("ddmin: the failure to keep: SIGSEGV\n")
        .contains("exit 139, Assertion n > 1 failed")
        .doesNotContain("seven");
    assertThat(work.resolve("others").toFile().list()).containsExactly("in.other1.txt");
    assertThat(lines("others/in.other1.txt")).contains("142").doesNotContain("50");
  }

  @Test
  void aChangedMessageIsShownAndExactKeepsIt() throws Exception {
    give("few", "a\nb\nc\n");
    String counts =
        "few -- sh -c 'grep -q b $0 || exit 0; echo error: $(grep -c [ab] $0) owners >&2; exit 1'"
            + " {}";
    Result loose = ok("ddmin --by line --json s.json " + counts);
    assertThat(read("s.json"))
        .contains("\"originalMessage\":\"error: 2 owners\",\"resultMessage\":\"error: 1 owners\"");
    assertThat(loose.out()).isEqualTo("b\n");
    assertThat(loose.err()).contains("original: error: 2 owners\n", "result:   error: 1 owners\n");
    Result exact = ok("ddmin --by line --exact -o exact " + counts);
    assertThat(read("exact")).isEqualTo("a\nb\n");
    assertThat(exact.err()).doesNotContain("has changed");
  }

  @Test
  void aRandomNameInTheMessageIsLearnedFromASecondRun() throws Exception {
    give(
        "job.sh",
        "grep -qx 9 $1 || exit 0; echo error: job $(mktemp -u jXXXXXXXX) is stuck >&2; exit 1");
    Result result = ok(DDMIN + "-- sh job.sh {}");
    assertThat(result.out()).isEqualTo("9\n");
    assertThat(result.err())
        .contains("to keep: exit 1, error: job ... is stuck")
        .doesNotContain("flaky");
  }

  @Test
  void anyFailureTakesAnotherButNot125() throws Exception {
    give("any.sh", "grep -qx 9 $1 || exit 125; grep -qx 5 $1 && exit 1; kill -s SEGV $$");
    assertThat(ok(DDMIN + "--any-failure -- sh any.sh {}").out()).isEqualTo("9\n");
  }

  @Test
  void optionsThatContradictEachOtherAreRefused() throws Exception {
    assertThat(refused(2, DDMIN + "--exact --match a -- cat")).contains("--exact is for");
    assertThat(refused(2, DDMIN + "--exact --any-failure -- cat")).contains("takes any way");
    assertThat(refused(2, DDMIN + "--exact --oracle true")).contains("--exact");
  }

  @Test
  void aProgramDoesNotDifferFromItself() throws Exception {
    assertThat(refused(1, DDMIN + "--differs-from 'echo pid $$' -- sh -c 'echo pid $$'"))
        .contains("also varies between two runs");
  }

  @Test
  void aMissingCommandIsNotTheFailure() throws Exception {
    assertThat(refused(1, DDMIN + "-- sh -c 'no-such-tool || exit 1'"))
        .contains("for want of the program no-such-tool");
  }

  @Test
  void aSignalCanBeNamed() throws Exception {
    assertThat(ok(DDMIN + "--signal segv -- ./tool {}").out()).isEqualTo("50\n142\n");
  }

  @Test
  void aStatusCanBeNamed() throws Exception {
    assertThat(ok(DDMIN + "--exit-code 0 -- grep -qx 9").out()).isEqualTo("9\n");
  }

  @Test
  void allPatternsMustMatchAndNoneThatIsRuledOut() throws Exception {
    assertThat(ok(DDMIN + "--match ^3$ --match ^9$ --no-match '^3\\n9$' -- cat").out())
        .matches("3\n[4-8]\n9\n");
  }

  @Test
  void aHangIsConfirmedWithALongerLimit() throws Exception {
    give("two", "1\n142\n");
    give("slow.sh", "grep -qx 142 $1 || exit 0; [ $(wc -l < $1) -gt 1 ] && sleep 999; sleep 1");
    Result result = ok("ddmin -j2 --by line --hangs --timeout 500ms two -- sh $WORK/slow.sh {}");
    assertThat(result.err()).contains("no longer fails");
    assertThat(result.out()).isEqualTo("1\n142\n");
  }

  @Test
  void outputsAreComparedOnValidCandidatesUnderOnePath() throws Exception {
    String differs = "--differs-from 'grep -Hvx 142 \"$1\"; true' ";
    String program = "-- sh -c 'grep -H . \"$0\"; true' {}";
    assertThat(ok(DDMIN + differs + program).err()).contains("without --valid");
    assertThat(ok(DDMIN + differs + "--valid 'grep -qx 5 && touch x' " + program).out())
        .isEqualTo("5\n142\n");
  }

  @Test
  void bothSidesAreShownAtTheStartAndTheEnd() throws Exception {
    String err =
        ok(DDMIN + "--differs-from 'grep -cvx 142; true' -- sh -c 'grep -c .; true'").err();
    assertThat(err)
        .contains(
            "on the original:\n  program:   exit 0\n    200\n  reference: exit 0\n    199\n",
            "on the result:\n  program:   exit 0\n    1\n  reference: exit 0\n    0\n");
    assertThat(refused(1, DDMIN + "--differs-from 'echo $((1))' -- echo 1"))
        .contains("echo 1", "And the reference:", "$((1))");
  }

  @Test
  void oneSideMayAcceptWhatTheOtherRejects() throws Exception {
    String rejects = "'! grep -qx 9 || { echo error: no nine >&2; exit 3; }'";
    Result result = ok(DDMIN + "--differs-from " + rejects + " -- true");
    assertThat(result.out()).isEqualTo("9\n");
    assertThat(result.err()).contains("exit 0, no output\n  reference: exit 3\n    error: no nine");
  }

  @Test
  void argumentsAreComparedWithoutWhatVaries() throws Exception {
    give("flags", "-a -b -c");
    give("ours.sh", "echo pid $$; case \"$*\" in *-b*) echo 5;; *) echo 4;; esac");
    String args = "ddmin args flags --differs-from 'echo pid $$; echo 4' -- sh ours.sh";
    assertThat(ok(args).out()).isEqualTo("-b\n");
    assertThat(refused(1, "ddmin args flags --differs-from 'echo $$' -- sh -c 'echo $$'"))
        .contains("also varies between two runs");
  }

  @Test
  void reachingTheMemoryLimitCanBeTheFailure() throws Exception {
    give("few", "a\nb\nc\n");
    String grows = " few -- awk '/b/ { for (s = $0; length(s) < 2e8; ) s = s s }'";
    String ddmin = "ddmin --by line --memory-limit 20M";
    assertThat(refused(1, ddmin + grows)).contains("--out-of-memory");
    assertThat(ok(ddmin + " --out-of-memory" + grows).out()).isEqualTo("b\n");
    assertThat(refused(1, ddmin + " --out-of-memory few -- cat"))
        .contains("Expected: killed at the memory limit", "Lower --memory-limit");
    assertThat(refused(1, "ddmin --out-of-memory --memory-limit 100 few -- sh -c 'sleep 5' {}"))
        .contains("empty input reaches the limit", "100 bytes");
  }

  @Test
  void processorTimeCanBeTheFailureAndWaitingIsNot() throws Exception {
    give("few", "a\nb\nc\n");
    give("slow.sh", "awk '/b/ { for (i = 0; i < 3e6; i++) n += i }'; true");
    Result result = ok("ddmin --by line few --slower-than cat --factor 2x -- sh slow.sh");
    assertThat(result.out()).isEqualTo("b\n");
    assertThat(result.err()).contains("on the original: the program takes", "on the result: ");
    assertThat(refused(1, "ddmin few --slower-than cat -- sleep 0.1"))
        .contains("processor: ", "1.1 times the processor time of: cat");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --out-of-memory in.txt -- cat                              | add --memory-limit
          --out-of-memory --memory-limit 1G --hangs in.txt -- cat    | ends in one way
          --factor 2 in.txt -- cat                                   | add --slower-than
          --factor 2 --oracle true in.txt                            | the other form
          --slower-than cat --factor 0.5 in.txt -- cat               | not a number above 1
          --differs-from " " in.txt -- cat                           | is empty
          --slower-than cat --match a in.txt -- cat                  | the whole failure
          --slower-than cat --differs-from cat in.txt -- cat         | only times
          --slower-than cat --slurm in.txt -- cat                    | no processor time
          triage --slower-than cat in.txt -- cat                     | one bug from another
          """)
  void aMisuseOfTheFlagsForMemoryAndTimeIsExplained(String words, String why) throws Exception {
    assertThat(refused(2, "ddmin " + words)).contains(why);
  }

  @Test
  void whatTheSetupBuildsIsRunAndAFailedBuildIsUnresolved() throws Exception {
    String setup = "--setup 'grep -qx 3 in.txt && cp $WORK/tool built' ";
    assertThat(ok(DDMIN + setup + "-- ./built {}").out()).isEqualTo("3\n50\n142\n");
  }
}
