package dev.ddmin.oracle;

import dev.ddmin.core.Outcome;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;

/** The time and the memory that a command may take. Zero is no limit. */
public final class Limits {
  private static final Duration FIRST_RUN = Duration.ofHours(1);
  private static final Duration SHORTEST = Duration.ofSeconds(2);
  private static final int HEADROOM = 10;
  private static final int CONFIRMING_FACTOR = 3;
  private static final Duration BEFORE_A_HANG = Duration.ofMinutes(1);

  private final boolean adaptive;
  private final boolean hangs;
  private final long memory;
  private final Map<Outcome, Duration> slowest = new EnumMap<>(Outcome.class);
  private volatile Duration time;
  private volatile boolean firstRuns;

  /**
   * Without a time, the limit follows the best candidate.
   *
   * @param hangs whether running out of time is the very failure
   */
  public Limits(Optional<Duration> time, boolean hangs, long memory) {
    this.adaptive = time.isEmpty();
    this.hangs = hangs;
    this.memory = memory;
    this.time = time.orElse(FIRST_RUN);
  }

  /** Whether ddmin chooses the time limit, and not the user. */
  public boolean isAutomatic() {
    return adaptive;
  }

  /** Takes note of how long the best failing candidate so far took. */
  public void follow(Duration best) {
    if (adaptive) {
      Duration roomy = best.multipliedBy(HEADROOM);
      time = roomy.compareTo(SHORTEST) > 0 ? roomy : SHORTEST;
    }
  }

  /** Follows the slowest of all resolved runs instead, once both outcomes have been timed. */
  public void followSlowest(Outcome outcome, Duration taken) {
    if (outcome != Outcome.UNRESOLVED) {
      slowest.merge(outcome, taken, BinaryOperator.maxBy(Duration::compareTo));
      if (slowest.size() == 2) {
        follow(Collections.max(slowest.values()));
      }
    }
  }

  /** Says whether the next runs are of tests that were never timed, and so get the first limit. */
  public void expectFirstRuns(boolean areFirst) {
    firstRuns = areFirst && adaptive;
  }

  /** Allows more time for the last check, so that the merely slow is not called a hang. */
  public void confirm() {
    if (hangs || adaptive) {
      time = time.multipliedBy(CONFIRMING_FACTOR);
    }
  }

  /** For a run that tracing slows down. */
  Limits traced() {
    return new Limits(
        Optional.of(hangs ? time : time.multipliedBy(CONFIRMING_FACTOR)), hangs, memory);
  }

  /** The limits as they are now, for good. */
  public Limits frozen() {
    return new Limits(Optional.of(time), hangs, memory);
  }

  Duration time() {
    return firstRuns ? FIRST_RUN : time;
  }

  /** A limit chosen to catch a hang is no measure for the build before it. */
  Duration timeToPrepare() {
    return hangs ? time().plus(BEFORE_A_HANG) : time();
  }

  long memory() {
    return memory;
  }
}
