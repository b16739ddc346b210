package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import dev.ddmin.process.Shell;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IsolateTreesIT extends GitSandbox {
  private static final String ISOLATE = "ddmin isolate --good good --bad bad ";
  private static final String COUNT = "echo >>\"$WORK/runs\"; run=$(wc -l <\"$WORK/runs\")\n";
  private static final String NUMBERED =
      """
      for f in a b c d; do seq -f "$f%g" 40 >$f; done; commit good
      sed -i 's/[05]$/&!/' a b c d; commit bad
      """;
  private static final String ONE_LINE =
      """
      diff --git a/c b/c
      index 297da34ec77e..1e472e19f93b 100644
      --- a/c
      +++ b/c
      @@ -17,7 +17,7 @@
       c17
       c18
       c19
      -c20
      +c20!
       c21
       c22
       c23
      """;

  @Test
  void findsTheLineFromADirtyCheckoutWithHooks() throws Exception {
    repository(
        NUMBERED
            + """
            echo stashed >>a; git stash -q; echo staged >>b; git add b; echo c20! >c; mkdir sub
            for hook in post-checkout post-index-change reference-transaction; do
              printf '#!/bin/sh\\necho ran >>"$WORK/hooks"\\n' >.git/hooks/$hook
              chmod +x .git/hooks/$hook
            done
            """);
    assertThat(ok("cd sub; " + ISOLATE + "-j3 --oracle 'grep -q c20! \"$1/c\"'").out())
        .isEqualTo(ONE_LINE);
    assertThat(lines("hooks")).isEmpty();
  }

  @Test
  void noOutputReplacesAPartOfTheRepository() throws Exception {
    repository(NUMBERED + "echo mine >>a");
    for (String output : new String[] {"-o a", "--json a", "-o .git/HEAD"}) {
      assertThat(refused(2, ISOLATE + output + " -- false")).contains("part of the repository");
    }
    assertThat(refused(2, "ddmin bisect --good good --bad bad -o b -- false"))
        .contains("part of the repository");
  }

  @Test
  void anOracleThatNeedsACleanTreeGetsOne() throws Exception {
    repository(NUMBERED);
    assertThat(ok(ISOLATE + "-j1 --oracle 'mkdir build && grep -q c20! c'").out())
        .isEqualTo(ONE_LINE);
  }

  @Test
  void comparesDirectoriesAndLeavesTheirScriptAlone() throws Exception {
    repository(
        """
        mkdir old; for f in a b c d; do seq -f "$f%g" 40 >old/$f; done; echo 'exit 0' >old/test.sh
        cp -r old new; sed -i 's/[05]$/&!/' new/?; rm new/a; chmod +x new/test.sh
        echo 'cd "$(dirname "$0")"; ! grep -qs c20! c' >new/test.sh
        """);
    assertThat(ok("ddmin isolate --passing old new -- new/test.sh").out()).isEqualTo(ONE_LINE);
    assertThat(ok("ddmin isolate --passing old new --match c20! -- cat new/c").out())
        .isEqualTo(ONE_LINE);
    assertThat(ok("ddmin isolate new --oracle 'grep -qs c20! c || exit 1'").out())
        .contains("new file mode 100644")
        .endsWith("@@ -0,0 +1,1 @@\n+c20!\n");
    assertThat(refused(1, "ddmin isolate --passing new old -- new/test.sh"))
        .contains("new fails and old passes");
    assertThat(refused(2, "ddmin isolate --passing old/b new -- false")).contains("one of each");
    assertThat(refused(2, "ddmin isolate --passing nowhere new -- false")).contains("nowhere");
    assertThat(refused(2, "ddmin isolate --passing old new -o new/p -- false"))
        .contains("overlaps");
  }

  @Test
  void everyKindOfChangeCanBePartOfThePatch() throws Exception {
    repository(
        """
        rm -rf .git; git init -q --object-format=sha256
        seq 20 >old; seq 50 60 >gone; printf '\\0a' >blob; echo : >tool; ln -s old link; echo 1 >x
        commit good
        mkdir dir; mv old 'dir/né w'; echo 21 >>'dir/né w'; rm gone; printf '\\0b' >blob
        chmod +x tool; ln -sfn blob link; printf 'one\\ntwo\\n' >added; echo 2 >x; commit bad
        """);
    give(
        "test.sh",
        "test -f dir/n*w -a ! -e gone -a -x tool && grep -q b link && grep -q two added || exit 1");
    ok(ISOLATE + "--oracle ../test.sh -o ../patch --json ../json --report ../bug.md");
    assertThat(read("json")).contains("\"old\",\"dir/n", "\"gone\"", "\"added\"");
    assertThat(read("bug.md")).contains(hash("good"));
    assertThat(read("patch"))
        .contains("rename from old", "+two")
        .doesNotContain("+21", "+one", "a/x");
    ok(
        "git clone -q --no-hardlinks -b good . ../clone && cd ../clone && git apply --index"
            + " ../patch && sh ../test.sh");
  }

  @Test
  void aJobRewritesOnlyWhatChangedAndUndoesWhatARunDid() throws Exception {
    repository("echo 1 >steady; echo 1 >spoilt; mkdir dir; echo 1 >dir/x\n" + NUMBERED);
    give(
        "test.sh",
        """
        [ -e built -a ! steady -nt built ] || { echo build >>"$WORK/log"; touch built; }
        [ "$(cat spoilt dir/x | xargs)" = '1 1' ] || exit 125
        echo 2 >spoilt; rm -r dir; ln -s "$WORK/outside" dir
        grep -q c20! c
        """);
    ok("mkdir ../outside; echo mine >../outside/x");
    assertThat(ok(ISOLATE + "-j1 --oracle ../test.sh").out()).isEqualTo(ONE_LINE);
    // One build for the whole search, and one for each of the two last checks.
    assertThat(lines("log")).hasSize(3);
    assertThat(read("outside/x")).isEqualTo("mine\n");
  }

  @Test
  void aStaleBuildDoesNotDecideTheAnswer() throws Exception {
    repository(NUMBERED);
    // The first build spoils the good side's check; the second only the search.
    give("always.sh", "[ -e out ] || cp c out");
    give("later.sh", "if [ -e out ] && grep -q ! a b c d; then echo c20! >out; else cp c out; fi");
    for (String script : List.of("always.sh", "later.sh")) {
      String setup = "--setup 'sh \"$WORK/" + script + "\"' ";
      Result result = ok(ISOLATE + "-j1 " + setup + "--oracle 'grep -q c20! out'");
      assertThat(result.out()).isEqualTo(ONE_LINE);
      assertThat(result.err()).contains("each run now gets a clean tree");
    }
  }

  @ParameterizedTest
  @CsvSource({
    // At the first try, at the second, only after the search, and with the flag.
    "'', $((run % 2)) = 0",
    "'', $((run % 4)) != 3",
    "'', $run -lt 15 -o $((run % 3)) != 0",
    "--flaky, $run = 1 -o $run -gt 8"
  })
  void aFlakyFailureIsNotBlamedOnTheBuild(String flag, String shows) throws Exception {
    repository(NUMBERED);
    give("test.sh", COUNT + "grep -q c20! c && [ " + shows + " ]");
    Result result = ok(ISOLATE + flag + " -j1 --oracle ../test.sh");
    assertThat(result.out()).isEqualTo(ONE_LINE);
    assertThat(result.err()).contains("% confidence").doesNotContain("builds", "100.0%");
  }

  @Test
  void aChangeThatOnlyMakesTheBuildNoticeAnotherIsLeftOut() throws Exception {
    repository("echo fine >a.h; echo 1 >b.c; commit good; echo bug >a.h; echo 2 >b.c; commit bad");
    String build = "--setup '[ -e out -a ! b.c -nt out ] || cat a.h >out' ";
    assertThat(ok(ISOLATE + "-j1 " + build + "--oracle 'grep -q bug out'").out())
        .contains("+bug")
        .doesNotContain("b.c");
  }

  @Test
  void aBuildProductIsPartOfThePatchOnlyIfItHasNoSource() throws Exception {
    repository(
        """
        mkdir old new; echo fine >old/in; echo bug >new/in
        for side in old new; do printf 'out: in\\n\\tcp in out\\n' >$side/Makefile; make -sC $side; done
        """);
    String isolate = "ddmin isolate --passing old new --oracle 'grep -q bug out' ";
    assertThat(ok(isolate + "--setup make").out()).contains("+++ b/in").doesNotContain("out");
    assertThat(ok(isolate).out()).contains("+++ b/out").doesNotContain("b/in");
  }

  @Test
  void oneLuckyPassKeepsNoChangeIn() throws Exception {
    repository("echo fine >a; echo 1 >b; commit good; echo bug >a; echo 2 >b; commit bad");
    give("test.sh", "grep -q bug a || exit 1; grep -q 2 b || ! mkdir \"$WORK/lucky\"");
    assertThat(ok(ISOLATE + "-j1 --oracle ../test.sh").out())
        .contains("+bug")
        .doesNotContain("a/b");
  }

  @Test
  void repeatsShareTheBuildButNotWhatATestLeft() throws Exception {
    repository(NUMBERED);
    give(
        "test.sh",
        COUNT + "mkdir build || exit 1; ! grep -q c20! out || [ $((run % 2)) = 1 ] || exit 7");
    String setup = "--setup 'cp c out; echo >>\"$WORK/built\"' ";
    assertThat(ok(ISOLATE + setup + "-j1 -- sh \"$WORK/test.sh\"").out()).isEqualTo(ONE_LINE);
    assertThat(lines("built").size()).isLessThan(lines("runs").size() / 4);
  }

  @Test
  void aPassingSideThatFailsAtTimesGetsNoPatchBlamed() throws Exception {
    repository(NUMBERED);
    give("test.sh", COUNT + "grep -q c20! c || [ $((run % 4)) = 0 ]");
    assertThat(refused(1, ISOLATE + "-j1 -o ../patch --oracle ../test.sh")).contains("innocent");
    assertThat(read("patch")).contains("+c20!");
  }

  @Test
  void whatAKilledBuildWroteIsNotTrusted() throws Exception {
    repository(NUMBERED);
    give(
        "test.sh",
        """
        [ ! -e half ] || echo seen >>"$WORK/log"
        echo >>"$WORK/runs"; [ "$(wc -l <"$WORK/runs")" != 3 ] || { touch half; sleep 60; }
        grep -q c20! c
        """);
    assertThat(ok(ISOLATE + "-j1 --timeout 1s --oracle ../test.sh").out()).isEqualTo(ONE_LINE);
    assertThat(lines("log")).isEmpty();
  }

  @Test
  void theUsersScriptRunsAtEveryRevisionButNotTheirStaleBuild() throws Exception {
    repository(
        """
        echo 'exit 0' >test.sh; chmod +x test.sh
        """
            + NUMBERED
            + """
            echo 'cd "$(dirname "$0")"; ! grep -q c20! c' >test.sh; echo 'exit 0' >app; chmod +x app
            mkdir sub; echo 'cd "$(dirname "$0")/.."; grep -q c20! c' >sub/finds.sh
            """);
    assertThat(ok(ISOLATE + "--with test.sh -- ./test.sh").out()).isEqualTo(ONE_LINE);
    assertThat(ok("cd sub; " + ISOLATE + "--oracle finds.sh").out()).isEqualTo(ONE_LINE);
    assertThat(
            ok(ISOLATE + "--setup 'echo \"! grep -q c20! c\" >app; chmod +x app' -- ./app").out())
        .isEqualTo(ONE_LINE);
    assertThat(refused(1, ISOLATE + "-- sh test.sh"))
        .contains("--bad bad does not fail", "add --flaky");
  }

  @Test
  void neitherAnEditNorARunChangesTheTest() throws Exception {
    repository(NUMBERED);
    give(
        "test.sh",
        """
        cd "$(dirname "$0")"; wanted=$(cat wanted); echo spoilt >wanted
        echo 'exit 125' >"$WORK/clone/test.sh"; echo edited >"$WORK/clone/wanted"
        grep -q "$wanted" c
        """);
    ok("git clone -q --no-hardlinks . ../clone");
    for (String setup : List.of("", "--setup : ")) {
      String fresh = "cd ../clone; cp ../test.sh .; echo c20! >wanted; ";
      assertThat(ok(fresh + ISOLATE + setup + "-j1 --with wanted --oracle test.sh").out())
          .isEqualTo(ONE_LINE);
    }
  }

  @Test
  void theOraclesGitIsNotLedToTheRepositoryAndAnInstalledToolStaysInPlace() throws Exception {
    repository(
        NUMBERED
            + """
            mkdir -p tool/bin; echo c20! >tool/wanted; ln -s ../main tool/bin/check
            cat >tool/main <<'END'
            git init -q && git tag -f run && ! grep -qf "$(dirname "$0")/../wanted" c
            END
            chmod +x tool/main
            """);
    String variables = "GIT_DIR=$PWD/.git GIT_WORK_TREE=$PWD GIT_INDEX_FILE=$PWD/.git/index ";
    assertThat(ok(variables + ISOLATE + "-- tool/bin/check").out()).isEqualTo(ONE_LINE);
  }

  @Test
  void modesAndEmptyDirectoriesAreChangesThatThePatchNames() throws Exception {
    repository(
        """
        mkdir -p old/stale old/same old/__pycache__; cd old; chmod 500 same; ln -s same/ link
        for f in key other m.py __pycache__/m.pyc; do echo 1 >$f; done; cd ..; cp -a old new; cd new
        rmdir stale; mkdir -m 755 logs spare; chmod 600 key other
        echo 2 | tee m.py >__pycache__/m.pyc; echo 3 >added; chmod 640 added
        """);
    give(
        "test.sh",
        """
        [ "$(stat -c %a same) $(readlink link)" = '500 same/' -a -e __pycache__/m.pyc ] || exit 125
        [ -d logs -a ! -e stale -a "$(stat -c %a key)" = 600 -a -e added ] || exit 1
        """);
    Result result = ok("ddmin isolate --passing old new --oracle ../test.sh");
    assertThat(result.out())
        .isEqualTo(
            """
            # file key with mode 600
            # new directory logs with mode 755
            # deleted directory stale
            diff --git a/added b/added
            new file mode 100644
            """);
    assertThat(result.err()).contains("git apply skips");
  }

  @Test
  void looksIntoSubmodulesOrNamesTheMissingOne() throws Exception {
    repository(
        """
        git init -q ../lib; (cd ../lib; seq 9 >n; commit 1; sed -i 's/[28]/&!/' n; commit 2)
        git -c protocol.file.allow=always submodule -q add "$WORK/lib" lib
        git -C lib checkout -q 1; commit good; git -C lib checkout -q 2; commit bad
        """);
    assertThat(ok(ISOLATE + "--oracle 'grep -q 8! lib/n'").out())
        .contains("+++ b/lib/n", "+8!")
        .doesNotContain("2!");
    assertThat(refused(2, "git clone -q . ../clone; cd ../clone; " + ISOLATE + "-- false"))
        .contains("submodule lib", "git submodule update");
  }

  @Test
  void aKillLeavesNothingAndTheSearchResumes() throws Exception {
    repository(NUMBERED);
    give(
        "test.sh",
        """
        echo >>"$WORK/runs"; [ "$(wc -l <"$WORK/runs")" != 7 ] || sleep 60
        grep -q c20! c
        """);
    String command = ISOLATE + "-j1 --timeout 0 --oracle ../test.sh";
    Job job = start("exec " + command + " -o ../patch");
    await(() -> lines("runs").size() == 7);
    job.signal("KILL");
    job.await();
    awaitCleanUp();
    assertThat(root.resolve("tmp")).isEmptyDirectory();
    assertThat(read("patch")).contains("+c20!").doesNotContain("a/d");
    Result result = ok(command + " --resume");
    assertThat(result.out()).isEqualTo(ONE_LINE);
    assertThat(result.err()).contains("resuming after 6 finished runs");
  }

  @Test
  void aBudgetLeavesAPatchThatFails() throws Exception {
    repository(NUMBERED);
    JsonObject json =
        ok(ISOLATE + "-j1 --max-runs 7 -o ../patch --json - --oracle 'grep -q c20! c'").json();
    assertThat(json.get("status").getAsString()).isEqualTo("budget");
    assertThat(json.get("runs").getAsInt()).isEqualTo(7);
    assertThat(json.get("bad").getAsString()).isEqualTo(hash("bad"));
    assertThat(json.getAsJsonArray("minimalBy")).isEmpty();
    assertThat(read("patch")).contains("+c20!").doesNotContain("a/d");
  }

  @Test
  void theExampleComesDownToTheLostGuard() throws Exception {
    assumeTrue(System.getProperty("os.arch").matches("amd64|x86_64"), "division by zero must trap");
    String example = Shell.quote(PROJECT.resolve("examples/regression").toString());
    ok(example + "/history.sh demo");
    assertThat(ok("cd demo; ddmin isolate --good v1 --bad v2 --setup make -- ./stats").out())
        .isEqualTo(ok("cat " + example + "/expected.diff").out());
  }

  @Test
  void explainsUnusableEnds() throws Exception {
    repository(NUMBERED + "commit same");
    assertThat(refused(2, "cd ../../tmp; " + ISOLATE + "-- false")).contains("git repository");
    assertThat(refused(2, "ddmin isolate --good=--all --bad bad -- false"))
        .contains("'--all' is not a commit");
    assertThat(refused(2, "ddmin isolate --good bad -- false")).contains("both revisions");
    assertThat(refused(2, "ddmin isolate --good HEAD --bad main -- false")).contains("same commit");
    assertThat(refused(2, "ddmin isolate --good bad --bad same -- false")).contains("equal");
    assertThat(refused(1, ISOLATE + "--oracle '! grep -q ! c'"))
        .contains("wrong way round", "git bisect run");
    assertThat(refused(1, ISOLATE + "--oracle true")).contains("--good good fails too");
    assertThat(refused(1, ISOLATE + "--oracle 'grep -q ! c || exit 125'"))
        .contains("does not pass", "exit 125");
  }
}
