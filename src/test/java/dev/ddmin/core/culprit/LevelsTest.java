package dev.ddmin.core.culprit;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.core.culprit.MetricSimulation.Score;
import java.util.List;
import org.junit.jupiter.api.Test;

class LevelsTest {
  @Test
  void aSteadyMetricSettlesInThreeReadingsHoweverSmallItsStep() {
    Levels two = Levels.UNMEASURED.plus(1e9, 1e9 + 1).plus(1e9, 1e9 + 1);
    Levels three = two.plus(1e9, 1e9 + 1);

    assertThat(two.areSettled()).isFalse();
    assertThat(three.differ()).isTrue();
    assertThat(List.of(three.judge(1e9), three.judge(1e9 + 1))).containsExactly(PASS, FAIL);
  }

  @Test
  void equalEndsSettleAndDoNotDiffer() {
    Levels levels = new Levels(List.of(0.1, 0.1, 0.1), List.of(0.1, 0.1, 0.1));

    assertThat(levels.areSettled()).isTrue();
    assertThat(levels.differ()).isFalse();
    assertThat(levels.noise()).isZero();
  }

  @Test
  void aStepDownIsFollowedAndAnOutlierMovesNoLevel() {
    Levels levels =
        new Levels(
            List.of(900.0, 99.0, 101.0, 100.0, 99.0, 100.0),
            List.of(80.0, 81.0, 79.0, 80.0, 80.0, 80.0));

    assertThat(levels.good()).isEqualTo(100);
    assertThat(levels.differ()).isTrue();
    assertThat(List.of(levels.judge(91), levels.judge(89))).containsExactly(PASS, FAIL);
  }

  @Test
  void aNoisyStepIsFoundInFewRunsAndNoiseAloneBlamesNobody() {
    Score step = MetricSimulation.score(MetricSimulation.USUAL, 100, 1);

    assertThat(step.right()).isGreaterThanOrEqualTo(99);
    assertThat(step.meanRuns()).isLessThan(40);
    assertThat(MetricSimulation.score(MetricSimulation.FLAT, 100, 1).wrongCommit()).isZero();
  }
}
