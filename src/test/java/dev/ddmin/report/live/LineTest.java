package dev.ddmin.report.live;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LineTest {
  @Test
  void charactersTakeTheCellsThatATerminalGivesThem() {
    assertThat(Line.width("a█│·")).isEqualTo(4);
    assertThat(Line.width("一✅")).isEqualTo(4);
    assertThat(Line.width("e" + Character.toString(0x301))).isEqualTo(1);
  }
}
