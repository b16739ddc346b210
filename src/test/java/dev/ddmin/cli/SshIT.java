package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.Tools;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** {@code --worker}, against real servers. Each has its name in {@code $WORKER}. */
class SshIT extends WorkerSandbox {
  private static final String REDUCE = "ddmin --by line -o - --oracle test.sh in ";
  // Kills this worker's server, with every connection to it, at its fifth run.
  private static final String KILL_SERVER =
      """
      echo "$WORKER" >>"$SHARED/log"
      if [ "$WORKER" != a ] && [ "$(grep -cx "$WORKER" "$SHARED/log")" -ge 5 ]; then
        server=$(cat "$SHARED/$WORKER.pid")
        kill -9 $server $(ps -o pid= --ppid $server); sleep 999
      fi
      """;

  @Override
  Servers startServers(Path directory) throws Exception {
    Tools.require("ssh");
    Tools.require("sshd");
    return Servers.start(directory, "ssh", "a", "b", "doomed", "last", "many");
  }

  @Test
  void theExamplesComeOutAsTheyDoHere() throws Exception {
    ok("cp -R " + PROJECT + "/examples/* .");
    String ddmin = "ddmin --worker a=2 -o - ";
    assertThat(ok(ddmin + "--oracle toy/crashes.sh --with toy/toycc toy/bug.c").out())
        .isEqualTo(read("toy/expected.c"));
    assertThat(ok("cd options; ddmin args --all --worker a options.txt -- ./toycc").out())
        .isEqualTo(read("options/expected.txt"));
  }

  @Test
  void aHeapIsSortedOnWorkers() throws Exception {
    give("p.sh", "#!/bin/sh\ncase $(cat) in *A*) exit 3 ;; *B*) exit 4 ;; esac");
    ok("chmod +x p.sh; mkdir heap; for crash in A xA yB fine; do echo $crash > heap/$crash; done");
    assertThat(ok("ddmin triage --worker a=1 --worker b=1 heap -- ./p.sh | cut -f1,3").out())
        .isEqualTo("2\texit 3\n1\texit 4\n");
  }

  @Test
  void whatTheUserHasSetUpForTunnelsIsOverridden() throws Exception {
    giveOracle(TWO_LINES);
    // Each host has the option that it is named after.
    for (String host : List.of("StdinNull", "SessionType", "ForkAfterAuthentication")) {
      Result result = ok(REDUCE + "--worker " + host + "=2");
      assertThat(result.out()).isEqualTo(RESULT);
      assertThat(result.err()).doesNotContain("lost");
    }
  }

  @Test
  void aClientThatLacksTheNewerOptionsIsNotGivenThem() throws Exception {
    giveOracle(TWO_LINES);
    give(
        "ssh",
        "#!/bin/sh\ncase $* in *StdinNull*) exit 255;; esac; exec \"$SHARED/bin/ssh\" \"$@\"");
    assertThat(ok("chmod +x ssh; PATH=$WORK:$PATH " + REDUCE + "--worker a=1").out())
        .isEqualTo(RESULT);
  }

  @Test
  void aSlowWorkerGetsMoreTime() throws Exception {
    // Two seconds are the automatic limit on the other.
    giveOracle("[ -s \"$1\" ] || exit 1; [ $WORKER = a ] || sleep 2.2; grep -qx 3 \"$1\"");
    Result result =
        ok("seq 4 >four; ddmin -v --by line -o - --oracle test.sh four --worker a=1 --worker b=1");
    assertThat(result.out()).isEqualTo("3\n");
    assertThat(result.err()).doesNotContain("unresolved");
  }

  @Test
  void whatAKilledShellLeftIsRemovedAfterADay() throws Exception {
    giveOracle("while [ -d $SHARED/tmp/ddmin-worker-old ]; do sleep 0.02; done; " + TWO_LINES);
    ok(
        "cd $SHARED/tmp; mkdir ddmin-worker-old ddmin-worker-new; touch ddmin-worker-new/pulse;"
            + " touch -d '2 days ago' ddmin-worker-old/pulse");
    ok(REDUCE + "--worker a=1");
    ok("cd $SHARED/tmp; test ! -e ddmin-worker-old && rm -r ddmin-worker-new");
  }

  @Test
  void argumentsAreBytes() throws Exception {
    give("words", "a caf\351");
    giveOracle("printf %s \"$*\" | od -An -tx1 | grep -q e9");
    assertThat(ok("ddmin args --worker a --oracle test.sh words").out()).isEqualTo("'caf\351'\n");
  }

