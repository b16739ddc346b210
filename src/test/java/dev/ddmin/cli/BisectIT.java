package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BisectIT extends GitSandbox {
  private static final String BISECT = "ddmin bisect --good c0 --bad main ";

  /** The file n holds each commit's number. Commit 13 adds the bug, among other lines. */
  private static final String LINEAR =
      """
      for i in $(seq 0 20); do
        echo $i >n; [ $i != 13 ] || printf 'fine\\nbug\\nfine\\n' >>code; echo "line $i" >>code
        commit c$i
      done
      """;

  /** Sets $run to the number of this run, and $dice to a number below 100 that follows from it. */
  private static final String DICE =
      """
      echo >>"$WORK/runs"; run=$(wc -l <"$WORK/runs")
      dice=$(( 0x$(echo "$run" | sha1sum | cut -c1-6) % 100 ))
      """;

  @Test
  void findsTheCulpritAndSetsEachCommitUpOnce() throws Exception {
    repository(LINEAR);
    Result result =
        ok(BISECT + "-j1 --setup 'cat n >>\"$WORK/built\"; mv code out' -- sh -c '! grep bug out'");
    assertThat(result.out()).isEqualTo(hash("c13") + "\n");
    assertThat(result.err()).containsPattern("the culprit is \\w{12} c13\n  confidence 99.9");
    assertThat(lines("built")).contains("0", "12", "13", "20").doesNotHaveDuplicates();
  }

  @Test
  void aComparisonLearnsFromTheBadEnd() throws Exception {
    repository(LINEAR);
    String differs = "-j1 --differs-from 'echo pid $$; echo 0' --";
    assertThat(ok(BISECT + differs + " sh -c 'echo pid $$; grep -c bug code; true'").out())
        .isEqualTo(hash("c13") + "\n");
    String slow = " awk '/bug/ { for (i = 0; i < 2e6; i++) n += i }' code";
    assertThat(ok(BISECT + "-j1 --slower-than 'cat code' --factor 2 --" + slow).out())
        .isEqualTo(hash("c13") + "\n");
  }

  @Test
  void verifiesInCleanTrees() throws Exception {
    repository(LINEAR);
    give("test.sh", "[ -e left ] || cat n >>\"$WORK/clean\"; touch left; grep -q bug code");
    assertThat(ok(BISECT + "-j1 --oracle ../test.sh").out()).isEqualTo(hash("c13") + "\n");
    assertThat(lines("clean")).containsExactly("20", "12", "13", "0");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-j1 --oracle 'mkdir build && grep -q bug code'",
        "-j2 -- sh -c 'mkdir build && ! grep -q bug code'",
        "-j1 --setup true --oracle 'mkdir build && grep -q bug code'",
        "-j1 --oracle 'grep -qx 13 n && [ -e left ] && exit 125; touch left; grep -q bug code'"
      })
  void turnsToCleanTreesIfUsedOnesMislead(String oracle) throws Exception {
    repository(LINEAR);
    JsonObject json = ok(BISECT + "--json - " + oracle + " 2>../err").json();
    assertThat(json.get("culprit").getAsString()).isEqualTo(hash("c13"));
    assertThat(json.get("goodFailRate").getAsDouble()).isZero();
    assertThat(json.get("badFailRate").getAsDouble()).isOne();
    assertThat(read("err")).containsOnlyOnce("each run now gets a clean tree");
  }

  @Test
  void learnsAFlakyFailureInCleanTreesOnly() throws Exception {
    repository(LINEAR);
    give(
        "test.sh",
        DICE + "mkdir build || exit 1; grep -q bug code && [ $((run % 3)) = 0 ] && exit 7; exit 0");
    String setup = "--setup 'cat n >>\"$WORK/built\"' ";
    JsonObject json =
        ok("ddmin bisect --good c11 --bad c14 " + setup + "-j1 --json - -- sh \"$WORK/test.sh\"")
            .json();
    assertThat(json.get("signature").getAsString()).contains("7");
    assertThat(json.get("culprit").getAsString()).isEqualTo(hash("c13"));
    assertThat(lines("built").subList(0, 2)).containsExactly("14", "11");
  }

  @Test
  void givesNoPatchIfGoodCommitsFailToo() throws Exception {
    repository(LINEAR);
    give("test.sh", DICE + "grep -q bug code || [ $((run % 4)) = 0 ]");
    String ends = "ddmin bisect --good c11 --bad c14 -q -j1 ";
    assertThat(refused(1, ends + "--isolate --json ../json --oracle ../test.sh"))
        .contains(hash("c13"), "may be innocent");
    assertThat(read("json")).contains("\"culprit\":\"" + hash("c13"), "passing-fails");
  }

  @Test
  void anotherDdminLeavesTheScratchThatBothSearchesShare() throws Exception {
    repository(LINEAR);
    // Only a patch has the bug without the number of its commit, or the other way round.
    give(
        "test.sh",
        """
        if [ "$(grep -c -e '^13$' -e bug n code | grep -c :1)" = 1 ] && mkdir "$WORK/once"; then
          set -- "$WORK"/../tmp/ddmin-scratch-*
          echo x | TMPDIR=$WORK/../tmp ddmin -q - --oracle false
          for root; do [ -d "$root" ] && echo kept; done >"$WORK/roots"
        fi
        grep -q bug code
        """);
    ok("ddmin bisect --good c12 --bad c13 -j1 --timeout 0 --isolate --oracle ../test.sh");
    assertThat(lines("roots")).containsExactly("kept");
  }

  @Test
  void resumesWithOtherJobsAndWarnsOnce() throws Exception {
    repository(LINEAR);
    String oracle = " --isolate --differs-from true -- sh -c 'grep bug code; true'";
    assertThat(refused(1, BISECT + "-j3 --max-runs 8" + oracle)).contains("without --valid");
    Result result = ok(BISECT + "-j1 -v --resume" + oracle);
    assertThat(result.out()).endsWith("+bug\n");
    assertThat(result.err())
        .containsOnlyOnce("without --valid")
        .containsPattern("resuming after [5-8] (?s:.*)commits\n(.*: (pass|fail)\n){9,12}.*run 6, ")
        .doesNotContain("nothing to resume");
  }

  @Test
  void goesOnToTheLine() throws Exception {
    repository(LINEAR);
    Result result = ok(BISECT + "-j3 --isolate --json ../json --oracle 'grep -q bug code'");
    assertThat(result.out()).startsWith("diff --git a/code b/code\n").endsWith(" line 12\n+bug\n");
    assertThat(read("json")).contains("\"culprit\":\"" + hash("c13"), "\"files\":[\"code\"]");
    assertThat(read("json")).doesNotContain("bytesRemoved");
  }

  @Test
  void looksIntoAMergedBranchUnlessToldNotTo() throws Exception {
    repository(
        """
        commit root; git branch side; commit c0; commit c1; git checkout -q side
        commit s1; touch bug; commit s2; commit s3
        git checkout -q main; git merge -q side -m merge; git tag merge; commit c2
        """);
    assertThat(ok(BISECT + "--oracle 'test -e bug'").out()).isEqualTo(hash("s2") + "\n");
    assertThat(ok(BISECT + "--first-parent --oracle 'test -e bug'").out())
        .isEqualTo(hash("merge") + "\n");
    assertThat(refused(1, "ddmin bisect --good c1 --bad s3 -- false"))
        .contains("the merge base fails too", hash("root"));
  }

  @Test
  void stepsAroundUnresolvedCommitsOrListsThem() throws Exception {
    repository(LINEAR);
    String oracle = " --oracle 'grep -q bug code'";
    assertThat(ok(BISECT + "--setup '! grep -qxE \"9|10|11|15\" n'" + oracle).out())
        .isEqualTo(hash("c13") + "\n");
    assertThat(refused(1, BISECT + "--json ../json --setup '! grep -qxE \"12|13\" n'" + oracle))
        .contains("unresolved", " c12\n", " c13\n", " c14\n")
        .doesNotContain(" c11\n", " c15\n");
    assertThat(read("json")).contains("\"culprit\":null", "unresolved-range", hash("c14"));
  }

  @Test
  void isNotMisledByEitherKindOfFlake() throws Exception {
    repository(LINEAR);
    give("noisy.sh", DICE + "grep -q bug code || [ $dice -lt 30 ]");
    JsonObject json = ok(BISECT + "-j1 --flake-rate 0.2 --json - --oracle ../noisy.sh").json();
    assertThat(json.get("culprit").getAsString()).isEqualTo(hash("c13"));
    assertThat(json.get("confidence").getAsDouble()).isBetween(0.999, 1.0);
    assertThat(json.get("goodFailRate").getAsDouble()).isBetween(0.05, 0.6);

    give("shy.sh", DICE + "! { grep -q bug code && [ $dice -lt 40 ]; }");
    json = ok(BISECT + "-j1 --isolate -o ../patch --json - -- sh \"$WORK/shy.sh\"").json();
    assertThat(read("patch")).endsWith(" line 12\n+bug\n");
    assertThat(json.get("culprit").getAsString()).isEqualTo(hash("c13"));
    assertThat(json.get("badFailRate").getAsDouble()).isBetween(0.1, 0.8);
  }

  @Test
  void blamesNobodyForAFlakeOrForTheTime() throws Exception {
    repository(LINEAR);
    give("late.sh", DICE + "[ $run = 1 -o $run -gt 6 ]");
    assertThat(refused(1, BISECT + "-j1 --oracle ../late.sh")).contains("time or environment");
    give("flake.sh", DICE + "[ $dice -lt 50 ]");
    assertThat(refused(1, "rm ../runs; " + BISECT + "-j1 --json ../json --oracle ../flake.sh"))
        .contains("whatever the commit");
    assertThat(read("json")).contains("\"confidence\":null");
  }

  @Test
  void resumesAfterABudgetWithoutRepeatingARun() throws Exception {
    repository(LINEAR);
    String command = BISECT + "-j1 --json - --oracle 'grep -q bug code' ";
    int unbroken = ok(command).json().get("runs").getAsInt();
    Result stopped = sh(command + "--max-runs 5");
    assertThat(stopped.status()).isEqualTo(1);
    assertThat(stopped.out())
        .contains(
            "\"status\":\"budget\"",
            "\"culprit\":null",
            "\"reason\":\"out-of-budget\"",
            "\"signature\":null");
    assertThat(sh(command + "--max-runs 5").err()).containsOnlyOnce("forgetting 5 finished runs");
    JsonObject json = ok(command + "--resume").json();
    assertThat(json.get("culprit").getAsString()).isEqualTo(hash("c13"));
    assertThat(json.get("runs").getAsInt()).isEqualTo(unbroken - 5 + 2);
  }

  @Test
  void explainsEndsThatAreWrong() throws Exception {
    repository(LINEAR);
    assertThat(refused(1, BISECT + "--json ../json --oracle '! grep -q bug code'"))
        .contains("wrong way round", "git bisect run");
    assertThat(read("json")).contains("\"runnersUp\":[],\"goodFailRate\":1.0,\"badFailRate\":0.0");
    assertThat(refused(1, BISECT + "-- grep -q bug code")).contains("wrong way round", "--oracle");
    assertThat(refused(1, BISECT + "--oracle true")).contains("--good c0 fails too");
    assertThat(refused(1, BISECT + "--cwd . -- true"))
        .contains("--bad main does not fail", "--cwd")
        .doesNotContain("private copy");
    assertThat(refused(1, BISECT + "-- sh -c 'exit 125'")).contains("--exit-code 125");
    assertThat(refused(2, BISECT + "--name x -- false")).contains("--name");
    refused(2, "ddmin bisect --good c0 --bad nope --json ../json -- false");
    assertThat(read("json")).contains("\"input\":\"c0..nope\"");
    assertThat(refused(1, "ddmin bisect --good main --bad c0 -- false")).contains("Swap them");
    assertThat(refused(2, BISECT + "--confidence 99 -- false")).contains("below 1");
  }
}
