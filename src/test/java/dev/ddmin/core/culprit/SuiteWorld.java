package dev.ddmin.core.culprit;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.culprit.Rounds.TestRun;
import dev.ddmin.core.culprit.TestFinding.Verdict;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A simulated suite on a linear history. It counts runs and builds, of which it keeps 100. */
final class SuiteWorld {
  private static final int KEPT_BUILDS = 100;

  /** How often a test fails before its culprit, and from there on. With none, that is 0. */
  record Behaviour(int culprit, double good, double bad) {
    static final Behaviour PASSING = flaky(0);
    static final Behaviour OLD_FAILURE = flaky(1);

    static Behaviour brokenBy(int culprit) {
      return new Behaviour(culprit, 0, 1);
    }

    static Behaviour flaky(double rate) {
      return new Behaviour(0, rate, rate);
    }

    /** A test that passed its one run at the bad end is rightly said to pass. */
    boolean explains(TestFinding found) {
      if (found.verdict() == Verdict.PASSES) {
        return bad < 1;
      }
      return culprit > 0
          ? found.culprit().equals(Optional.of(culprit))
          : found.verdict() == (bad == 1 ? Verdict.ALREADY_FAILING : Verdict.FLAKY);
    }
  }

  final int commits;
  final List<Behaviour> tests;
  int builds;
  int runs;
  private final SplittableRandom random;
  private final Set<Integer> kept = new LinkedHashSet<>();

  SuiteWorld(int commits, List<Behaviour> tests, SplittableRandom random) {
    this.commits = commits;
    this.tests = tests;
    this.random = random;
  }

  static void play(Rounds rounds, Function<TestRun, Outcome> oracle) {
    for (List<TestRun> round = rounds.next(); !round.isEmpty(); round = rounds.next()) {
      round.forEach(run -> rounds.record(run, oracle.apply(run)));
    }
  }

  SuiteBisection bisection(IntFunction<Expectation> expectations) {
    return bisection(expectations, any -> true);
  }

  SuiteBisection bisection(IntFunction<Expectation> expectations, Predicate<TestRun> mayLack) {
    return new SuiteBisection(
        BisectionSimulation.line(commits),
        0.999,
        OptionalDouble.empty(),
        tests.size(),
        expectations,
        mayLack);
  }

  List<TestFinding> search(IntFunction<Expectation> expectations) {
    SuiteBisection bisection = bisection(expectations);
    play(bisection, this::run);
    return IntStream.range(0, tests.size()).mapToObj(bisection::finding).toList();
  }

  Outcome run(TestRun run) {
    runs++;
    builds += kept.remove(run.commit()) ? 0 : 1;
    kept.add(run.commit());
    if (kept.size() > KEPT_BUILDS) {
      kept.remove(kept.iterator().next());
    }
    Behaviour test = tests.get(run.test());
    return failing(run.commit() >= test.culprit ? test.bad : test.good);
  }

  Outcome failing(double rate) {
    return random.nextDouble() < rate ? FAIL : PASS;
  }

  boolean isExplainedBy(List<TestFinding> found) {
    return IntStream.range(0, tests.size()).allMatch(i -> tests.get(i).explains(found.get(i)));
  }
}
