package dev.ddmin.engine;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.UNRESOLVED;

import java.util.Optional;

/** Says what the runs of a candidate prove, or nothing if it needs another. */
@FunctionalInterface
interface RepeatPolicy {
  /** One run is enough. */
  RepeatPolicy STEADY = Optional::of;

  /** A failure counts as collapsed when it is this many times rarer than the original's. */
  int COLLAPSE = 6;

  Optional<Verdict> of(Verdict runs);

  /** This policy, except that a candidate which fails only on some runs is unresolved. */
  default RepeatPolicy withoutMisses() {
    return seen -> seen.isMixed() ? Optional.of(seen.as(UNRESOLVED)) : of(seen);
  }

  /**
   * For a failure that shows at this rate. A candidate that fails at all faces Wald's sequential
   * test, of that rate against a collapsed one; if it loses, it is unresolved.
   *
   * @param repeats the runs without a failure that make a pass
   * @param odds how much likelier the rate must be than its collapse
   * @param repeatsUnresolved whether an unresolved run may be one that missed the failure
   */
  static RepeatPolicy flaky(Rate rate, int repeats, double odds, boolean repeatsUnresolved) {
    double p = Math.min(0.9, rate.cautious());
    double perMiss = Math.log((1 - p) / (1 - p / COLLAPSE));
    double refusal = Math.log(rate.miss(repeats));
    return seen -> {
      if (seen.failures() == 0) {
        boolean sure =
            seen.runs() >= repeats || (seen.outcome() == UNRESOLVED && !repeatsUnresolved);
        return sure ? Optional.of(seen) : Optional.empty();
      }
      double evidence =
          seen.failures() * Math.log(COLLAPSE) + (seen.runs() - seen.failures()) * perMiss;
      return evidence >= Math.log(odds) || evidence <= refusal
          ? Optional.of(seen.as(evidence > 0 ? FAIL : UNRESOLVED))
          : Optional.empty();
    };
  }
}
