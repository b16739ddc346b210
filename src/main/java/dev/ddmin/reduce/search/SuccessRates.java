package dev.ddmin.reduce.search;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How likely a move is to keep the failure: a logistic regression on its features, learned as the
 * runs come in. Each weight is a normal distribution, so what is least known moves the most.
 *
 * @param tests how many it has learned from
 */
record SuccessRates(Map<String, Weight> weights, int tests) {
  static final SuccessRates NONE = new SuccessRates(Map.of(), 0);

  private static final Weight UNKNOWN = new Weight(0, 0.7);
  // The text changes, so each run makes its features a little less known again.
  private static final double DRIFT = 0.01;
  // What is left of a weight, and of the certainty about it, when the text has halved.
  private static final double LEFT_AT_HALF = 0.8;
  private static final double LEAST_TRIES = 3;

  /** Moves that are expected to fare alike, and what was expected of them before any run. */
  record Kind(double prior, List<String> features) {}

  record Weight(double mean, double variance) {
    private Weight faded(double mean, double certainty) {
      return new Weight(mean, UNKNOWN.variance - certainty * (UNKNOWN.variance - variance));
    }
  }

  /** The chance of a kind, as a beta distribution. */
  record Tally(double wins, double losses) {
    double chance() {
      return chanceAfter(0);
    }

    /** The chance of a further move, if so many before it have worked. */
    double chanceAfter(int successes) {
      return (wins + successes) / (wins + successes + losses);
    }
  }

  Tally of(Kind kind) {
    Weight sum = sum(kind);
    double chance = logistic(sum.mean);
    double tries = Math.max(LEAST_TRIES, 1 / (sum.variance * chance * (1 - chance)));
    return new Tally(chance * tries, (1 - chance) * tries);
  }

  SuccessRates after(Kind kind, int wins, int losses) {
    Weight sum = sum(kind);
    // The likeliest log-odds now, by bisection: the derivative of the posterior falls steadily.
    double low = sum.mean - 16;
    double high = sum.mean + 16;
    for (int i = 0; i < 20; i++) {
      double middle = (low + high) / 2;
      if (wins - (wins + losses) * logistic(middle) > (middle - sum.mean) / sum.variance) {
        low = middle;
      } else {
        high = middle;
      }
    }
    double information = (wins + losses) * logistic(low) * (1 - logistic(low));
    Map<String, Weight> next = new HashMap<>(weights);
    for (String feature : kind.features) {
      Weight old = weights.getOrDefault(feature, UNKNOWN);
      double shrink = old.variance * information / (1 + sum.variance * information);
      Weight sharper = new Weight(old.mean, old.variance * (1 - shrink));
      double mean = old.mean + (low - sum.mean) * old.variance / sum.variance;
      next.put(feature, sharper.faded(mean, 1 - DRIFT));
    }
    return new SuccessRates(next, tests + 1);
  }

  /** What held for a longer text holds less for one of this share of its size. */
  SuccessRates shrunkTo(double share) {
    double left =
        StrictMath.pow(Math.min(1, share), StrictMath.log(LEFT_AT_HALF) / StrictMath.log(0.5));
    Map<String, Weight> next = new HashMap<>();
    weights.forEach((feature, weight) -> next.put(feature, weight.faded(weight.mean * left, left)));
    return new SuccessRates(next, tests);
  }

  private Weight sum(Kind kind) {
    double mean = StrictMath.log(kind.prior / (1 - kind.prior));
    double variance = 0;
    for (String feature : kind.features) {
      Weight weight = weights.getOrDefault(feature, UNKNOWN);
      mean += weight.mean;
      variance += weight.variance;
    }
    return new Weight(mean, variance);
  }

  // StrictMath gives the same bits on every machine, and so the same search.
  private static double logistic(double logOdds) {
    return 1 / (1 + StrictMath.exp(-Math.max(-14, Math.min(14, logOdds))));
  }
}
