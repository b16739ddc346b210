package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import org.junit.jupiter.api.Test;

/** Runs get what the user's shell would have given them, and ddmin's own Java does not. */
class InheritanceIT extends Sandbox {
  @Test
  void theEnvironmentTheArgumentsAndTheLimitsArriveExactly() throws Exception {
    give("in.txt", "a\nb\n");
    give(
        "test.sh",
        """
        tr '\\0' '\\n' < /proc/$$/environ > "$WORK/environment"
        echo "$1 $(ulimit -Sn)" > "$WORK/seen"
        ! grep -q b in.txt
        """);
    Result result =
        ok(
            """
            ulimit -Sn 300; odd=$(printf 'caf\\351')
            env a.b=1 java=mine PLACE=$odd LC_ALL=C JAVA_TOOL_OPTIONS='-Xlog:gc -XX:+UseG1GC' \\
              ddmin -j1 --by line in.txt -- sh test.sh $odd
            """);
    assertThat(result.out()).isEqualTo("b\n");
    assertThat(read("seen")).isEqualTo("caf\351 300\n");
    assertThat(lines("environment"))
        .contains("a.b=1", "java=mine", "PLACE=caf\351", "LC_ALL=C")
        .contains("JAVA_TOOL_OPTIONS=-Xlog:gc -XX:+UseG1GC")
        .noneMatch(line -> line.startsWith("DDMIN_ENVIRONMENT"));
  }

  @Test
  void aScriptFindsTheInputByItsPathAndAProgramByARelativePath() throws Exception {
    ok("mkdir src bin; printf 'a\\nb\\n' > src/in.txt; echo 'grep -q b src/in.txt' > bin/check");
    String search =
        "chmod +x bin/check; PATH=bin:$PATH ddmin --by line --oracle 'check || exit 1' ";
    assertThat(ok(search + "src/in.txt").out()).isEqualTo("b\n");
    ok(search + "src -o small");
    assertThat(read("small/in.txt")).isEqualTo("b\n");
  }

  @Test
  void neitherSuspensionNorAThreadDumpSpoilsTheResult() throws Exception {
    give("in.txt", "a\nb\n");
    give(
        "test.sh",
        """
        grep -q b in.txt || exit 1
        grep -q a in.txt || { echo >> $WORK/log; until [ -e $WORK/go ]; do sleep 0.05; done; }
        """);
    Job job = start("exec ddmin -j1 --by line --timeout 2s --oracle test.sh in.txt");
    await(() -> !lines("log").isEmpty());
    job.signal("QUIT");
    job.signal("STOP");
    Thread.sleep(2100);
    job.signal("CONT");
    Thread.sleep(100);
    give("go", "");
    assertThat(job.await().out()).isEqualTo("b\n");
  }

  @Test
  void aDaemonWithAnEmptyEnvironmentEndsWithDdmin() throws Exception {
    give("in.txt", "a\nb\n");
    give(
        "test.sh",
        """
        [ -s $WORK/pid ] || setsid env -i /bin/sh -c "echo \\$\\$ > $WORK/pid; exec sleep 99" >&- 2>&- &
        until [ -s $WORK/pid ]; do sleep 0.02; done
        grep -q b in.txt
        """);
    ok("ddmin -j1 --by line --oracle test.sh in.txt");
    File program = new File("/proc/" + read("pid").strip() + "/exe");
    await(() -> !program.exists());
  }

  @Test
  void anEmptyHomePutsNoStateHere() throws Exception {
    give("in.txt", "a\nb\n");
    ok(
        "HOME= XDG_STATE_HOME= DDMIN_JAVA_OPTIONS=-Duser.home=$WORK/../home ddmin --max-runs 3"
            + " --oracle 'grep -q b' in.txt");
    assertThat(work.resolve(".local")).doesNotExist();
    assertThat(root.resolve("home/.local/state/ddmin")).isNotEmptyDirectory();
  }

  @Test
  void aFullTmpdirIsNamedAndGivesNoVerdict() throws Exception {
    assumeTrue(sh("unshare -m true").status() == 0, "mounting takes root");
    give("in.txt", "a\nb\n");
    give(
        "test.sh",
        "grep -q a in.txt || cat /dev/zero >> $FILLER; cp in.txt copy && grep -q b copy");
    String err =
        refused(
            3,
            "FILLER=$TMPDIR/filler unshare -m sh -c 'mount -t tmpfs -o size=8m none $TMPDIR &&"
                + " ddmin -j1 --by line --oracle test.sh in.txt'");
    assertThat(err).contains("TMPDIR", "is full", "--resume");
  }

  @Test
  void theUsersDirectoryAndTheInputsKeepTheirOwnFiles() throws Exception {
    ok("mkdir src; printf 'a\\nb\\nc\\n' > src/in.txt; echo a > conf; echo c > src/conf");
    give("test.sh", "grep -qf \"$PWD/conf\" \"$1\" && grep -qf \"${1%/*}/conf\" \"$1\"");
    assertThat(ok("ddmin --by line --oracle test.sh src/in.txt").out()).isEqualTo("a\nc\n");
  }
}
