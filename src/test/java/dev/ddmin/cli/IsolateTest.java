package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class IsolateTest extends InProcess {

  @Test
  void aBudgetLeavesAValidPair() throws Exception {
    give("in.txt", NUMBERS);
    Result result = ok("ddmin isolate --max-runs 7 --json - --oracle 'grep -q 142' in.txt");
    assertThat(result.out()).contains("\"command\":\"isolate\",\"status\":\"budget\"");
    assertThat(read("in.fail.txt")).contains("142");
    assertThat(read("in.pass.txt")).doesNotContain("142");
  }

  @Test
  void aResumedSearchBacksUpOnlyWhatTheUserWrote() throws Exception {
    give("in.txt", NUMBERS);
    String command = "ddmin isolate -j1 --oracle 'grep -q 142' in.txt";
    ok(command + " --max-runs 6");
    ok(command + " --max-runs 6 --resume");
    Files.writeString(work.resolve("in.diff"), "mine");
    ok(command + " --resume");
    assertThat(work.toFile().list((directory, name) -> name.endsWith("~")))
        .containsExactly("in.diff.~1~");
    assertThat(read("in.diff.~1~")).isEqualTo("mine");
  }

  @Test
  void aReductionCanAlsoWriteTheDifference() throws Exception {
    give("in.txt", NUMBERS);
    assertThat(ok("ddmin --diff d --oracle 'grep -q 142' in.txt").out()).isEqualTo("142");
    assertThat(read("d")).containsPattern("(?m)^-\\d\\d$").contains("\n+142\n");
  }

  @Test
  void thePassingSideMustPass() throws Exception {
    give("a", "x1");
    give("b", "x2");
    assertThat(refused(1, "ddmin isolate --passing a --oracle 'grep -q x' b"))
        .contains("a fails too");
    assertThat(refused(1, "ddmin isolate --oracle 'grep -q x || exit 125' b"))
        .contains("does not pass", "exit 125", "--passing");
    assertThat(refused(2, "ddmin isolate --passing b --oracle true b")).contains("equal");
  }
}
