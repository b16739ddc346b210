package dev.ddmin.process;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ResourceLimitsTest {
  @Test
  void onlyALimitOfOneKeepsCoresFromACrashHandler() {
    assertThat(ResourceLimits.coreLimit("|/usr/lib/systemd/systemd-coredump %P")).isEqualTo(1);
    assertThat(ResourceLimits.coreLimit("core")).isZero();
  }
}
