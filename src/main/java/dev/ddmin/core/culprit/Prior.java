package dev.ddmin.core.culprit;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/**
 * What a bisection believes before its first run. The weights need not add up to one.
 *
 * @param noises how the test may behave if there is a culprit
 * @param flakes how it may behave if there is none, so that both rates are the same
 * @param reversed the logarithm of the weight of a good end that fails and a bad end that passes
 */
record Prior(List<Noise> noises, List<Noise> flakes, double reversed) {
  /** How often some commits fail. Likelihoods are logarithms, or long searches would underflow. */
  record Rate(double value, double logFail, double logPass) {
    static Rate of(double value) {
      // StrictMath, so that a journal replays to the same questions on any machine.
      return new Rate(value, StrictMath.log(value), StrictMath.log(1 - value));
    }

    double logLikelihood(int fails, int passes) {
      return (fails == 0 ? 0 : fails * logFail) + (passes == 0 ? 0 : passes * logPass);
    }
  }

  /** How often good commits fail, and how often bad ones do. */
  record Noise(Rate good, Rate bad, double logWeight) {
    static Noise of(double good, double bad, double weight) {
      return new Noise(Rate.of(good), Rate.of(bad), StrictMath.log(weight));
    }
  }

  /**
   * For one test of many. If it seldom fails even at the bad end it counts as flaky, as it would
   * take hundreds of runs to tell whether a commit made it so.
   */
  static Prior inSuite(OptionalDouble flakeRate) {
    Prior all = of(flakeRate);
    return new Prior(
        all.noises.stream().filter(noise -> noise.bad.value > 0.2).toList(),
        all.flakes,
        all.reversed);
  }

  /** For a test that is known to tell the ends apart, and to err about so often either way. */
  Prior erring(double rate) {
    List<Noise> more = new ArrayList<>(noises);
    if (rate == 0) {
      more.add(Noise.of(0, 1, 300));
    } else {
      // The rate is from a few readings, and the threshold may be nearer to one level.
      double usual = Math.max(0.02, Math.min(0.2, rate));
      more.add(Noise.of(usual, 1 - usual, 300));
      more.add(Noise.of(usual / 4, 1 - 2 * usual, 100));
      more.add(Noise.of(2 * usual, 1 - usual / 4, 100));
    }
    return new Prior(List.copyOf(more), flakes, reversed);
  }

  static Prior of(OptionalDouble flakeRate) {
    // More weight on a steady test would save it runs, and let a flaky one pass for it too often.
    List<Noise> noises = new ArrayList<>(List.of(Noise.of(0, 1, 12)));
    for (double lie : List.of(0.03, 0.1, 0.2, 0.3, 0.5, 0.7, 0.85)) {
      noises.add(Noise.of(lie, 1, 2));
      noises.add(Noise.of(0, 1 - lie, 2));
    }
    noises.add(Noise.of(0, 0.05, 0.5));
    // Pairs of rates lie well apart: the closer they may be, the longer it takes to blame nobody.
    for (double good : List.of(0.03, 0.1, 0.3, 0.5)) {
      for (double bad : List.of(0.3, 0.5, 0.7, 0.9, 0.97)) {
        if (bad - good > 0.25) {
          noises.add(Noise.of(good, bad, 1));
        }
      }
    }
    List<Noise> flakes = new ArrayList<>(List.of(Noise.of(0, 0, 3), Noise.of(1, 1, 3)));
    for (double rate : List.of(0.03, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.97)) {
      flakes.add(Noise.of(rate, rate, 0.8));
    }
    flakeRate.ifPresent(
        guess -> {
          noises.add(Noise.of(guess, 1, 100));
          flakes.add(Noise.of(guess, guess, 10));
        });
    return new Prior(List.copyOf(noises), List.copyOf(flakes), StrictMath.log(2));
  }
}
