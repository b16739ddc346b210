package dev.ddmin.core.culprit;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.culprit.SuiteWorld.Behaviour;
import dev.ddmin.core.culprit.TestFinding.Verdict;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Prints the simulated figures of docs/suites.md. Arguments: which of nightly, large, revert and
 * confidence, and a percentage of the usual trials.
 */
public final class SuiteSimulation {
  private static final long SEED = 2026;
  private static final double FLAKIEST = 0.3;

  /** Reverts by whether they are right, and whether they were called safe. */
  record Reverts(int right, int wrong, int rightAndSafe, int wrongAndSafe) {}

  private SuiteSimulation() {}

  public static void main(String[] args) {
    String which = args.length > 0 ? args[0] : "nightly large revert confidence";
    int percent = args.length > 1 ? Integer.parseInt(args[1]) : 100;
    if (which.contains("nightly")) {
      nightly("no prior", 0, 5 * percent);
      nightly("a prior that is right", 1, 2 * percent);
      nightly("a prior that is wrong", -1, 2 * percent);
    }
    if (which.contains("large")) {
      IntStream.of(50, 100, 200, 400).forEach(SuiteSimulation::large);
    }
    if (which.contains("revert")) {
      print("%s", reverts(10 * percent));
    }
    if (which.contains("confidence")) {
      confidence(50 * percent);
    }
  }

  /** Twenty tests in any order: nine broken by each of two commits, a flake and an old failure. */
  static SuiteWorld nightly(SplittableRandom random) {
    List<Behaviour> tests = new ArrayList<>(List.of(Behaviour.OLD_FAILURE, Behaviour.flaky(0.5)));
    random
        .ints(1, 301)
        .distinct()
        .limit(2)
        .forEach(culprit -> tests.addAll(Collections.nCopies(9, Behaviour.brokenBy(culprit))));
    Collections.shuffle(tests, new Random(random.nextLong()));
    return new SuiteWorld(300, tests, random);
  }

  /** It gives half of all suspicion to one commit, which is a test's culprit or lies beside it. */
  static IntFunction<Expectation> prior(SuiteWorld world, boolean isRight) {
    return test -> {
      int suspect = 1 + (world.tests.get(test).culprit() + (isRight ? -1 : 7)) % world.commits;
      return new Expectation(c -> c == suspect ? world.commits : 1, OptionalDouble.empty());
    };
  }

  private static void nightly(String name, int aim, int trials) {
    SplittableRandom random = new SplittableRandom(SEED);
    IntSummaryStatistics builds = new IntSummaryStatistics();
    double runs = 0;
    int right = 0;
    for (int i = 0; i < trials; i++) {
      SuiteWorld world = nightly(random.split());
      right +=
          world.isExplainedBy(
                  world.search(aim == 0 ? test -> Expectation.NONE : prior(world, aim > 0)))
              ? 1
              : 0;
      builds.accept(world.builds);
      runs += world.runs;
    }
    print(
        "%s: all verdicts right in %d of %d; %.1f builds, %d at most; %.0f runs",
        name, right, trials, builds.getAverage(), builds.getMax(), runs / trials);
  }

  private static void large(int count) {
    SplittableRandom random = new SplittableRandom(SEED);
    int[] culprits = random.ints(5, 1, 10_001).toArray();
    List<Behaviour> tests =
        random.ints(count, 0, 5).mapToObj(i -> Behaviour.brokenBy(culprits[i])).toList();
    SuiteWorld world = new SuiteWorld(10_000, tests, random);
    long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    boolean right = world.isExplainedBy(world.search(test -> Expectation.NONE));
    long nanos = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start;
    print(
        "%d tests: right %s; %d builds, against %d for plain bisection of each; %d runs; %.1f s",
        count,
        right,
        world.builds,
        tests.stream().mapToInt(test -> halvings(test.culprit(), world.commits)).sum(),
        world.runs,
        nanos / 1e9);
  }

  private static int halvings(int culprit, int commits) {
    int steps = 0;
    for (int good = 0, bad = commits; bad - good > 1; steps++) {
      int middle = (good + bad) / 2;
      good = middle < culprit ? middle : good;
      bad = middle < culprit ? bad : middle;
    }
    return steps;
  }

