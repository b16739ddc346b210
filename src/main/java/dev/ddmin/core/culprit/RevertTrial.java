package dev.ddmin.core.culprit;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static dev.ddmin.core.Outcome.UNRESOLVED;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.culprit.Evidence.Tally;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Finds out whether a change to the bad end, such as a culprit's revert, fixes some tests and
 * breaks no other. Each question is a bisection of its own, of two or three versions.
 */
public final class RevertTrial implements Rounds {
  /** The two commits that it asks about. */
  public static final int BAD_END = 0;

  public static final int CHANGED = 1;

  /** What the change does to one test. */
  public enum Effect {
    FIXED,
    STILL_FAILS,
    UNHARMED,
    BROKEN,
    UNKNOWN
  }

  /** Whether to revert. */
  public enum Verdict {
    SAFE,
    UNSAFE,
    CONFLICTS,
    UNCERTAIN
  }

  // A test that is to be fixed: the good commits, the change, and the bad commits.
  private static final History BETWEEN = new History(List.of(List.of(), List.of(0), List.of(1)));
  // Any other: the bad end, and the change.
  private static final History AFTER = new History(List.of(List.of(), List.of(0)));
  private static final Prior PRIOR = Prior.inSuite(OptionalDouble.empty());
  private static final double SURE = 0.999;
  // The prior takes most failures for a breakage, which is far from true of a revert.
  private static final double SURE_OF_NO_EFFECT = 0.98;
  private static final double SURE_OF_THE_BLAME = 0.99;
  private static final int MOST_RUNS = 120;
  private static final int MOST_UNRESOLVED = 3;

  private final Map<Integer, Finding> toMend;
  private final SortedMap<Integer, List<Run>> open = new TreeMap<>();
  private final SortedMap<Integer, Effect> effects = new TreeMap<>();

  /**
   * Asks nothing yet.
   *
   * @param toMend for each of these tests, the finding that blames a commit
   * @param toSpare for each of these, its outcomes at the bad end so far
   */
  public RevertTrial(Map<Integer, Finding> toMend, Map<Integer, List<Outcome>> toSpare) {
    this.toMend = toMend;
    toMend.keySet().forEach(test -> open.put(test, new ArrayList<>()));
    toSpare.forEach(
        (test, outcomes) ->
            open.put(
                test,
                new ArrayList<>(outcomes.stream().map(seen -> new Run(BAD_END, seen)).toList())));
    open.keySet().forEach(test -> effects.put(test, Effect.UNKNOWN));
  }

  /** The probability that a commit broke one at least of the tests that blame it. */
  public static double confidence(Collection<Finding> blaming) {
    return 1 - blaming.stream().mapToDouble(f -> 1 - f.confidence()).reduce(1, (a, b) -> a * b);
  }

  @Override
  public List<TestRun> next() {
    return open.entrySet().stream()
        .map(test -> new TestRun(test.getKey(), where(test.getKey(), test.getValue())))
        .toList();
  }

  @Override
  public void record(TestRun run, Outcome outcome) {
    List<Run> runs = open.computeIfAbsent(run.test(), any -> new ArrayList<>());
    runs.add(new Run(run.commit(), outcome));
    Finding blame = toMend.get(run.test());
    Effect effect = blame == null ? harm(new Evidence(runs)) : cure(blame, runs);
    Tally changed = new Evidence(runs).tally(commit -> commit == CHANGED);
    if (effect != Effect.UNKNOWN
        || changed.resolved() >= MOST_RUNS
        || Collections.frequency(runs, new Run(run.commit(), UNRESOLVED)) >= MOST_UNRESOLVED) {
      open.remove(run.test());
      effects.put(run.test(), effect);
    }
  }

  /** The tests on which it has this effect, as far as the runs have come. */
  public List<Integer> tests(Effect effect) {
    return effects.keySet().stream().filter(test -> effects.get(test) == effect).toList();
  }

  public Verdict verdict() {
    if (effects.containsValue(Effect.STILL_FAILS) || effects.containsValue(Effect.BROKEN)) {
      return Verdict.UNSAFE;
    }
    return effects.containsValue(Effect.UNKNOWN) || confidence(toMend.values()) < SURE_OF_THE_BLAME
        ? Verdict.UNCERTAIN
        : Verdict.SAFE;
  }

  private int where(int test, List<Run> runs) {
    Finding blame = toMend.get(test);
    if (blame == null) {
      return runs.contains(new Run(CHANGED, FAIL)) ? mostTelling(new Evidence(runs)) : CHANGED;
    }
    return blame.isSteady() ? CHANGED : CHANGED - mostTelling(swapped(runs));
  }

  private static int mostTelling(Evidence evidence) {
    return new Prospects(AFTER, evidence, new Posterior(AFTER, PRIOR, evidence)).choose(1).get(0);
  }

  /** As if the bad end came after the change. */
  private static Evidence swapped(List<Run> runs) {
    return new Evidence(
        runs.stream().map(run -> new Run(CHANGED - run.commit(), run.outcome())).toList());
  }

  /** The test is fixed if its failure starts only after the change. */
  private static Effect cure(Finding blame, List<Run> runs) {
    if (!blame.isSteady()) {
      // Luck may have got the commit blamed, so the runs that did must not count again.
      Posterior fresh = new Posterior(AFTER, PRIOR, swapped(runs));
      return fresh.probability(AFTER.bad()) >= SURE
          ? Effect.FIXED
          : fresh.nobody() >= SURE_OF_NO_EFFECT ? Effect.STILL_FAILS : Effect.UNKNOWN;
    }
    Evidence evidence =
        new Evidence(runs)
            .plus(runs(History.GOOD, blame.goodRuns(), blame.goodFailRate()))
            .plus(runs(BETWEEN.bad(), blame.badRuns(), blame.badFailRate()));
    Posterior posterior = new Posterior(BETWEEN, PRIOR, evidence);
    double fixed = posterior.probability(BETWEEN.bad());
    double share = fixed / (fixed + posterior.probability(CHANGED));
    return share >= SURE ? Effect.FIXED : 1 - share >= SURE ? Effect.STILL_FAILS : Effect.UNKNOWN;
  }

  /** One pass is enough for a test that has not failed on the change, as at the bad end. */
  private static Effect harm(Evidence evidence) {
    Tally changed = evidence.tally(commit -> commit == CHANGED);
    if (changed.fails() == 0) {
      return changed.passes() > 0 ? Effect.UNHARMED : Effect.UNKNOWN;
    }
    double broken = new Posterior(AFTER, PRIOR, evidence).probability(CHANGED);
    return broken >= SURE
        ? Effect.BROKEN
        : 1 - broken >= SURE_OF_NO_EFFECT ? Effect.UNHARMED : Effect.UNKNOWN;
  }

  private static List<Run> runs(int commit, int count, double failRate) {
    int fails = (int) Math.round(count * failRate);
    List<Run> runs = new ArrayList<>(Collections.nCopies(fails, new Run(commit, FAIL)));
    runs.addAll(Collections.nCopies(count - fails, new Run(commit, PASS)));
    return runs;
  }
}
