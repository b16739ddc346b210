package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Whatever the oracle or the machine does, the search ends well and leaves nothing behind. */
class UnrulyOracleIT extends Sandbox {
  @BeforeEach
  void giveInput() throws IOException {
    give("in.txt", "1\n2\n3\n4\n");
  }

  @Test
  void aChildThatIgnoresSignalsUnderTimeoutIsKilledAtTheLimit() throws Exception {
    reducesToThree(
        "--timeout 1s",
        """
        for pid in $(cat "$WORK/pids"); do grep -q sleep /proc/$pid/cmdline && exit 0; done
        grep -q 3 "$1" && exit 0
        timeout 999 sh -c 'trap "" TERM INT; echo $$ >> "$WORK/pids"; exec sleep 999'
        """);
  }

  @Test
  void theDefaultTimeoutFollowsTheBestCandidate() throws Exception {
    reducesToThree("", "[ -s in.txt ] || sleep 999; grep -q 3");
  }

  @Test
  void backgroundChildrenThatHoldTheOutputAreKilled() throws Exception {
    reducesToThree(
        "--timeout 0", "sleep 999 & setsid sleep 999 & setsid sleep 999 >&- 2>&- & grep -q 3");
  }

  @Test
  void endlessOutputNeitherBlocksNorFillsTheMemory() throws Exception {
    reducesToThree("-j4 --timeout 1s", "grep -q 3 && exit 0; yes >&2 & exec cat /dev/zero");
  }

  @Test
  void anInputThatIsNeverReadBlocksNothing() throws Exception {
    give("big", "x\n".repeat(200_000) + "needle\n");
    assertThat(ok("ddmin --by line --oracle 'grep -q needle big' big").out()).isEqualTo("needle\n");
  }

  @Test
  void noControlByteReachesTheTerminal() throws Exception {
    give("wild", "a\033[2J\007b");
    give("test.sh", "cat wild; head -c 500 /dev/urandom; cmp -s wild $WORK/wild");
    String shown =
        ok("TERM=dumb script -qc 'ddmin --by line --oracle test.sh wild;"
                + " ddmin --match z{9} wild -- cat' log")
            .out();
    assertThat(shown).contains("a\\x1b[2J\\x07b").doesNotContainPattern("[\\x00-\\x08\\x1b]");
  }

  @Test
  void whatARunLeavesIsRemovedWithoutFollowingLinks() throws Exception {
    Files.createDirectory(work.resolve("outside"));
    give("outside/precious", "keep");
    reducesToThree(
        "-j2",
        """
        ls "$TMPDIR/.." | grep -c '^[0-9]*$' >> "$WORK/directories"
        [ "$(ls -A . "$TMPDIR" | grep -vc :)" = 2 ] || exit 0
        grep -q 3 "$1"; found=$?
        echo junk > "$1"; rm "$1"
        mkdir -p a/b; touch a/b/c "$TMPDIR/left"
        ln -s "$WORK/outside" a/link; ln -s "$WORK/outside" "$TMPDIR/link"
        chmod 0 a/b a .
        exit $found
        """);
    assertThat(lines("directories")).isSubsetOf("1", "2");
  }

  @Test
  void aRunThatIsStillWritingWhenCancelledIsKilledAndThenRemoved() throws Exception {
    reducesToThree(
        "-j4 --timeout 1s",
        "grep -q 3 && { sleep 0.1; exit 0; }; i=0; while :; do i=$((i+1)); : > f$((i % 500));"
            + " done");
  }

  @Test
  void aDirectoryTooDeepToRemoveDoesNotEndTheSearch() throws Exception {
    reducesToThree("--valid 'mkdir -p $(yes nested/ | head -n 700 | tr -d \\\\n)'", "grep -q 3");
  }

  @Test
  void anOracleThatReadsTheTerminalDoesNotWait() throws Exception {
    give("test.sh", "read answer < /dev/tty; grep -q 3 \"$1\"");
    ok(
        "mkfifo keys; script -qec 'ddmin --by line --timeout 0 --oracle test.sh in.txt' log"
            + " 0<>keys");
    assertThat(read("in.min.txt")).isEqualTo("3\n");
  }

  @Test
  void underNohupAHangUpChangesNothing() throws Exception {
    give("test.sh", "echo >> $WORK/log; until [ -e $WORK/go ]; do sleep 0.05; done; grep -q 3");
    Job job = start("exec nohup ddmin --by line --oracle test.sh in.txt");
    await(() -> !lines("log").isEmpty());
    job.signal("HUP");
    give("go", "");
    assertThat(job.await().out()).isEqualTo("3\n");
  }

  @Test
  void aScriptNeedsNeitherShebangNorRunBit() throws Exception {
    give("awk-script", "#!/usr/bin/awk -f\n/3/ { found = 1 } END { exit !found }\n");
    assertThat(ok("ddmin --by line --oracle awk-script in.txt").out()).isEqualTo("3\n");
    give("bare", "grep -q 3 \"$1\"\n").toFile().setExecutable(true);
    assertThat(ok("ddmin --by line --oracle bare in.txt").out()).isEqualTo("3\n");
    assertThat(ok("ddmin --by line --oracle './bare \"$1\"' in.txt").out()).isEqualTo("3\n");
  }

  @Test
  void aCandidateThatCannotBeWrittenWholeIsNeverTested() throws Exception {
    give("big", "3\n".repeat(1 << 20));
    assertThat(refused(3, "ulimit -f 1000; ddmin --oracle 'echo >> $WORK/log' big"))
        .contains("File too large", "free space");
    assertThat(lines("log")).isEmpty();
  }

  @Test
  void aFullOutputIsAnErrorAndAClosedOneIsNot() throws Exception {
    String ddmin = "ddmin -q --by line --oracle 'grep -q 3' in.txt";
    assertThat(refused(3, ddmin + " > /dev/full")).contains("No space left");
    assertThat(ok("{ " + ddmin + "; echo $? >&2; } | true").err()).isEqualTo("0\n");
  }

  @Test
  void aReadOnlyExecutableInputRunsAndKeepsItsMode() throws Exception {
    give("run.sh", "#!/bin/sh\n" + "echo\n".repeat(50) + "exit 42\n");
    ok("chmod 555 run.sh; ddmin -j8 --by line run.sh -- ./run.sh");
    assertThat(read("run.min.sh")).isEqualTo("exit 42\n");
    assertThat(Files.getPosixFilePermissions(work.resolve("run.min.sh")))
        .isEqualTo(PosixFilePermissions.fromString("r-xr-xr-x"));
  }

  private void reducesToThree(String options, String script) throws Exception {
    give("test.sh", script);
    assertThat(ok("ddmin --by line --oracle test.sh in.txt " + options).out()).isEqualTo("3\n");
  }
}
