package dev.ddmin.engine;

import java.time.Duration;
import java.time.temporal.ChronoUnit;

/** How many runs an engine may start, and for how long it may go on. */
public record Budget(long runs, Duration time) {
  public static final Budget UNLIMITED =
      new Budget(Long.MAX_VALUE, ChronoUnit.FOREVER.getDuration());
}
