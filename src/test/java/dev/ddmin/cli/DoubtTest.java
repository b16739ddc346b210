package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Oracles that tell the truth only most of the time. */
class DoubtTest extends InProcess {
  private static final String REDUCE = "ddmin -j1 --by line --json - --oracle test.sh in.txt";

  @Test
  void anOutageKeepsTheBestAndItsRunsAreMadeAgain() throws Exception {
    giveOracle("[ $n -lt 8 ] || [ -e WORK/up ] || exit 1; grep -qx 77");
    Result down = sh(REDUCE);
    assertThat(down.status()).isEqualTo(1);
    assertThat(down.err()).contains("--resume");
    assertThat(lines("in.min.txt")).contains("77").hasSizeLessThan(200);
    give("up", "");
    assertThat(ok(REDUCE + " --resume").err()).doesNotContain("flaky");
    assertThat(read("in.min.txt")).isEqualTo("77\n");
  }

  @Test
  void anOutageThatPassesIsNoFlakiness() throws Exception {
    giveOracle("[ $n -lt 8 ] || [ $n -gt 90 ] || exit 1; grep -qx 77");
    assertThat(ok(REDUCE).err()).doesNotContain("flaky");
    assertThat(read("in.min.txt")).isEqualTo("77\n");
  }

  @Test
  void failuresForNothingDoNotCostTheBug() throws Exception {
    giveOracle("[ -s in.txt ] && case $((n % 7)) in 3|4) true ;; *) grep -qx 77 ;; esac");
    ok(REDUCE);
    assertThat(lines("in.min.txt")).contains("77");
  }

  @Test
  void oneFailureOfTheEmptyInputEndsNothing() throws Exception {
    giveOracle("[ $n = 2 ] || grep -qx 77");
    ok(REDUCE);
    assertThat(read("in.min.txt")).isEqualTo("77\n");
  }

  @Test
  void minimalityNeverRestsOnTheAutomaticTimeout() throws Exception {
    give("in.txt", "shortcut\nbug\n");
    give("test.sh", "grep -q bug in.txt && { grep -q shortcut in.txt || sleep 999; }");
    Result result = ok(REDUCE);
    assertThat(result.json().getAsJsonArray("minimalBy")).isEmpty();
    assertThat(result.err()).contains("--timeout");
  }

  private void giveOracle(String code) throws IOException {
    give("in.txt", NUMBERS);
    give(
        "test.sh",
        ("echo >> WORK/runs; n=$(wc -l < WORK/runs); " + code).replace("WORK", "" + work));
  }

  @Test
  void anOracleThatComesToFailForEverythingGivesNoResult() throws Exception {
    giveOracle("[ $n -gt 5 ] || grep -qx 77");
    assertThat(refused(1, REDUCE.replace("--json -", ""))).contains("has begun to fail too");
  }

  @Test
  void norDoesThatOfArguments() throws Exception {
    give("test.sh", "case $* in *a*c*) ;; *c*) sleep 999 ;; *) exit 1 ;; esac");
    assertThat(ok("echo a c | ddmin args --oracle test.sh -").err())
        .contains("--timeout", "nothing proven");
  }
}
