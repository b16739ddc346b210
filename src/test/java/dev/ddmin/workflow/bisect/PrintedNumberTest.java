package dev.ddmin.workflow.bisect;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrintedNumberTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          42                   | 42
          16384 app2           | 16384
          p99: 1.5ms           | 1.5
          elapsed .25s         | 0.25
          -3.5e-2              | -0.035
          1,234,567.5 ns/iter  | 1234567.5
          0,125                | 0.125
          12,5 s               | 12.5
          real 1m30,250s       | 90.25
          1h2m3s               | 3723
          1:02.50 elapsed      | 62.5
          5m 7 files           | 5
          2026-03-04 10:11:12,5 took 17 ms | 17
          """)
  void theFirstNumberOfTheLastLineCounts(String line, double number) {
    assertThat(PrintedNumber.read("run 7 of 9\n" + line + "\n", "3 warnings")).hasValue(number);
    assertThat(PrintedNumber.read("\uFEFF\033[1;32m" + line + "\033[0m\r\n\r\n", ""))
        .hasValue(number);
    assertThat(PrintedNumber.read("done\n", line)).hasValue(number);
  }

  @Test
  void theShellsTimeGivesTheRealTime() {
    assertThat(PrintedNumber.read("", "\nreal\t1m0.500s\nuser\t0m0.400s\nsys\t0m0.004s\n"))
        .hasValue(60.5);
  }

  @Test
  void whatIsNoFiniteNumberIsNone() {
    assertThat(PrintedNumber.read("", "")).isEmpty();
    assertThat(PrintedNumber.read("7\nNaN for x86", "")).isEmpty();
    assertThat(PrintedNumber.read("1e999", "")).isEmpty();
  }
}
