package dev.ddmin.core.culprit;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.culprit.TestFinding.Verdict;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Finds a culprit for each test of a suite, in few builds. Every failing test has a search of its
 * own, which runs on the builds at hand for as long as they tell it enough. When all of them wait,
 * the commit is built that tells them most in sum.
 *
 * <p>Tests start in their order, in growing waves, so that a search which is stopped early has
 * culprits to show.
 */
public final class SuiteBisection implements Rounds {
  private static final int FIRST_WAVE = 4;
  private static final int LARGEST_WAVE = 256;
  private static final int GROWTH = 4;
  // A test that takes more runs than this waits until all others have had theirs.
  private static final int PATIENCE = 32;
  private static final int TRIES_AT_BAD_END = 3;
  private static final int BUILDS_AT_ONCE = 4;

  private final History history;
  private final Bisection bisection;
  private final int tests;
  private final IntFunction<Expectation> expectations;
  private final Predicate<TestRun> mayLack;
  // Those that have yet to pass or fail at the bad end, with their runs there.
  private final SortedMap<Integer, List<Run>> starting = new TreeMap<>();
  private final SortedMap<Integer, TestSearch> searches = new TreeMap<>();
  private final Map<Integer, TestFinding> findings = new HashMap<>();
  private final Set<Integer> culprits = new TreeSet<>();
  private final BitSet built = new BitSet();
  private int started;
  private int wave = FIRST_WAVE;
  private volatile double[] probabilities;

  /**
   * Asks nothing yet.
   *
   * @param parents as for {@link Bisection#of}, as are the confidence and the flake rate
   * @param tests how many there are; the likeliest to be broken come first
   * @param expectations is asked once for each test that fails
   * @param mayLack says of an unresolved run whether its commit may be without the test
   */
  public SuiteBisection(
      List<List<Integer>> parents,
      double confidence,
      OptionalDouble flakeRate,
      int tests,
      IntFunction<Expectation> expectations,
      Predicate<TestRun> mayLack) {
    history = new History(parents);
    bisection = new Bisection(history, Prior.inSuite(flakeRate), confidence, 1);
    this.tests = tests;
    this.expectations = expectations;
    this.mayLack = mayLack;
    probabilities = bisection.probabilities(List.of());
  }

  @Override
  public List<TestRun> next() {
    if (starting.isEmpty() && active().isEmpty()) {
      for (int end = Math.min(tests, started + wave); started < end; started++) {
        starting.put(started, new ArrayList<>());
      }
      wave = Math.min(LARGEST_WAVE, wave * GROWTH);
    }
    if (!starting.isEmpty()) {
      return starting.keySet().stream().map(test -> new TestRun(test, history.bad())).toList();
    }
    SortedMap<Integer, TestSearch> active = active();
    active.values().stream().findFirst().ifPresent(first -> probabilities = first.probabilities());
    List<TestRun> round = onBuildsAtHand(active);
    if (round.isEmpty() && !active.isEmpty()) {
      chooseBuilds(List.copyOf(active.values()));
      round = onBuildsAtHand(active);
    }
    return round;
  }

  @Override
  public void record(TestRun asked, Outcome outcome) {
    int test = asked.test();
    Run run = new Run(asked.commit(), outcome);
    built.set(run.commit());
    TestSearch search = searches.get(test);
    if (search != null) {
      search.record(run).ifPresent(finding -> settle(test, finding));
      return;
    }
    List<Run> runs = starting.computeIfAbsent(test, any -> new ArrayList<>());
    runs.add(run);
    if (outcome == Outcome.FAIL) {
      starting.remove(test);
      IntPredicate lacking = commit -> mayLack.test(new TestRun(test, commit));
      searches.put(
          test, new TestSearch(history, bisection, expectations.apply(test), lacking, runs));
    } else if (outcome == Outcome.PASS || runs.size() == TRIES_AT_BAD_END) {
      Verdict verdict = outcome == Outcome.PASS ? Verdict.PASSES : Verdict.UNRESOLVED;
      settle(test, new TestFinding(verdict, Optional.empty(), List.copyOf(runs)));
    }
  }

  /** What is known of a test, however early the search was stopped. */
  public TestFinding finding(int test) {
    TestSearch search = searches.get(test);
    List<Run> runs = starting.getOrDefault(test, List.of());
    Verdict verdict = runs.isEmpty() ? Verdict.NOT_RUN : Verdict.UNRESOLVED;
    return search != null
        ? search.unfinished()
        : findings.getOrDefault(test, new TestFinding(verdict, Optional.empty(), runs));
  }

  /** As {@link Bisection#probabilities}, for the first test that is searched. For any thread. */
  public double[] probabilities() {
    return probabilities.clone();
  }

  private void settle(int test, TestFinding finding) {
    starting.remove(test);
    searches.remove(test);
    findings.put(test, finding);
    finding.culprit().ifPresent(culprits::add);
  }

  private SortedMap<Integer, TestSearch> active() {
    SortedMap<Integer, TestSearch> quick = new TreeMap<>(searches);
    quick.values().removeIf(search -> search.runs() >= PATIENCE);
    return quick.isEmpty() && started == tests ? searches : quick;
  }

  private List<TestRun> onBuildsAtHand(SortedMap<Integer, TestSearch> active) {
    List<TestRun> round = new ArrayList<>();
    active.forEach(
        (test, search) ->
            search.next(built, culprits).ifPresent(commit -> round.add(new TestRun(test, commit))));
    return round;
  }

  /** Steady tests to which a build tells nothing are after other culprits, and need not wait. */
  private void chooseBuilds(List<TestSearch> waiting) {
    List<TestSearch> left = waiting;
    for (int i = 0; i < BUILDS_AT_ONCE && !left.isEmpty(); i++) {
      int commit = mostTelling(left);
      built.set(commit);
      left = left.stream().filter(test -> test.gain(commit) == 0 && test.isSteady()).toList();
    }
  }

  private int mostTelling(List<TestSearch> waiting) {
    double[] sums = new double[history.size()];
    for (TestSearch test : waiting) {
      for (int commit = 0; commit < sums.length; commit++) {
        sums[commit] += test.gain(commit);
      }
    }
    return IntStream.range(0, sums.length)
        .reduce(0, (best, commit) -> sums[commit] > sums[best] ? commit : best);
  }
}