  @Test
  void aSignalIsNotItsExitStatusAnd255IsNotALostConnection() throws Exception {
    give(
        "crash",
        """
        #!/bin/sh
        grep -qx 10 in || exit 255
        grep -qx 3 in || exit 139
        kill -SEGV $$
        """);
    Result result =
        ok("chmod +x crash; ddmin --by line -o - --worker a=2 --worker localhost=1 in -- ./crash");
    assertThat(result.out()).isEqualTo(RESULT);
    assertThat(result.err()).contains("to keep: SIGSEGV").doesNotContain("lost", "dropping");
  }

  @Test
  void wordsStayTextAndOutputStaysBytesWhateverTheLoginDoes() throws Exception {
    give("it's $(a) b", "x\n\u00ff\0\n\1y\n");
    give(
        "ssh",
        """
        #!/bin/sh
        printf 'Welcome'; echo 'No mail' >&2
        exec "$SHARED/bin/ssh" "$@"
        """);
    Result result =
        ok(
            """
            chmod +x ssh; mkdir "$TMPDIR/a %d"
            PATH=$WORK:$PATH TMPDIR="$TMPDIR/a %d" ddmin --worker a=1 --by line -o - it* \
              --valid 'test ! -e made && touch made' --setup 'cp "$1" made' \
              --differs-from 'tr "\\377" "\\376"; printf %s "\\$x \\`y\\` '\\''
            z"' -- sh -c 'cat made; printf %s "$0"' '$x `y` '\\''
            z' && rmdir "$TMPDIR/a %d"\
            """);
    assertThat(result.out()).isEqualTo("\u00ff\0\n");
  }

  @Test
  void aHangIsKilledWithWhatItStartedAndItsOutputKept() throws Exception {
    String program = "sh -c 'setsid sleep 999 & grep -x 3 in && sleep 999; true'";
    assertThat(
            ok("seq 3 >in3; ddmin --worker a=2 --by line --name in -o - --hangs --timeout 700ms"
                    + " --match '^3$' in3 -- "
                    + program)
                .out())
        .isEqualTo("3\n");
  }

  @Test
  void directoriesAreReducedAndIsolatedWithTheirHelpers() throws Exception {
    giveOracle("test -x run && test -L link && test -f lib/help && grep -qx 3 sub/in");
    ok("mkdir -p lib new/sub; echo only-once >lib/help");
    ok("cd new; cp ../in sub; touch run; chmod +x run");
    ok("ln -s nowhere new/link; cp -R new old; sed -i /3/d old/sub/in; echo 13 >>new/sub/in");
    String options = " --worker a=2 --with lib --oracle test.sh new";
    give("ssh", "#!/bin/sh\ntee -a \"$WORK/sent\" | \"$SHARED/bin/ssh\" \"$@\"\n");
    String ddmin = "chmod +x ssh; : >sent; PATH=$WORK:$PATH ddmin ";
    assertThat(ok(ddmin + "isolate --passing old" + options).out())
        .contains("\n+3\n")
        .doesNotContain("+13");
    assertThat(read("sent")).containsOnlyOnce("only-once");
    ok(ddmin + "--by line" + options);
    assertThat(read("sent")).containsOnlyOnce("only-once");
    assertThat(read("new.min/sub/in")).isEqualTo("3\n");
  }

  @Test
  void workersThatDisagreeOrCannotBeTrustedAreDroppedWithTheReason() throws Exception {
    giveOracle(
        """
        [ "$WORKER" != b ] || { echo another version; exit 1; }
        [ "$WORKER" != many ] || exit 0
        """
            + TWO_LINES);
    Result result = ok(REDUCE + "--worker b --worker many --worker stranger --worker a");
    assertThat(result.out()).isEqualTo(RESULT);
    assertThat(result.err())
        .contains("dropping worker b: the original does not fail there", "another version")
        .contains("dropping worker many: the empty input fails there")
        .containsPattern("dropping worker stranger: .*Host key verification failed.*`ssh stranger`")
        .doesNotContain("flaky");
  }

  @Test
  void theUsersNamesWorkThroughSymbolicLinks() throws Exception {
    ok("mkdir real lib bin empty; ln -s lib lnk; ln -s real/t.sh tl.sh; ln -s \"$WORK/real\" abs");
    give("lib/h", TWO_LINES);
    give("real/t.sh", ". \"$(dirname \"$0\")/lnk/h\"\n");
    give("real/box", "#!/bin/sh\n[ \"${0##*/}\" = cc ] && grep -qx 3 in && exit 7; exit 0\n");
    String ddmin = "ddmin --worker a=2 --by line -o - in ";
    assertThat(ok(ddmin + "--oracle tl.sh --with lnk").out()).isEqualTo(RESULT);
    ok("chmod +x real/box; ln -s ../empty/../abs/box bin/cc");
    assertThat(ok(ddmin + "--exit-code 7 -- bin/cc").out()).isEqualTo("3\n");
  }

