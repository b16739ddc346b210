package dev.ddmin.core.culprit;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.culprit.Evidence.Tally;
import dev.ddmin.core.culprit.Finding.Kind;
import dev.ddmin.core.culprit.Finding.Suspect;
import dev.ddmin.core.search.Search;
import dev.ddmin.core.search.Search.Ask;
import dev.ddmin.core.search.Search.Done;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the commit behind a failure with a test that may lie, after Henderson and others, "Flake
 * Aware Culprit Finding" (2023). Here good commits may fail and bad ones may pass, and both rates
 * are learned from the runs.
 */
public final class Bisection {
  /**
   * One run of the test on a commit.
   *
   * @param serial how many runs came before, so that no cache answers with an older outcome
   * @param verifies whether it is one of the runs that confirm a culprit
   */
  public record Probe(int commit, int serial, boolean verifies) {}

  /** Where a search stands when it has its finding, or else is free to choose its next run. */
  record Pause(Evidence evidence, Posterior posterior, Optional<Finding> finding) {}

  private static final String VERIFY = "verify";
  private static final int MAX_RUNS = 2000;
  private static final int MAX_RUNS_PER_WORKER = 50;
  private static final int RUNNERS_UP = 5;
  private static final double MARGIN = 2;

  private final History history;
  private final Prior prior;
  private final double confidence;
  private final int workers;

  Bisection(History history, Prior prior, double confidence, int workers) {
    this.history = history;
    this.prior = prior;
    this.confidence = confidence;
    this.workers = workers;
  }

  /**
   * A bisection for the commit that is, or is an ancestor of, every bad one.
   *
   * @param parents for each commit, its parents, which have lower numbers. Commit 0 is the good end
   *     and stands for its own ancestors too; the last is the bad end and descends from the rest.
   *     The search is fastest if each branch is numbered in a row, as by git's {@code
   *     --topo-order}.
   * @param confidence the probability at which to stop, above 0 and below 1
   * @param flakeRate a first guess at how often a good commit fails, from 0 and below 1
   * @param workers how many questions to ask in a row that do not depend on each other's outcomes
   * @throws IllegalArgumentException if an argument is not as described
   */
  public static Bisection of(
      List<List<Integer>> parents, double confidence, OptionalDouble flakeRate, int workers) {
    double guess = flakeRate.orElse(0);
    require(confidence > 0 && confidence < 1, "the confidence must be above 0 and below 1");
    require(guess >= 0 && guess < 1, "the flake rate must be at least 0 and below 1");
    require(workers > 0, "there must be a worker");
    return new Bisection(new History(parents), Prior.of(flakeRate), confidence, workers);
  }

  /** The same for a metric, whose runs are judged by these levels. */
  public Bisection judgedBy(Levels levels) {
    return new Bisection(history, prior.erring(levels.errorRate()), confidence, workers);
  }

  /**
   * The search, which tests the ends itself.
   *
   * @param first the commits to ask about before all else, as their runs are already made
   */
  public Search<Probe, Finding> search(List<Integer> first) {
    Stream<Integer> ends =
        Stream.of(history.bad(), History.GOOD).filter(end -> !first.contains(end));
    return ask(
        new Evidence(List.of()),
        Stream.concat(first.stream(), ends).toList(),
        "ends",
        commit -> commit == History.GOOD ? 0.1 : 0.9,
        this::search);
  }

  /**
   * For each commit, the probability after these runs that it is the culprit. The good end, at 0,
   * has the probability that there is none.
   */
  public double[] probabilities(List<Run> runs) {
    Posterior posterior = posterior(new Evidence(runs));
    return IntStream.range(0, history.size())
        .mapToDouble(c -> c == History.GOOD ? posterior.nobody() : posterior.probability(c))
        .toArray();
  }

  private Search<Probe, Finding> search(Evidence evidence) {
    return weigh(evidence).then(this::goOn);
  }

  private Search<Probe, Finding> goOn(Pause pause) {
    if (pause.finding.isPresent()) {
      return new Done<>(pause.finding.get());
    }
    Prospects prospects = new Prospects(history, pause.evidence, pause.posterior);
    return ask(
        pause.evidence, prospects.choose(workers), "bisect", prospects::failChance, this::search);
  }

  /** Draws the conclusion, if these runs and some that verify it are enough for one. */
  Search<Probe, Pause> weigh(Evidence evidence) {
    Posterior posterior = posterior(evidence);
    Optional<Kind> acquittal = acquittal(evidence, posterior);
    if (acquittal.isPresent()) {
      return end(acquittal.get(), List.of(), evidence, posterior);
    }
    Accusation accusation = accusation(evidence, posterior);
    // The checks are evidence too, so they start as soon as they could close the case.
    Evidence hoped = evidence.plus(accusation.checks());
    if (holds(accusation, posterior)
        && confidence(accusation.commits(), hoped, posterior(hoped)) >= confidence) {
      return verify(evidence, posterior, accusation, 0);
    }
    return new Done<>(new Pause(evidence, posterior, Optional.empty()));
  }

  private Search<Probe, Pause> end(
      Kind kind, List<Integer> blamed, Evidence evidence, Posterior posterior) {
    return new Done<>(
        new Pause(evidence, posterior, Optional.of(finding(kind, blamed, evidence, posterior))));
  }

