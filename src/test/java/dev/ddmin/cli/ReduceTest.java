package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Where the input comes from, and where the results go. */
class ReduceTest extends InProcess {
  private static final String DDMIN = "ddmin --oracle 'grep -q 142' ";

  @BeforeEach
  void giveInput() throws IOException {
    give("in.txt", NUMBERS);
  }

  @Test
  void aChosenOutputGetsTheResultAlone() throws Exception {
    assertThat(ok(DDMIN + "-o small in.txt").out()).isEmpty();
    assertThat(read("small")).isEqualTo("142");
    assertThat(work.toFile().list()).containsExactlyInAnyOrder("in.txt", "small");
  }

  @Test
  void minimalityIsClaimedOnlyForWhatIsNotKept() throws Exception {
    Result result = ok(DDMIN + "--keep '^77$' --keep absent in.txt");
    assertThat(result.out()).isEqualTo("77\n142");
    assertThat(result.err())
        .contains("nothing in the input matches --keep absent", "but for what is kept");
  }

  @Test
  void theSummaryAndTheDetailCountEveryRun() throws Exception {
    Result result = ok("ddmin -j1 -v --json - --oracle 'echo >> $WORK/log; grep -q 142' in.txt");
    JsonObject json = result.json();
    int runs = lines("log").size();
    assertThat(result.out())
        .startsWith("{\"schema\":1,\"command\":\"reduce\",\"status\":\"complete\",")
        .contains("\"input\":\"in.txt\"", "\"output\":\"in.min.txt\"", "\"signature\":null")
        .contains("\"originalBytes\":692", "\"resultBytes\":3", "\"runs\":" + runs + ",\"cacheHits")
        .contains("\"minimalBy\":[\"line\",\"token\",\"char\"]");
    var passes =
        json.getAsJsonArray("passes").asList().stream().map(e -> e.getAsJsonObject()).toList();
    assertThat(passes.stream().mapToInt(p -> p.get("runs").getAsInt()).sum()).isEqualTo(runs);
    assertThat(passes.stream().mapToInt(p -> p.get("bytesRemoved").getAsInt()).sum())
        .isEqualTo(689);
    assertThat(result.err().lines().filter(line -> line.matches("ddmin: run .*: (fail|pass), .*")))
        .hasSize(runs);
  }

  @Test
  void aBudgetOfRunsEndsWithTheBestSoFar() throws Exception {
    Result result =
        ok("ddmin -j4 --max-runs 7 --json - --oracle 'echo >> $WORK/log; grep -q 142' in.txt");
    assertThat(result.out()).contains("\"status\":\"budget\"", "\"minimalBy\":[]");
    assertThat(lines("log")).hasSizeLessThanOrEqualTo(7);
    assertThat(read("in.min.txt")).contains("142");
  }

  @Test
  void aPatternMayStartWithADash() throws Exception {
    give("log", "a\nstack-overflow\n");
    assertThat(ok("ddmin --match -overflow log -- cat").out()).isEqualTo("-overflow");
  }

  @Test
  void resumingIsRefusedAfterAChange() throws Exception {
    Files.writeString(work.resolve("a"), NUMBERS);
    Files.writeString(work.resolve("t"), "grep -q 142");
    ok("ddmin --max-runs 5 --oracle t a");
    assertThat(refused(2, "ddmin --resume --by char --oracle t a"))
        .contains("changed: the options.");
    Files.writeString(work.resolve("a"), NUMBERS + "\n");
    Files.writeString(work.resolve("t"), "grep -q 142\n");
    assertThat(refused(2, "ddmin --resume --oracle t a"))
        .contains("changed: the input, the oracle's file.");
  }

  @Test
  void theEmptyInputCanBeAllowedToFail() throws Exception {
    ok("ddmin --allow-empty --oracle true in.txt");
    assertThat(read("in.min.txt")).isEmpty();
  }

  @Test
  void aResultThatFailedOnlyByChanceIsSearchedForAgain() throws Exception {
    // The line 142 alone fails once by chance; truly, it takes two lines.
    give(
        "test.sh",
        """
        grep -q 142 "$1" || exit 1
        [ $(wc -l < "$1") -ge 2 ] || mkdir "$0.lucky"
        """);
    Result result = ok("ddmin -j1 --by line --json - --oracle test.sh in.txt");
    assertThat(result.err()).contains("--flaky is now on");
    assertThat(result.out()).contains("\"minimalBy\":[\"line\"]");
    assertThat(lines("in.min.txt")).contains("142").hasSize(2);
  }
}
