package dev.ddmin.core.culprit;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static dev.ddmin.core.Outcome.UNRESOLVED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.culprit.RevertTrial.Verdict;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RevertTrialTest {
  @Test
  void onlyARevertThatFixesAndBreaksNothingIsSafe() {
    assertThat(verdict(0.999, PASS, PASS)).isEqualTo(Verdict.SAFE);
    assertThat(verdict(0.999, FAIL, PASS)).isEqualTo(Verdict.UNSAFE);
    assertThat(verdict(0.999, PASS, FAIL)).isEqualTo(Verdict.UNSAFE);
  }

  @Test
  void aDoubtMakesItUncertain() {
    assertThat(verdict(0.999, UNRESOLVED, PASS)).isEqualTo(Verdict.UNCERTAIN);
    assertThat(verdict(0.999, PASS, UNRESOLVED)).isEqualTo(Verdict.UNCERTAIN);
    assertThat(verdict(0.9, PASS, PASS)).isEqualTo(Verdict.UNCERTAIN);
  }

  @Test
  void testsThatBlameOneCommitAddUp() {
    assertThat(RevertTrial.confidence(List.of(blame(0.9), blame(0.95))))
        .isCloseTo(0.995, within(1e-9));
  }

  private static Verdict verdict(double confidence, Outcome own, Outcome other) {
    RevertTrial trial = new RevertTrial(Map.of(0, blame(confidence)), Map.of(1, List.of(PASS)));
    SuiteWorld.play(
        trial, run -> run.commit() == RevertTrial.BAD_END ? PASS : run.test() == 0 ? own : other);
    return trial.verdict();
  }

  private static Finding blame(double confidence) {
    return new Finding(Finding.Kind.CULPRIT, List.of(1), confidence, List.of(), 0, 1, 8, 8);
  }
}