  /** Repeats each check until it comes out right, or until the accusation no longer holds. */
  private Search<Probe, Pause> verify(
      Evidence evidence, Posterior posterior, Accusation accusation, int passed) {
    if (passed == accusation.checks().size()) {
      List<Integer> blamed = accusation.commits();
      Kind kind = blamed.size() == 1 ? Kind.CULPRIT : Kind.RANGE;
      return confidence(blamed, evidence, posterior) >= confidence
          ? end(kind, blamed, evidence, posterior)
          : weigh(evidence);
    }
    Run check = accusation.checks().get(passed);
    Posterior.Hypothesis hypothesis = posterior.commit(accusation.commits().get(0));
    return ask(
        evidence,
        List.of(check.commit()),
        VERIFY,
        commit -> check.outcome() == Outcome.FAIL ? hypothesis.badRate() : hypothesis.goodRate(),
        more -> {
          Posterior next = posterior(more);
          boolean stands =
              acquittal(more, next).isEmpty()
                  && holds(accusation, next)
                  && accusation.equals(accusation(more, next));
          boolean right = more.runs().get(evidence.runs().size()).equals(check);
          return stands ? verify(more, next, accusation, right ? passed + 1 : passed) : weigh(more);
        });
  }

  /** One round. Nothing is weighed until its last outcome, so looking ahead in it is cheap. */
  private static <R> Search<Probe, R> ask(
      Evidence evidence,
      List<Integer> commits,
      String step,
      IntToDoubleFunction failChance,
      Function<Evidence, Search<Probe, R>> then) {
    if (commits.isEmpty()) {
      return then.apply(evidence);
    }
    int commit = commits.get(0);
    List<Integer> rest = commits.subList(1, commits.size());
    return new Ask<>(
        new Probe(commit, evidence.runs().size(), step.equals(VERIFY)),
        step,
        failChance.applyAsDouble(commit),
        outcome ->
            ask(evidence.plus(List.of(new Run(commit, outcome))), rest, step, failChance, then));
  }

  /** The reason to stop and blame nobody, if there is one. */
  private Optional<Kind> acquittal(Evidence evidence, Posterior posterior) {
    BitSet untestable = evidence.untestable(history);
    if (untestable.get(history.bad()) || untestable.get(History.GOOD)) {
      return Optional.of(untestable.get(History.GOOD) ? Kind.GOOD_UNRESOLVED : Kind.BAD_UNRESOLVED);
    }
    Tally total = evidence.total();
    boolean nobody = posterior.nobody() >= Math.max(confidence, 0.9);
    if (nobody && (total.fails() == 0 || total.passes() == 0)) {
      return Optional.of(total.fails() == 0 ? Kind.NEVER_FAILS : Kind.ALWAYS_FAILS);
    }
    if (nobody && posterior.reversed() > posterior.flake().probability()) {
      return Optional.of(Kind.REVERSED);
    }
    // An honest search for the first or last commit is a streak too, as unlikely as that commit.
    if (endsInStreak(evidence, posterior, nobody ? 200 : Math.max(1e6, 1e3 * history.size()))) {
      return Optional.of(Kind.ENVIRONMENT);
    }
    if (nobody) {
      return Optional.of(Kind.FLAKE);
    }
    long limit = Math.max(MAX_RUNS, (long) MAX_RUNS_PER_WORKER * workers);
    return total.resolved() < limit ? Optional.empty() : Optional.of(Kind.INCONCLUSIVE);
  }

  /** Whether the last runs all came out alike, against at least these odds. */
  private boolean endsInStreak(Evidence evidence, Posterior posterior, double odds) {
    Evidence before = evidence.beforeStreak();
    return !before.runs().isEmpty()
        && evidence.total().resolved() - before.total().resolved() >= 10
        && posterior.surprise(posterior(before)) >= odds;
  }

  private Posterior posterior(Evidence evidence) {
    return new Posterior(history, prior, evidence);
  }

  private Accusation accusation(Evidence evidence, Posterior posterior) {
    return Accusation.of(history, evidence.untestable(history), posterior.leader());
  }

  private boolean holds(Accusation accusation, Posterior posterior) {
    return posterior.probability(accusation.commits()) >= Math.min(confidence, 0.9);
  }

  /**
   * Bayes' rule is right on average over the grid, where mild noises make up for heavy ones, and
   * knows no noise off it. So once the test has lied, the doubt is stated with a margin.
   */
  private double confidence(List<Integer> blamed, Evidence evidence, Posterior posterior) {
    Tally bad = evidence.tally(commit -> history.contains(commit, blamed.get(0)));
    boolean lied = bad.passes() > 0 || bad.fails() < evidence.total().fails();
    double probability = posterior.probability(blamed);
    return lied ? Math.max(0, 1 - MARGIN * (1 - probability)) : probability;
  }

  private Finding finding(Kind kind, List<Integer> blamed, Evidence evidence, Posterior posterior) {
    List<Suspect> runnersUp =
        IntStream.rangeClosed(1, history.bad())
            .filter(commit -> Collections.binarySearch(blamed, commit) < 0)
            .mapToObj(commit -> new Suspect(commit, posterior.probability(commit)))
            .sorted(Comparator.comparingDouble(Suspect::probability).reversed())
            .limit(RUNNERS_UP)
            .toList();
    Tally good = evidence.total();
    Tally bad = good;
    if (kind == Kind.REVERSED) {
      good = evidence.tally(commit -> commit == History.GOOD);
      bad = evidence.tally(commit -> commit == history.bad());
    } else if (!blamed.isEmpty()) {
      good = evidence.tally(commit -> !history.contains(commit, blamed.get(0)));
      bad = evidence.tally(commit -> history.contains(commit, blamed.get(0)));
    }
    return new Finding(
        kind,
        blamed,
        blamed.isEmpty() ? posterior.nobody() : confidence(blamed, evidence, posterior),
        runnersUp,
        good.failRate(),
        bad.failRate(),
        good.resolved(),
        bad.resolved());
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new IllegalArgumentException(message);
    }
  }
}
