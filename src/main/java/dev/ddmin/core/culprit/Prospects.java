package dev.ddmin.core.culprit;

import dev.ddmin.core.culprit.Posterior.Hypothesis;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** What a run of each commit promises, and so where to run next. */
final class Prospects {
  private final History history;
  private final Posterior posterior;
  private final double[] failChance;
  private final double[] noiseEntropy;
  private final double[] answerChance;

  Prospects(History history, Evidence evidence, Posterior posterior) {
    this.history = history;
    this.posterior = posterior;
    failChance = expected(rate -> rate);
    noiseEntropy = expected(Prospects::entropy);
    answerChance = answerChance(history, evidence);
  }

  double failChance(int commit) {
    return Math.max(0, Math.min(1, failChance[commit]));
  }

  /**
   * The commits for k runs at once. They cut the probability at i/(k+1). Where cuts coincide, or
   * would tell next to nothing, the most informative commit takes their place.
   */
  List<Integer> choose(int k) {
    int best = highest(this::information);
    if (k == 1) {
      return List.of(best);
    }
    double[] mass = history.cumulative(posterior::probability);
    IntStream cuts =
        IntStream.rangeClosed(1, k)
            .map(i -> cut(mass, i / (k + 1.0)))
            .distinct()
            .filter(commit -> information(commit) > information(best) / (k + 1));
    return IntStream.concat(cuts, IntStream.generate(() -> best)).limit(k).boxed().toList();
  }

  private int cut(double[] mass, double share) {
    double whole = mass[history.bad()];
    return highest(commit -> answerChance[commit] / 4 - Math.abs(mass[commit] / whole - share));
  }

  /**
   * The mutual information of a run's outcome and the explanation. What it says about the noise
   * alone does not count, as nobody asked for that.
   */
  double information(int commit) {
    return answerChance[commit] * (entropy(failChance[commit]) - noiseEntropy[commit]);
  }

  private int highest(IntToDoubleFunction score) {
    int best = History.GOOD;
    double max = Double.NEGATIVE_INFINITY;
    for (int commit = 0; commit < history.size(); commit++) {
      double value = answerChance[commit] > 0 ? score.applyAsDouble(commit) : max;
      if (value > max) {
        max = value;
        best = commit;
      }
    }
    return best;
  }

  /** For each commit, the mean over all explanations of a function of how often it fails. */
  private double[] expected(DoubleUnaryOperator function) {
    Hypothesis flake = posterior.flake();
    double ifGood = flake.probability() * function.applyAsDouble(flake.goodRate());
    double[] ifBad = new double[history.size()];
    double good = 0;
    double bad = 0;
    for (int culprit = 1; culprit < ifBad.length; culprit++) {
      Hypothesis hypothesis = posterior.commit(culprit);
      if (!hypothesis.equals(posterior.commit(culprit - 1))) {
        good = function.applyAsDouble(hypothesis.goodRate());
        bad = function.applyAsDouble(hypothesis.badRate());
      }
      double probability = posterior.probability(culprit);
      ifGood += probability * good;
      ifBad[culprit] = probability * bad - probability * good;
    }
    double[] mean = history.cumulative(culprit -> ifBad[culprit]);
    double between = function.applyAsDouble(Posterior.reversedRate(history, 1));
    for (int commit = 0; commit < mean.length; commit++) {
      boolean end = commit == History.GOOD || commit == history.bad();
      double reversed =
          end ? function.applyAsDouble(Posterior.reversedRate(history, commit)) : between;
      mean[commit] += ifGood + posterior.reversed() * reversed;
    }
    return mean;
  }

  /** Broken commits come in rows, so the nearer to one, the less likely a run is to be resolved. */
  private static double[] answerChance(History history, Evidence evidence) {
    BitSet untestable = evidence.untestable(history);
    double[] chance = new double[history.size()];
    Arrays.fill(chance, 1);
    int left = History.GOOD;
    for (int right : evidence.byCommit().keySet()) {
      if (untestable.get(left) || untestable.get(right)) {
        for (int commit = left + 1; commit < right; commit++) {
          int fromLeft = untestable.get(left) ? commit - left : right - left;
          int fromRight = untestable.get(right) ? right - commit : right - left;
          double distance = (double) Math.min(fromLeft, fromRight) / (right - left);
          chance[commit] = untestable.get(left) && untestable.get(right) ? distance / 10 : distance;
        }
      }
      chance[right] = untestable.get(right) ? 0 : 1;
      left = right;
    }
    return chance;
  }

  private static double entropy(double p) {
    return p <= 0 || p >= 1 ? 0 : -p * StrictMath.log(p) - (1 - p) * StrictMath.log(1 - p);
  }
}
