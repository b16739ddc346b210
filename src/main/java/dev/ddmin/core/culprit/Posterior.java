package dev.ddmin.core.culprit;

import dev.ddmin.core.culprit.Evidence.Tally;
import dev.ddmin.core.culprit.History.Span;
import dev.ddmin.core.culprit.Prior.Noise;
import dev.ddmin.core.culprit.Prior.Rate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;

/** By Bayes' rule, how likely each explanation of the runs is, with the noise summed out. */
final class Posterior {
  /** One explanation: its probability, and how often good and bad commits fail if it holds. */
  record Hypothesis(double probability, double goodRate, double badRate) {}

  /** A hypothesis before it is weighed against the others. */
  private record Fit(double logWeight, double goodRate, double badRate) {}

  /** Neighbours that no run has told apart share one fit, which makes long histories cheap. */
  private record Stretch(int end, Fit fit) {}

  // As they would be for a commit of weight 1.
  private final Hypothesis[] commits;
  private final IntToDoubleFunction weight;
  private final Hypothesis flake;
  private final double reversed;
  private final double logEvidence;
  private final int leader;

  Posterior(History history, Prior prior, Evidence evidence) {
    this(history, prior, evidence, commit -> 1);
  }

  /** The weights say how suspect each commit was before any run. Their mean is 1. */
  Posterior(History history, Prior prior, Evidence evidence, IntToDoubleFunction weight) {
    this.weight = weight;
    Tally total = evidence.total();
    Fit noCulprit = fit(prior.flakes(), total, Tally.NONE, 0);
    double logReversed = prior.reversed() + logLikelihoodReversed(history, evidence);
    double logShare = -StrictMath.log(history.size() - 1);
    List<Stretch> stretches = new ArrayList<>();
    Map<Tally, Fit> fits = new HashMap<>();
    Tally bad = Tally.NONE;
    double sum = logSum(noCulprit.logWeight, logReversed);
    int start = 1;
    for (Map.Entry<Integer, Tally> step : steps(history, evidence).entrySet()) {
      int end = step.getKey();
      if (end > start) {
        Fit fit = fits.computeIfAbsent(bad, on -> fit(prior.noises(), total, on, logShare));
        stretches.add(new Stretch(end, fit));
        double mass = 0;
        for (int commit = start; commit < end; commit++) {
          mass += weight.applyAsDouble(commit);
        }
        sum = logSum(sum, fit.logWeight + StrictMath.log(mass));
        start = end;
      }
      bad = bad.plus(step.getValue());
    }
    logEvidence = sum;
    flake = hypothesis(noCulprit);
    reversed = StrictMath.exp(logReversed - logEvidence);
    commits = new Hypothesis[history.size()];
    commits[History.GOOD] = new Hypothesis(0, 0, 0);
    int best = 1;
    start = 1;
    for (Stretch stretch : stretches) {
      Arrays.fill(commits, start, stretch.end, hypothesis(stretch.fit));
      for (; start < stretch.end; start++) {
        best = probability(start) > probability(best) ? start : best;
      }
    }
    leader = best;
  }

  /** That this commit is the culprit, before its weight. Neighbours share one. */
  Hypothesis commit(int commit) {
    return commits[commit];
  }

  double probability(int commit) {
    return commits[commit].probability * weight.applyAsDouble(commit);
  }

  double probability(List<Integer> anyOf) {
    return Math.min(1, anyOf.stream().mapToDouble(this::probability).sum());
  }

  /** The likeliest culprit. */
  int leader() {
    return leader;
  }

  /** That there is no culprit: all commits fail equally often. */
  Hypothesis flake() {
    return flake;
  }

  /** That the ends are the wrong way round. */
  double reversed() {
    return reversed;
  }

  double nobody() {
    return Math.min(1, flake.probability + reversed);
  }

  /** How many times less likely these runs are than the earlier ones with which they begin. */
  double surprise(Posterior earlier) {
    return StrictMath.exp(earlier.logEvidence - logEvidence);
  }

  /** How often a commit fails if the ends are reversed. Between them it is a toss-up. */
  static double reversedRate(History history, int commit) {
    return commit == History.GOOD ? 1 : commit == history.bad() ? 0 : 0.5;
  }

  private static double logLikelihoodReversed(History history, Evidence evidence) {
    double sum = 0;
    for (Map.Entry<Integer, Tally> runs : evidence.byCommit().entrySet()) {
      Rate rate = Rate.of(reversedRate(history, runs.getKey()));
      sum += rate.logLikelihood(runs.getValue().fails(), runs.getValue().passes());
    }
    return sum;
  }

  /** How the tally of the runs that contain a commit differs from that of the commit before. */
  private static Map<Integer, Tally> steps(History history, Evidence evidence) {
    Map<Integer, Tally> steps = new TreeMap<>(Map.of(history.size(), Tally.NONE));
    for (Map.Entry<Integer, Tally> runs : evidence.byCommit().entrySet()) {
      Tally tally = runs.getValue();
      for (Span span : history.ancestors(runs.getKey())) {
        steps.merge(span.start(), new Tally(tally.fails(), tally.passes(), 0), Tally::plus);
        steps.merge(span.end(), new Tally(-tally.fails(), -tally.passes(), 0), Tally::plus);
      }
    }
    return steps;
  }

  /** Sums over the noises, given which of all the runs were on bad commits. */
  private static Fit fit(List<Noise> noises, Tally all, Tally bad, double logShare) {
    double[] logs = new double[noises.size()];
    double max = -Double.MAX_VALUE;
    for (int i = 0; i < logs.length; i++) {
      Noise noise = noises.get(i);
      logs[i] =
          noise.logWeight()
              + noise.bad().logLikelihood(bad.fails(), bad.passes())
              + noise.good().logLikelihood(all.fails() - bad.fails(), all.passes() - bad.passes());
      max = Math.max(max, logs[i]);
    }
    double sum = 0;
    double goodRate = 0;
    double badRate = 0;
    for (int i = 0; i < logs.length; i++) {
      double weight = StrictMath.exp(logs[i] - max);
      sum += weight;
      goodRate += weight * noises.get(i).good().value();
      badRate += weight * noises.get(i).bad().value();
    }
    return new Fit(logShare + max + StrictMath.log(sum), goodRate / sum, badRate / sum);
  }

  private Hypothesis hypothesis(Fit fit) {
    return new Hypothesis(StrictMath.exp(fit.logWeight - logEvidence), fit.goodRate, fit.badRate);
  }

  private static double logSum(double a, double b) {
    return Math.max(a, b) + StrictMath.log1p(StrictMath.exp(-Math.abs(a - b)));
  }
}
