package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import org.junit.jupiter.api.Test;

class FlakyTest extends InProcess {
  // Succeeds on every second call.
  private static final String COIN = "{ rmdir $WORK/coin 2>&- || ! mkdir $WORK/coin; }";
  private static final String ORACLE = " --oracle 'grep -qx 142 \"$1\" && " + COIN + "' in.txt";

  @Test
  void noticesUnaskedAndBuildsEachCandidateOnce() throws Exception {
    give("in.txt", NUMBERS);
    Result result = ok("ddmin -j1 --by line --json - --setup 'cksum >>$WORK/built'" + ORACLE);
    assertThat(result.err()).contains("--flaky is now on", "% confidence");
    assertThat(read("in.min.txt")).isEqualTo("142\n");
    JsonObject after = result.json().getAsJsonObject("flaky").getAsJsonObject("after");
    assertThat(after.get("low").getAsDouble()).isBetween(0.3, 0.5);
    assertThat(lines("built")).doesNotHaveDuplicates();
  }

  @Test
  void resumesAndIsolates() throws Exception {
    give("in.txt", NUMBERS);
    String reduce = "ddmin -j1 --flaky --by line ";
    assertThat(ok(reduce + "--max-runs 60" + ORACLE).err()).contains("budget");
    assertThat(ok(reduce + "--resume" + ORACLE).out()).isEqualTo("142\n");
    assertThat(
            ok("ddmin isolate -j1 --by line" + ORACLE)
                .out()
                .lines()
                .filter(line -> line.matches("[-+]\\d+")))
        .containsExactly("+142");
  }

  @Test
  void findsArguments() throws Exception {
    String oracle = "--oracle 'echo \"$@\" | grep -q c && " + COIN + "'";
    assertThat(ok("echo a b c d e | ddmin args " + oracle + " -").out()).isEqualTo("c\n");
  }

  @Test
  void aSpellOfPassesBlamesNoInnocentArgument() throws Exception {
    // Only e prevents the failure, but from the third run to the eighth it hides anyway.
    give(
        "test.sh",
        """
        echo >>"$0.runs"; run=$(wc -l <"$0.runs")
        ! echo "$@" | grep -q e && [ $run -lt 3 -o $run -gt 8 ]
        """);
    Result result = ok("echo a b c d e | ddmin args --oracle test.sh -");
    assertThat(result.out()).isEqualTo("e\n");
  }
}
