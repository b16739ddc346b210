package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.ddmin.Tools;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A test is a script in tests/, and the code under test is a few files of one word each. */
class BisectSuiteIT extends GitSandbox {
  private static final String BISECT = "ddmin bisect --good good --bad main --confidence 0.99 ";
  private static final String BUILT = "--setup 'git rev-parse HEAD >>$WORK/builds; . ./build' ";
  private static final String SUITE = BISECT + BUILT + "--tests ../list --json ../json ";
  private static final String RUN = " -- sh tests/{}.sh";
  private static final String START =
      """
      mkdir tests; echo true >build; echo ok >a; echo ok >b
      check() { echo "echo $1 >>\\$WORK/runs; $2" >"tests/$1.sh"; }
      check a1 'grep -q ok a'; check b1 'grep -q ok b'
      """;

  @Test
  void eachTestGetsItsVerdictAndEachCommitOneBuild() throws Exception {
    repository(
        START
            + """
            check "it's a2" 'grep -q ok a'; sed -i "s/it's//" tests/it*; check old false
            check tidy 'mkdir left && ! grep -q used b && echo used >>b'
            check flake '[ $(($(grep -c flake $WORK/runs) % 3)) != 1 ]'
            commit good; echo false >build; commit c1; echo true >build; commit c2
            echo no >a; commit A; check late 'grep -q ok b'; commit c4; commit c5
            echo no >b; commit B; check born false; commit c7
            printf '%s\\r\\n' a1 "it's a2" b1 late born old flake tidy >../list
            """);

    Result result = ok(SUITE + "-j2" + RUN);

    assertThat(result.out())
        .isEqualTo(
            "%1$s\ta1\n%1$s\tit's a2\n%2$s\tb1\n%2$s\tlate\n".formatted(hash("A"), hash("B")));
    assertThat(fields("tests", "name", "verdict"))
        .contains(
            entry("born", "unresolved"),
            entry("old", "already-failing"),
            entry("flake", "flaky"),
            entry("tidy", "passes"));
    assertThat(result.err()).contains("does not exist at --good good");
    assertThat(lines("builds")).doesNotHaveDuplicates();
    assertThat(lines("runs")).containsOnlyOnce("tidy");
  }

  @Test
  void aBudgetLeavesTestsNotRunAndTheHistoryPutsWhatBrokeFirst() throws Exception {
    repository(
        START
            + """
            for n in 1 2 3 4 5 6 7 8; do check p$n true; echo p$n; done >../list
            echo 'grep -q ok ./?' >tests/last.sh; echo last >>../list; rm b
            commit good; commit c1; echo no >a; commit A; commit c3
            """);

    assertThat(refused(1, SUITE + "--max-runs 2 -j1" + RUN)).contains("7 not-run");
    assertThat(ok(SUITE + "--resume" + RUN).out()).isEqualTo(hash("A") + "\tlast\n");
    // Only the first run of all is made again.
    assertThat(lines("runs")).hasSize(9).containsOnlyOnce("p2", "p8");

    assertThat(sh(SUITE + "--max-runs 1" + RUN).err()).contains("unresolved: last", "8 not-run");
  }

  @Test
  void revertsAreSafeUnsafeOrConflictAndThePatchIsTheLeastThatFixes() throws Exception {
    repository(
        START
            + """
            for n in c d; do echo ok >$n; check ${n}1 "grep -q ok $n"; done; commit good
            echo no >a; echo feature >extra; check added 'test -e extra'; commit safe
            echo no >b; echo api >api; commit needed; check user 'test -e api'; commit uses
            echo no >c; commit edited; echo never >c; commit again
            echo no >d; echo true >step; commit builds; echo '. ./step' >build; commit last
            printf '%s\\n' a1 b1 c1 d1 added user >../list
            """);

    Result result = ok(SUITE + "--revert -o ../fix.patch" + RUN);

    assertThat(fields("reverts", "commit", "verdict"))
        .containsOnly(
            entry(hash("safe"), "safe"),
            entry(hash("needed"), "unsafe"),
            entry(hash("edited"), "conflicts"),
            entry(hash("builds"), "unsafe"));
    assertThat(result.err()).contains("it breaks user", "does not build", "it removes added");
    assertThat(result.out()).hasLineCount(4);
    assertThat(ok("git apply --check ../fix.patch && git apply --numstat ../fix.patch").out())
        .isEqualTo("1\t1\ta\n1\t1\tb\n");
  }