  @Test
  void aMissInTheStartingChecksOfAnyWorkerShowsThatTheFailureIsFlaky() throws Exception {
    // A worker, and which of its runs of the original miss. Three in one spell would be an outage.
    for (String misses : List.of("a[1-46]", "b[12]")) {
      giveOracle(
          """
          [ -s "$1" ] || exit 1
          [ "$(wc -l <"$1")" = 2 ] || exec grep -qx 3 "$1"
          echo $WORKER >>"$SHARED/log"
          case $WORKER$(grep -cx $WORKER "$SHARED/log") in %s) exit 1;; esac
          grep -qx 3 "$1"\
          """
              .formatted(misses));
      Result result =
          ok(
              "rm -f $SHARED/log; seq 2 3 >two; ddmin --by line -o - --oracle test.sh two"
                  + " --worker a=1 --worker b=1");
      assertThat(result.out()).isEqualTo("3\n");
      assertThat(result.err()).contains("flaky").doesNotContain("dropping");
    }
  }

  @Test
  void aFailureThatWasLearnedOnAnOddWorkerIsTracedToIt() throws Exception {
    String program = "sh -c 'grep -qx 3 in || exit 0; [ $WORKER = a ] || kill -SEGV $$; exit 1'";
    assertThat(ok("ddmin --by line -o - --worker a=1 --worker b=1 in -- " + program).err())
        .contains("(learned on a)", "dropping worker b", "name another worker first");
  }

  @Test
  void anOracleThatNoWorkerSatisfiesIsTheOraclesFault() throws Exception {
    give("helper", "");
    giveOracle("cat helper");
    assertThat(refused(1, REDUCE + "--worker a --worker b"))
        .contains("the original does not fail", "--with helper", "That was on a");
  }

  @Test
  void aRunThatIsLostWithItsServerIsRepeatedElsewhere() throws Exception {
    giveOracle(KILL_SERVER + "[ \"$WORKER\" != a ] || sleep 0.1\n" + TWO_LINES);
    Result result = ok(REDUCE + "--timeout 0 --worker doomed=2 --worker a=1");
    assertThat(result.out()).isEqualTo(RESULT);
    assertThat(result.err()).containsPattern("(lost a run on|dropping worker) doomed");
  }

  @Test
  void withEveryWorkerLostTheBestSoFarIsSavedAndOthersGoOn() throws Exception {
    giveOracle(KILL_SERVER + TWO_LINES);
    String ddmin = "ddmin --by line --timeout 0 --json - --oracle test.sh in ";
    Result lost = sh(ddmin + "--worker last=1");
    assertThat(lost.status()).as(lost.err()).isEqualTo(3);
    assertThat(lost.json().get("reason").getAsString()).isEqualTo("workers-lost");
    assertThat(read("in.min").lines()).contains("3", "10");

    assertThat(ok(ddmin + "--resume --worker a=1").err()).contains("resuming after 4");
    assertThat(read("in.min")).isEqualTo(RESULT);
  }

  @Test
  void nothingOutlivesAKilledDdminAndSlotsShareConnections() throws Exception {
    Path log = servers.directory().resolve("many.log");
    int before = Files.readString(log).split("Accepted publickey", -1).length;
    killAmid(12, "exec ddmin --worker many=12");
    assertThat(Files.readString(log).split("Accepted publickey", -1)).hasSize(before + 2);
  }

  @Test
  void whatCannotWorkIsRefusedByName() throws Exception {
    giveOracle(TWO_LINES);
    assertThat(refused(2, REDUCE + "--worker=-F")).contains("start with -");
    assertThat(refused(2, REDUCE + "--worker a --memory-limit 1G")).contains("--memory-limit");
    assertThat(refused(3, REDUCE + "--worker a --cwd .")).contains("a: it has no directory");
    assertThat(refused(1, "ddmin --worker a in -- mycc"))
        .contains("mycc: not found on this worker");
    String odd = "\"lib/$(printf '\\377')\"";
    ok("mkdir lib; touch " + odd);
    assertThat(refused(2, REDUCE + "--worker a --with lib")).contains("lib/", "is not UTF-8");
    ok("rm " + odd);
    ok(
        "git init -q; for n in 1 2; do git -c user.name=n -c user.email=n@example.org commit -q"
            + " --allow-empty -m $n; done");
    assertThat(refused(2, "ddmin bisect --worker a --good @^ --bad @ -- false"))
        .contains("--worker does not work with git revisions");
  }
}
