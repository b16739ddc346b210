package dev.ddmin.core.culprit;

import static dev.ddmin.core.culprit.BisectionSimulation.ddmin;
import static dev.ddmin.core.culprit.BisectionSimulation.score;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.core.culprit.BisectionSimulation.Noise;
import dev.ddmin.core.culprit.BisectionSimulation.Score;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BisectionSimulationTest {
  private static final int HISTORIES = 40;

  @ParameterizedTest
  @CsvSource({
    "0,   1,   1, 22",
    "0.1, 1,   1, 33",
    "0.3, 1,   1, 55",
    "0.5, 1,   1, 85",
    "0,   0.7, 1, 58",
    "0,   0.3, 1, 145",
    "0.5, 0.5, 1, 140",
    "0,   1,   4, 32",
    "0.3, 1,   4, 75"
  })
  void isRightWithinItsRuns(double good, double bad, int workers, double runs) {
    Score score = simulate(new Noise("", good, bad), OptionalDouble.empty(), workers);

    // Under noise about one answer in a thousand is wrong, and a small sample may hold that one.
    assertThat(score.wrong()).isLessThanOrEqualTo(good == 0 && bad == 1 ? 0 : 1);
    assertThat(score.meanRuns()).isLessThanOrEqualTo(runs);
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