  @Test
  void aFailureThatWasFixedIsNotBlamedAndNoFixtureIsTakenForItsTest() throws Exception {
    repository(
        """
        mkdir tests; echo true >build; echo ok >a; echo ok >b
        for n in a b; do echo "grep -q ok $n || { cat $n; exit 1; } >&2" >tests/$n.sh; done
        echo 'test ! -e v2 || test -e tests/*.json' >tests/schema.sh; commit good
        echo 'error: no module' | tee a >b; commit old; for i in 1 2 3 4 5; do commit c$i; done
        echo 'error: too long' >b; commit worse; echo ok >a; commit fixed
        echo 'error: wrong sum' >a; echo schema >tests/schema.json; commit A; touch v2; commit uses
        printf '%s\\n' a b schema >../list
        """);

    Result result = ok(SUITE + "--revert --report ../r.md" + RUN);

    assertThat(result.out()).isEqualTo(hash("A") + "\ta\n" + hash("old") + "\tb\n");
    assertThat(result.err()).contains("that starts in " + hash("worse").substring(0, 12));
    assertThat(fields("reverts", "commit", "verdict")).contains(entry(hash("A"), "unsafe"));
    assertThat(result.err()).contains("it breaks schema");
    assertThat(read("r.md")).contains("To reproduce", " sh a\n", "error: wrong sum");
  }

  @Test
  void aSubmoduleIsFollowedFromAReleaseBranchAndItsMoveIsReverted() throws Exception {
    repository(
        """
        git init -q ../lib; cd ../lib; echo ok >a; commit l0; commit l1; echo no >a; commit inner
        commit l3; cd ../repo; git -c protocol.file.allow=always submodule -q add ../lib
        git -C lib checkout -q l0; commit fork; git checkout -qb release; commit good
        git checkout -q main; commit c1; git -C lib checkout -q l3; commit bump; commit c3
        echo ok >../list
        """);
    String inner = ok("git -C lib rev-parse inner").out().strip();

    Result one = ok(BISECT + "--revert --json ../json -- grep -q ok lib/a");

    assertThat(one.out()).isEqualTo(hash("bump") + "\n");
    assertThat(one.err())
        .contains("in the submodule lib, the culprit is " + inner.substring(0, 12));
    assertThat(json().get("mergeBase").getAsString()).isEqualTo(hash("fork"));
    assertThat(json().get("culprit").getAsString()).isEqualTo(hash("bump"));
    assertThat(json().get("submoduleCulprit").getAsString()).isEqualTo(inner);
    assertThat(fields("reverts", "commit", "verdict")).containsOnly(entry(hash("bump"), "safe"));

    ok(BISECT + "--setup true --tests ../list --json ../json --oracle '! grep -q $1 lib/a'");

    assertThat(fields("tests", "culprit", "submoduleCulprit"))
        .containsOnly(entry(hash("bump"), inner));
  }

  @Test
  void anOldBranchIsNotBlamedAndAFailingMergeBaseIsNamed() throws Exception {
    repository(
        START
            + """
            echo no >a; commit old; git checkout -qb side; for i in 1 2 3 4 5; do commit s$i; done
            git checkout -q main; echo ok >a; commit good; git merge -q side -m merge
            echo no >a; commit A; echo a1 >../list
            """);

    assertThat(ok(SUITE + "--no-history" + RUN).out()).isEqualTo(hash("A") + "\ta1\n");
    assertThat(root.resolve("state/ddmin")).isEmptyDirectory();
    assertThat(refused(1, "ddmin bisect --setup true --good good --bad side -- grep -q ok a"))
        .contains("the merge base fails too", "--find-fix --good " + hash("old"));
    assertThat(refused(1, BISECT + "--tests ../list --setup false" + RUN))
        .contains("--bad main cannot be built");
  }

  @Test
  void pytestsOwnReportNamesItsTests() throws Exception {
    repository(
        """
        mkdir tests; echo 'def half(n): return n // 2' >calc.py; printf '[pytest]\\npythonpath=.' >pytest.ini
        cat >tests/test_calc.py <<END
        import calc, pytest
        class TestHalf:
            @pytest.mark.parametrize("n", [4, 5], ids=["an even one", "odd"])
            def test_whole(self, n): assert calc.half(n) == 2
        END
        commit good; echo 'def half(n): return n / 2' >calc.py; commit A
        """);
    String pytest = Tools.require("pytest-3") + " -q -p no:cacheprovider";

    Result result =
        ok(
            "export PYTEST_DISABLE_PLUGIN_AUTOLOAD=1; PYTHONDONTWRITEBYTECODE=1 %s --junitxml=../n.xml >&2; %s"
                .formatted(pytest, BISECT + "--tests ../n.xml -- " + pytest));

    assertThat(result.out())
        .isEqualTo(hash("A") + "\ttests/test_calc.py::TestHalf::test_whole[odd]\n");
    assertThat(result.err()).contains("2 tests: 1 broken, 1 passing");
  }

  private JsonObject json() throws Exception {
    return JsonParser.parseString(read("json")).getAsJsonObject();
  }

  private Map<String, String> fields(String list, String key, String value) throws Exception {
    Map<String, String> fields = new LinkedHashMap<>();
    for (JsonElement each : json().getAsJsonArray(list)) {
      JsonObject object = each.getAsJsonObject();
      fields.put(object.get(key).getAsString(), object.get(value).getAsString());
    }
    return fields;
  }
}
