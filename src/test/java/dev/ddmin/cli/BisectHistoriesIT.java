package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Histories in which the good end cannot stand in for a commit's real parents. */
class BisectHistoriesIT extends GitSandbox {
  private static final String BISECT = "ddmin bisect -j1 --good good --bad main ";
  private static final String BUG = " --oracle 'grep -q bug state'";
  private static final String OLD_BRANCH =
      """
      echo bug >state; commit old; git checkout -qb side
      for i in 1 2 3 4 5 6; do echo $i >n; commit s$i; done
      git checkout -q main; echo fine >state; commit good; git merge -q side -m merge; git tag merge
      """;

  @Test
  void aBranchThatForkedBeforeTheFixIsNotBlamedWhenTheBugComesBack() throws Exception {
    repository(OLD_BRANCH + "commit before; echo bug >state; commit culprit; commit after");
    JsonObject json = ok(BISECT + "--json -" + BUG).json();
    assertThat(json.get("culprit").getAsString()).isEqualTo(hash("culprit"));
    assertThat(json.get("goodFailRate").getAsDouble()).isZero();
    assertThat(json.get("badFailRate").getAsDouble()).isOne();
  }

  @Test
  void aMergeThatUndoesTheFixIsTheCulprit() throws Exception {
    repository(OLD_BRANCH + "echo bug >state; git commit -qa --amend -m merge; commit after");
    Result result = ok(BISECT + "--isolate --json ../json" + BUG);
    assertThat(read("json")).contains("\"culprit\":\"" + hash("main^"));
    assertThat(result.out()).endsWith("-fine\n+bug\n");
    assertThat(result.err()).contains("leaving out 6 commits");
  }

  @Test
  void theFirstCommitOfABranchIsBlamedOnlyOnceItsParentHasPassed() throws Exception {
    repository(
        """
        echo 0 >n; echo fine >state; commit fork; git checkout -qb side; echo bug >state; commit s1
        commit s2; commit s3; git checkout -q main; echo 1 >n; commit good; git merge -q side -m merge
        """);
    assertThat(ok(BISECT + BUG).out()).isEqualTo(hash("s1") + "\n");
    String broken = "--setup '[ $(git rev-parse HEAD) != " + hash("fork") + " ]'";
    assertThat(refused(1, BISECT + broken + BUG)).contains(hash("fork") + " is unresolved");
    ok("git clone -q --depth 2 \"file://$PWD\" ../shallow");
    assertThat(refused(1, "cd ../shallow; " + BISECT + "--json ../json" + BUG))
        .contains(hash("s3"), "git fetch --unshallow");
    assertThat(read("json")).contains("\"culprit\":null", "\"range\":[]", "unresolved-range");
  }

  @Test
  void noCommitIsBlamedForAnObjectThatWasNeverFetched() throws Exception {
    repository(
        """
        echo fine >state; commit good; commit other
        printf 'version https://git-lfs.github.com/spec/v1\\noid sha256:%064d\\nsize 5\\n' 0 >state
        commit large
        """);
    assertThat(refused(1, BISECT + "-- grep -q fine state"))
        .contains(hash("large"), "may be innocent");
  }

  @Test
  void theAdviceFindsTheFixWhicheverWayTheEndsAreNamed() throws Exception {
    repository("echo bug >state; commit good; commit c1; echo fine >state; commit fix; commit c3");
    for (String command :
        List.of(BISECT + "-- grep -q fine state", "ddmin bisect --good main --bad good" + BUG)) {
      String advice =
          refused(1, command).lines().filter(line -> line.contains("--find-fix")).findFirst().get();
      Result result = ok(advice);
      assertThat(result.out()).isEqualTo(hash("fix") + "\n");
      assertThat(result.err())
          .contains("the fix is", "failed 100% of their runs, those with it 0%");
    }
    assertThat(refused(1, BISECT + "--find-fix --oracle true")).contains("--bad main fails too");
    assertThat(refused(1, BISECT + "--find-fix -- grep -q bug state")).contains("drop --find-fix");
  }
}
