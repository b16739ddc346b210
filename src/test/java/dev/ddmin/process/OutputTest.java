package dev.ddmin.process;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputTest {
  private static final String HEAD = "h".repeat(4 << 20);
  private static final String TAIL = "0123456789abcdef".repeat(1 << 18);

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 5_000_001})
  void keepsTheFirstAndLastFourMebibytes(int dropped) {
    assertThat(Output.of(HEAD + "x".repeat(dropped) + TAIL).text().equals(HEAD + TAIL)).isTrue();
  }

  @Test
  void aDifferenceInTheDroppedPartCounts() {
    assertThat(Output.of(HEAD + "x" + TAIL).sameAs(Output.of(HEAD + "x" + TAIL))).isTrue();
    assertThat(Output.of(HEAD + "x" + TAIL).sameAs(Output.of(HEAD + "y" + TAIL))).isFalse();
  }
}