  /**
   * One commit of 100 breaks one to three of eight tests, all of them flaky. A quarter of the
   * reverts leave one of those failing, and a quarter break another test.
   */
  static Reverts reverts(int trials) {
    SplittableRandom random = new SplittableRandom(SEED);
    int[][] counts = new int[2][2];
    for (int i = 0; i < trials; i++) {
      int culprit = random.nextInt(1, 101);
      int broken = random.nextInt(1, 4);
      List<Behaviour> tests = new ArrayList<>();
      for (int test = 0; test < 8; test++) {
        double rate = random.nextDouble(FLAKIEST);
        tests.add(test < broken ? new Behaviour(culprit, rate, 1) : Behaviour.flaky(rate));
      }
      int failing = List.of(-1, -1, 0, 7).get(random.nextInt(4));
      SuiteWorld world = new SuiteWorld(100, tests, random.split());
      List<TestFinding> found = world.search(test -> Expectation.NONE);
      for (int blamed : found.stream().flatMap(f -> f.culprit().stream()).distinct().toList()) {
        RevertTrial trial = trial(found, blamed, world.commits);
        SuiteWorld.play(
            trial,
            run -> {
              Behaviour test = tests.get(run.test());
              boolean reverts = run.commit() == RevertTrial.CHANGED && blamed == culprit;
              return world.failing(!reverts ? test.bad() : run.test() == failing ? 1 : test.good());
            });
        boolean isRight = blamed == culprit && failing < 0;
        counts[isRight ? 1 : 0][trial.verdict() == RevertTrial.Verdict.SAFE ? 1 : 0]++;
      }
    }
    return new Reverts(
        counts[1][0] + counts[1][1], counts[0][0] + counts[0][1], counts[1][1], counts[0][1]);
  }

  private static RevertTrial trial(List<TestFinding> found, int culprit, int bad) {
    Map<Integer, Finding> toFix = new HashMap<>();
    Map<Integer, List<Outcome>> toSpare = new HashMap<>();
    for (int test = 0; test < found.size(); test++) {
      TestFinding each = found.get(test);
      if (each.culprit().equals(Optional.of(culprit))) {
        toFix.put(test, each.finding().orElseThrow());
      } else if (each.outcomesAt(bad).contains(Outcome.PASS)) {
        toSpare.put(test, each.outcomesAt(bad));
      }
    }
    return new RevertTrial(toFix, toSpare);
  }

  /**
   * Four tests in 100 commits, up to 30% flaky: one has no culprit, two share one, and the last has
   * its own, which lets it pass now and then. Every other trial has a wrong prior.
   */
  private static void confidence(int trials) {
    SplittableRandom random = new SplittableRandom(SEED);
    int blamed = 0;
    int wrong = 0;
    int missed = 0;
    double predicted = 0;
    for (int i = 0; i < trials; i++) {
      int shared = random.nextInt(1, 101);
      List<Behaviour> tests =
          List.of(
              Behaviour.flaky(random.nextDouble(FLAKIEST)),
              Behaviour.brokenBy(shared),
              new Behaviour(shared, random.nextDouble(FLAKIEST), 1),
              new Behaviour(random.nextInt(1, 101), 0, 1 - random.nextDouble(FLAKIEST)));
      SuiteWorld world = new SuiteWorld(100, tests, random.split());
      List<TestFinding> found =
          world.search(i % 2 == 0 ? test -> Expectation.NONE : prior(world, false));
      for (int test = 0; test < tests.size(); test++) {
        TestFinding each = found.get(test);
        int mistakes = tests.get(test).explains(each) ? 0 : 1;
        if (each.verdict() == Verdict.BROKEN) {
          blamed++;
          wrong += mistakes;
          predicted += 1 - each.finding().orElseThrow().confidence();
        } else {
          missed += mistakes;
        }
      }
    }
    print(
        "%d trials: %d of %d culprits wrong, %.1f predicted; %d other verdicts wrong",
        trials, wrong, blamed, predicted, missed);
  }

  private static void print(String pattern, Object... values) {
    System.out.println(String.format(Locale.ROOT, pattern, values));
  }
}
