package dev.ddmin.engine;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ddmin.core.Difference;
import dev.ddmin.core.Oracle;
import dev.ddmin.core.search.Dd;
import dev.ddmin.core.search.Ddmin;
import dev.ddmin.input.Bytes;
import dev.ddmin.reduce.Reduction;
import dev.ddmin.reduce.Strategy;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlakySearchRunnerTest {
  private static final int TRIALS = Integer.getInteger("trials", 60);
  private static final List<Integer> DELTAS = IntStream.range(0, 32).boxed().toList();

  /** An engine whose oracle fails by chance, and the steps of its runs. */
  private static final class Trial<C> implements AutoCloseable {
    final List<String> steps = new ArrayList<>();
    final Engine<C> engine;
    final FlakySearchRunner<C> runner;

    Trial(C original, ToDoubleFunction<C> rate, long seed, boolean told) throws Stopped {
      Random random = new Random(new Random(seed).nextLong());
      Oracle<C> oracle = c -> random.nextDouble() < rate.applyAsDouble(c) ? FAIL : PASS;
      engine =
          new Engine<>(
              oracle,
              c -> Digest.of(c.toString()),
              new Cache(),
              1,
              event -> {
                if (event instanceof Event.Started<C> run) {
                  steps.add(run.step());
                }
              });
      boolean failed = false;
      while (!failed) {
        failed = engine.check(original, "check").outcome() == FAIL;
      }
      runner = new FlakySearchRunner<>(engine, original, told, measured -> {});
    }

    @Override
    public void close() {
      engine.close();
    }
  }

  private record Ending(Bytes result, int runs) {}

  @ParameterizedTest
  @CsvSource({"0.6, 5", "0.2, 20"})
  void aFlakyFailureReducesToTheSteadyResult(double rate, int mostTimesTheRuns) throws Stopped {
    int same = 0;
    double runs = 0;
    double steadyRuns = 0;
    for (int seed = 0; seed < TRIALS; seed++) {
      Ending steady = reduce(1, seed);
      Ending flaky = reduce(rate, seed);
      same += flaky.result.equals(steady.result) ? 1 : 0;
      runs += flaky.runs;
      steadyRuns += steady.runs;
    }
    System.out.printf(
        "rate %.1f: %d of %d the same, in %.1f times the steady %.0f runs%n",
        rate, same, TRIALS, runs / steadyRuns, steadyRuns / TRIALS);
    assertThat(same).isGreaterThanOrEqualTo(TRIALS * 95 / 100);
    assertThat(runs / steadyRuns).isLessThanOrEqualTo(mostTimesTheRuns);
  }

  @Test
  void aSteadyOracleCostsAtMostThreeRunsInAHundredMore() throws Stopped {
    try (var trial = new Trial<>(DELTAS, c -> c.equals(DELTAS) ? 1 : 0, 0, false)) {
      assertThat(trial.runner.reduce(Ddmin.minimize(DELTAS))).isEqualTo(DELTAS);
      assertThat(trial.runner.report()).isEmpty();
      assertThat(trial.steps)
          .filteredOn("recheck"::equals)
          .hasSizeBetween(1, trial.steps.size() * 3 / 100);
    }
  }

  @Test
  void stepsThatLetTheRateCollapseAreRefused() throws Stopped {
    ToDoubleFunction<List<Integer>> rate = c -> !c.contains(7) ? 0 : c.contains(20) ? 0.8 : 0.05;
    for (int seed = 0; seed < 20; seed++) {
      try (var trial = new Trial<>(DELTAS, rate, seed, true)) {
        assertThat(trial.runner.reduce(Ddmin.minimize(DELTAS))).containsExactly(7, 20);
      }
    }
  }

  @Test
  void anIsolationDoesNotBuildOnALuckyPass() throws Stopped {
    for (int seed = 0; seed < 20; seed++) {
      try (var trial = new Trial<>(DELTAS, c -> c.contains(7) ? 0.3 : 0, seed, true)) {
        Difference<List<Integer>> pair = trial.runner.run(Dd.isolate(DELTAS));
        assertThat(pair.failing()).contains(7).hasSize(pair.passing().size() + 1);
        assertThat(pair.passing()).doesNotContain(7);
      }
    }
  }

  @Test
  void theIntervalIsWilsons() {
    assertThat(new Rate(20, 100).low()).isCloseTo(0.1334, within(1e-4));
    assertThat(new Rate(20, 100).high()).isCloseTo(0.2888, within(1e-4));
  }

  /** Three words in 200 lines, with the default strategy. */
  private static Ending reduce(double rate, int seed) throws Stopped {
    List<String> lines =
        new ArrayList<>(IntStream.range(0, 200).mapToObj(n -> "line " + n).toList());
    List<String> needles = List.of("alpha", "beta", "gamma");
    Random places = new Random(seed);
    needles.forEach(word -> lines.add(places.nextInt(200), "the " + word + " line"));
    Bytes input = Bytes.utf8(lines.stream().collect(joining("\n", "", "\n")));
    ToDoubleFunction<Bytes> chance =
        c -> needles.stream().allMatch(c.toString()::contains) ? rate : 0;
    Strategy strategy = new Strategy(Strategy.Algorithm.AUTO, List.of());
    try (var trial = new Trial<>(input, chance, seed, rate < 1);
        Reduction reduction = new Reduction("input.txt", input, strategy, notice -> {})) {
      return new Ending(trial.runner.reduce(reduction.search()).bytes(), trial.steps.size());
    }
  }
}
