package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DirectoryIT extends Sandbox {
  private static final String ORACLE = " --by line --oracle 'grep -qx 142 a/x && grep -qx 7 b/x' ";

  @BeforeEach
  void makeProject() throws Exception {
    ok("mkdir -p p/a p/b p/c p/.git; seq 200 | tee p/a/x p/b/x p/c/x >p/.git/HEAD");
  }

  @Test
  void findsTwoOf300FilesIn150Runs() throws Exception {
    ok("for i in $(seq 300); do d=big/d$((i % 17)); mkdir -p $d; seq $i $((i + 20)) >$d/f$i; done");
    JsonObject json =
        ok("ddmin -j1 --json - --oracle 'grep -q 45 d6/f40 && grep -q 260 d12/f250' big").json();
    assertThat(files("big.min")).isEqualTo("./d12/f250:260\n./d6/f40:45\n");
    assertThat(json.get("runs").getAsInt()).isLessThanOrEqualTo(150);
    assertThat(json.get("resultFiles").getAsInt()).isEqualTo(2);
  }

  @Test
  void keepsLinksModesAndOddFilesAndNoRunSeesAnother() throws Exception {
    give("outside", "safe");
    ok(
        "cd p; ln -s $WORK/outside out; ln -s no dangling; ln -s . loop; mkfifo pipe; : >empty;"
            + " chmod 751 a/x; chmod 555 a; head -c 99999 /dev/zero >big; cp big ..");
    give(
        "test.sh",
        """
        [ "$1" = "$PWD" ] && [ ! -e mark ] && [ ! -e .git ] && [ ! -e pipe ] && touch mark &&
        [ -L out ] && [ -L dangling ] && [ -L loop ] && [ -f empty ] && [ -x a/x ] &&
        cmp big $WORK/big && echo spoilt >>big
        """);
    Result result = ok("ddmin --by line --with p/big --oracle test.sh p/");
    assertThat(result.out()).isEqualTo("p.min\n");
    assertThat(result.err()).contains("left out", "pipe");
    assertThat(ok("cd p.min; ls; stat -c %a a a/x; chmod u+w a ../p/a").out())
        .isEqualTo("a\nbig\ndangling\nempty\nloop\nout\n555\n751\n");
  }

  @Test
  void aProgramInsideIsNotReducedAndArgumentsMeanTheCandidate() throws Exception {
    String script = "#!/bin/sh\n# kept\n! grep -qx 7 $1 || ! grep -qx 9 $(dirname $0)/c/x\n";
    give("p/run", script);
    ok("chmod +x p/run; ddmin --by line p -- p/run p/b/x");
    assertThat(read("p.min/run")).isEqualTo(script);
    assertThat(ok("cd p.min; cat */x").out()).isEqualTo("7\n9\n");
  }

  @Test
  void severalFilesAreOneCandidateAndNoHelperBringsThemBack() throws Exception {
    Result result = ok("cd p; chmod 700 b; ln -s a l; ddmin --with a" + ORACLE + "a/x b/x c/x l");
    assertThat(result.err()).contains("one candidate", "/l is a link");
    assertThat(ok("stat -c %a p/x.min/b").out()).isEqualTo("700\n");
    assertThat(files("p/x.min")).isEqualTo("./a/x:142\n./b/x:7\n");
  }

  @Test
  void backsUpWhatIsThereButNotWhatItResumes() throws Exception {
    ok("mkdir p.min; echo mine >p.min/note; ddmin -j1 --max-runs 12" + ORACLE + "p");
    assertThat(ok("ddmin --resume" + ORACLE + "p; ls").out())
        .isEqualTo("p.min\np\np.min\np.min.~1~\n");
    assertThat(files("p.min")).isEqualTo("./a/x:142\n./b/x:7\n");
    assertThat(read("p.min.~1~/note")).isEqualTo("mine\n");
  }

  @Test
  void inPlaceKeepsTheOriginalAndTheRepository() throws Exception {
    ok(
        "cd p; ddmin -j1 --in-place --max-runs 12"
            + ORACLE
            + ". && ddmin --in-place --resume"
            + ORACLE
            + ".");
    assertThat(ok("cd p; ls; cat */x").out()).isEqualTo("a\nb\n142\n7\n");
    assertThat(read("p/.git/HEAD")).isEqualTo(NUMBERS).isEqualTo(read("p.orig/c/x"));
  }

  @Test
  void inPlaceLosesNothingAndGetsIntoReadOnlyDirectories() throws Exception {
    String list = "find . -name .git -prune -o -printf '%p %m %U:%G %l\\n' | sort";
    String before =
        ok("cd p; ln -s a/ slash; ln -s b//x twice; chown 1:1 b/x 2>&-; chmod 6755 b/x;"
                + " chmod 555 a c; chmod 3775 b; "
                + list)
            .out();
    give(
        "test.sh",
        """
        [ "$(readlink slash twice | xargs)" = 'a/ b//x' -a -u b/x -a -k b ] &&
        grep -qx 1 a/x && grep -qx 2 b/x
        """);
    ok("ddmin --in-place --by line --oracle test.sh p");
    assertThat(ok("cd p.orig; " + list).out()).isEqualTo(before);
    assertThat(ok("cd p; " + list).out()).isEqualTo(before.replaceAll("(?m)^\\./c.*\n", ""));
    assertThat(ok("chmod -R u+w p p.orig; cat p/?/x").out()).isEqualTo("1\n2\n");
  }

  @Test
  void runsGetTheHelpersAsTheyWereAndNoWayToTheRepository() throws Exception {
    give(
        "test.sh",
        """
        echo 8 >"$WORK/h/wanted"
        [ -z "$GIT_DIR" ] && [ "$(stat -c %a h)" = 710 ] && grep -qxf h/wanted a/x
        """);
    ok("mkdir -m 710 h; echo 7 >h/wanted");
    ok("GIT_DIR=$WORK/p/.git ddmin --by line --with h --oracle test.sh p");
    assertThat(files("p.min")).isEqualTo("./a/x:7\n");
  }

  @Test
  void resumesIntoAChosenDirectoryOnlyIfItLeftItSo() throws Exception {
    String resume = "ddmin -j1 -o o --resume" + ORACLE + "p";
    assertThat(sh("mkdir o; echo mine >o/f; " + resume).status()).isEqualTo(2);
    ok("mv o/f .; ddmin -j1 -o o --max-runs 12" + ORACLE + "p");
    assertThat(refused(2, "mkdir o/.hg; " + resume)).contains("something in it");
    assertThat(ok("rmdir o/.hg; " + resume + "; ls").out()).isEqualTo("f\no\np\n");
    assertThat(files("o")).isEqualTo("./a/x:142\n./b/x:7\n");
  }

  @Test
  void refusesWhatWouldDoHarm() throws Exception {
    assertThat(refused(2, "ddmin -o p/out" + ORACLE + "p")).contains("overlaps");
    assertThat(refused(2, "mkdir o; touch o/f; ddmin -o o" + ORACLE + "p")).contains("something");
    assertThat(refused(2, "truncate -s 513M p/huge; ddmin" + ORACLE + "p")).contains("512 MiB");
  }

  @Test
  void reducesTheExampleProjectAcrossItsFiles() throws Exception {
    ok("cp -r '" + PROJECT + "/examples/project/ledger' .");
    ok("ddmin --max-runs 25 --with ledger/Makefile --setup make --signal FPE ledger -- ./ledger");
    assertThat(work.resolve("ledger.min/README")).doesNotExist();
    assertThat(sh("cd ledger.min && make -s && ./ledger").status()).isEqualTo(128 + 8);
  }

  private String files(String directory) throws Exception {
    return ok("cd " + directory + "; grep -r '' . | sort").out();
  }
}
