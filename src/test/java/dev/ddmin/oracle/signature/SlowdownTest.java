package dev.ddmin.oracle.signature;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static dev.ddmin.core.Outcome.UNRESOLVED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.core.Outcome;
import dev.ddmin.input.Bytes;
import dev.ddmin.oracle.Invocation;
import dev.ddmin.oracle.signature.Learner.Phase;
import dev.ddmin.process.Execution;
import dev.ddmin.process.Exit;
import dev.ddmin.process.Output;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

/** Times are made up, and in milliseconds. */
class SlowdownTest {
  private Slowdown slowdown = new Slowdown(Invocation.snippet("true"), OptionalDouble.empty());
  private int candidates;

  @Test
  void halfTheOriginalsFactorFailsAndASearchKeepsClearOfIt() throws Exception {
    learn(1000, 100, 1040, 104);
    assertThat(slowdown.description().orElseThrow()).contains("5.00 times");
    assertThat(judge(510, 100)).isEqualTo(FAIL);
    slowdown.enter(Phase.SEARCH);
    assertThat(judge(700, 100)).isEqualTo(FAIL);
    assertThat(judge(510, 100)).isEqualTo(UNRESOLVED);
    assertThat(judge(450, 100)).isEqualTo(UNRESOLVED);
    assertThat(judge(300, 100)).isEqualTo(PASS);
  }

  @Test
  void noiseAtTheEdgeOfTheMarginIsNoFlakiness() throws Exception {
    learn(1000, 100, 1040, 104);
    slowdown.enter(Phase.SEARCH);
    assertThat(judgeAgain(700, 600, 520)).containsOnly(FAIL);
    assertThat(judgeAgain(600, 700)).containsOnly(UNRESOLVED);
    assertThat(judgeAgain(700, 450)).containsExactly(FAIL, PASS);
    assertThat(judgeAgain(300, 700)).containsExactly(PASS, FAIL);
  }

  @Test
  void aGivenFactorHoldsAndLeavesRoomForAPassingSideNearIt() throws Exception {
    slowdown = new Slowdown(Invocation.snippet("true"), OptionalDouble.of(2));
    assertThat(judge(190, 100)).isEqualTo(PASS);
    learn(240, 100, 240, 100, 241, 101, 240, 100);
    assertThat(judge(180, 100)).isEqualTo(PASS);
    slowdown.enter(Phase.SEARCH);
    assertThat(judge(182, 100)).isEqualTo(PASS);
    assertThat(judge(235, 100)).isEqualTo(FAIL);
  }

  @Test
  void aSmallFactorIsNotHalvedAway() throws Exception {
    learn(1400, 1000, 1410, 1010, 1400, 1020, 1420, 1000);
    assertThat(judge(1100, 1000)).isEqualTo(PASS);
    assertThat(judge(1250, 1000)).isEqualTo(FAIL);
  }

  @Test
  void theTimeToStartAProcessIsNoSlowdown() throws Exception {
    assertThat(judge(18, 1)).isEqualTo(PASS);
    learn(400, 1, 400, 3);
    assertThat(judge(300, 4)).isEqualTo(FAIL);
  }

  @Test
  void anOriginalThatIsSlowerOnlyByNoiseDoesNotFail() throws Exception {
    judge(1300, 1000);
    slowdown.enter(Phase.REPEATS);
    judge(1200, 1150);
    assertThat(slowdown.objection().orElseThrow()).contains("1.20 times", "vary by 15%");
  }

  @Test
  void aSideThatEndsOtherwiseThanOnTheOriginalIsUnresolved() throws Exception {
    assertThat(judge(run(Exit.status(1), 900), run(Exit.status(1), 100))).isEqualTo(FAIL);
    assertThat(judge(900, 100)).isEqualTo(FAIL);
    assertThat(judge(run(Exit.SUCCESS, 900), run(Exit.status(1), 1))).isEqualTo(UNRESOLVED);
    assertThat(judge(run(Exit.status(2), 900), run(Exit.status(2), 1))).isEqualTo(UNRESOLVED);
    assertThat(judge(run(Exit.TIMED_OUT, 0), run(Exit.SUCCESS, 1))).isEqualTo(UNRESOLVED);
  }

  /** The original's runs, of which it must want just these. */
  private void learn(int... times) throws Exception {
    for (int i = 0; i < times.length; i += 2) {
      assertThat(slowdown.wantsRepeat()).isEqualTo(i > 0);
      assertThat(judge(times[i], times[i + 1])).isEqualTo(FAIL);
      slowdown.enter(Phase.REPEATS);
    }
    assertThat(slowdown.wantsRepeat()).isFalse();
    assertThat(slowdown.objection()).isEmpty();
    slowdown.enter(Phase.CHECKS);
  }

  private Outcome judge(int own, int other) throws Exception {
    return judge(run(Exit.SUCCESS, own), run(Exit.SUCCESS, other));
  }

  private Outcome judge(Execution own, Execution other) throws Exception {
    return slowdown.judge(Bytes.utf8("#" + candidates++), own, reference -> other);
  }

  /** Runs of one candidate, against a reference of 100. */
  private List<Outcome> judgeAgain(int... times) throws Exception {
    Bytes candidate = Bytes.utf8("#" + candidates++);
    List<Outcome> outcomes = new ArrayList<>();
    for (int time : times) {
      outcomes.add(
          slowdown.judge(candidate, run(Exit.SUCCESS, time), reference -> run(Exit.SUCCESS, 100)));
    }
    return outcomes;
  }

  private static Execution run(Exit exit, int millis) {
    return new Execution(
        exit, new Output(), new Output(), Duration.ZERO, Duration.ofMillis(millis));
  }
}
