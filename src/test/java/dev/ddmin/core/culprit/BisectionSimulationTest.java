package dev.ddmin.core.culprit;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static dev.ddmin.core.culprit.BisectionSimulation.ddmin;
import static dev.ddmin.core.culprit.BisectionSimulation.imitation;
import static dev.ddmin.core.culprit.BisectionSimulation.line;
import static dev.ddmin.core.culprit.BisectionSimulation.score;
import static dev.ddmin.core.culprit.BisectionSimulation.steadySearches;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.culprit.BisectionSimulation.Noise;
import dev.ddmin.core.culprit.BisectionSimulation.Score;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BisectionSimulationTest {
  private static final int HISTORIES = 100;

  // The bounds lie within a tenth of this seed's means.
  @ParameterizedTest
  @CsvSource({
    "0,   1,   1, 21.7",
    "0.1, 1,   1, 32",
    "0.3, 1,   1, 55",
    "0.5, 1,   1, 85",
    "0,   0.7, 1, 53",
    "0,   0.3, 1, 145",
    "0.5, 0.5, 1, 112",
    "0,   1,   4, 29.5",
    "0.3, 1,   4, 62"
  })
  void isRightWithinItsRuns(double good, double bad, int workers, double runs) {
    Score score = simulate(new Noise("", good, bad), OptionalDouble.empty(), workers);

    // Under noise about one answer in a thousand is wrong, and a small sample may hold that one.
    assertThat(score.wrong()).isLessThanOrEqualTo(good == 0 && bad == 1 ? 0 : 1);
    assertThat(score.doubt()).isLessThanOrEqualTo(0.001 * HISTORIES);
    assertThat(score.meanRuns()).isLessThanOrEqualTo(runs);
  }

  @Test
  void noiseSeldomActsOutASteadySearch() {
    Map<Integer, List<Integer>> searches = steadySearches(11);

    for (double lie : List.of(0.1, 0.3, 0.5, 0.7)) {
      assertThat(imitation(new Noise("", lie, 1), searches)).isLessThan(0.0008);
    }
    for (double fails : List.of(0.9, 0.7, 0.3)) {
      assertThat(imitation(new Noise("", 0, fails), searches)).isLessThan(0.0008);
    }
    // The worst case, a little above the doubt that is stated. The manual names it as a limit.
    assertThat(imitation(new Noise("", 0, 0.5), searches)).isLessThan(0.0012);
  }

  @Test
  void statesADoubleDoubtOnceTheTestHasLied() {
    Bisection bisection = Bisection.of(line(100), 0.999, OptionalDouble.empty(), 1);
    List<Run> runs = new ArrayList<>();
    Finding finding =
        bisection
            .search(List.of())
            .run(
                probe -> {
                  Outcome outcome = probe.commit() >= 40 || probe.serial() == 1 ? FAIL : PASS;
                  runs.add(new Run(probe.commit(), outcome));
                  return outcome;
                });

    assertThat(1 - finding.confidence())
        .isCloseTo(2 * (1 - bisection.probabilities(runs)[40]), withinPercentage(1))
        .isLessThanOrEqualTo(0.001);
  }

  @Test
  void aGoodGuessAtTheFlakeRateSavesRuns() {
    Noise noise = new Noise("", 0.5, 1);

    assertThat(simulate(noise, OptionalDouble.of(0.5), 1).meanRuns())
        .isLessThan(simulate(noise, OptionalDouble.empty(), 1).meanRuns());
  }

  @Test
  void aWrongGuessDoesNotMislead() {
    assertThat(simulate(new Noise("", 0, 0.7), OptionalDouble.of(0.5), 1).wrong()).isZero();
  }

  private static Score simulate(Noise noise, OptionalDouble flakeRate, int workers) {
    return score(noise, HISTORIES, 1, world -> ddmin(world, flakeRate, workers));
  }
}
