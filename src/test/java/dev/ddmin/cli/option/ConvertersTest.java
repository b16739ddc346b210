package dev.ddmin.cli.option;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConvertersTest {
  @ParameterizedTest
  @CsvSource({
    "90, PT90S",
    "90 s, PT90S",
    "1h30m, PT90M",
    "1H 30Min, PT90M",
    "1.5 hours, PT90M",
    "1:30:00, PT90M",
    "5min, PT5M",
    "1s500ms, PT1.5S",
    "2d, PT48H",
    "0, PT0S"
  })
  void durationsAreReadAsPeopleTypeThem(String text, Duration expected) {
    assertThat(Converters.duration(text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "1h30", "1:30", "5 months", "1,5s", "-1s", "s"})
  void aDurationThatIsUnclearIsRefused(String text) {
    assertThatThrownBy(() -> Converters.duration(text)).hasMessageContaining("1h30m");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1500", "1,500", "1_500", "1.5k", "15e2", "+1500"})
  void countsAreReadAsPeopleTypeThem(String text) {
    assertThat(Converters.count(text, 2000)).isEqualTo(1500);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "x", "1.500", "1,5", "1.2345k", "3k", "1e99"})
  void aCountThatIsUnclearOrTooLargeIsRefused(String text) {
    assertThatThrownBy(() -> Converters.count(text, 2000)).hasMessageContaining("whole number");
  }

  @Test
  void fractionsAndSizesHaveTheirUnits() {
    assertThat(Converters.fraction("99.9%"))
        .isEqualTo(Converters.fraction(".999"))
        .isEqualTo(0.999);
    assertThat(Converters.size("1.5 KiB")).isEqualTo(Converters.size("1536"));
  }
}
