package dev.ddmin.engine;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.UNRESOLVED;

import dev.ddmin.core.Outcome;
import java.time.Duration;
import java.util.List;

/**
 * What the finished runs of one candidate showed.
 *
 * @param outcome that of the latest run that failed, or else of the latest
 * @param time how long that run took
 * @param hints those of the first run, so that a search hears the same whenever it asks
 * @param cutOff whether that run was killed at a time limit which ddmin chose
 */
public record Verdict(
    Outcome outcome,
    Duration time,
    List<Integer> hints,
    boolean cutOff,
    int runs,
    int failures,
    int unresolved) {
  /** One run without hints. */
  public Verdict(Outcome outcome, Duration time) {
    this(outcome, time, List.of());
  }

  /** One run that was not cut off. */
  public Verdict(Outcome outcome, Duration time, List<Integer> hints) {
    this(outcome, time, hints, false);
  }

  /** One run. */
  public Verdict(Outcome outcome, Duration time, List<Integer> hints, boolean cutOff) {
    this(outcome, time, hints, cutOff, 1, outcome == FAIL ? 1 : 0, outcome == UNRESOLVED ? 1 : 0);
  }

  /** These runs and some later ones. */
  public Verdict plus(Verdict later) {
    Verdict told = outcome == FAIL && later.outcome != FAIL ? this : later;
    return new Verdict(
        told.outcome,
        told.time,
        hints,
        told.cutOff,
        runs + later.runs,
        failures + later.failures,
        unresolved + later.unresolved);
  }

  Verdict as(Outcome decided) {
    return new Verdict(decided, time, hints, cutOff, runs, failures, unresolved);
  }

  boolean isMixed() {
    return failures > 0 && failures < runs;
  }
}
