package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.process.Shell;
import org.junit.jupiter.api.Test;

/** As {@link TriageTest}, for what needs a shell, a signal or a working directory. */
class TriageIT extends Sandbox {
  @Test
  void theExampleHasFiveBugs() throws Exception {
    String example = Shell.quote(PROJECT.resolve("examples/heap").toString());
    ok("cp -R " + example + "/. . && gcc -g -fsanitize=address records.c -o records");
    // The budget leaves out the reductions, which are slow under a sanitizer.
    assertThat(ok("ddmin triage --max-runs 12 -o out crashes -- ./records {} | cut -f1,3").out())
        .isEqualTo(read("expected.txt"));
  }

  @Test
  void anInterruptedTriageGoesOnAndAPatternMayMatchItsOutput() throws Exception {
    give("c2", "A");
    give("c3", "xWx");
    give(
        "test.sh",
        "case $(cat) in *W*) echo >> $WORK/log; test -e $WORK/go || sleep 100; exit 4 ;; *A*) exit"
            + " 3 ;; esac");
    Job job = start("exec ddmin triage -j1 c?* -- sh test.sh");
    await(() -> !lines("log").isEmpty());
    job.signal("INT");
    Result stopped = job.await();
    assertThat(stopped.status()).isEqualTo(130);
    assertThat(stopped.out()).isEqualTo("1\tc2.triage/1-exit-3/testcase.min\texit 3\n");
    give("c1", "AA");
    assertThat(ok("touch go; ddmin triage --resume c?* -- sh test.sh | cut -f1,2").out())
        .isEqualTo("2\tc2.triage/1-exit-3/testcase.min\n1\tc2.triage/2-exit-4/testcase.min\n");
  }

  @Test
  void anUnreadableCrashIsNamedBeforeAnyRun() throws Exception {
    assertThat(
            refused(
                2, "mkdir heap; touch heap/a heap/b; chmod 0 heap/b; ddmin triage heap -- false"))
        .contains("heap/b: permission denied");
  }
}
