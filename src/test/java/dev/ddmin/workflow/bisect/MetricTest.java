package dev.ddmin.workflow.bisect;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MetricTest {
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
          """)
  void theFirstNumberOfTheLastLineCounts(String line, double number) {
    assertThat(Metric.read("run 7 of 9\n" + line + "\n", "3 warnings")).hasValue(number);
    assertThat(Metric.read("\uFEFF\033[1;32m" + line + "\033[0m\r\n\r\n", "")).hasValue(number);
    assertThat(Metric.read("done\n", line)).hasValue(number);
  }

  @Test
  void whatIsNoFiniteNumberIsNone() {
    assertThat(Metric.read("", "")).isEmpty();
    assertThat(Metric.read("7\nNaN for x86", "")).isEmpty();
    assertThat(Metric.read("1e999", "")).isEmpty();
  }
}
