package dev.ddmin.core.culprit;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static dev.ddmin.core.Outcome.UNRESOLVED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.culprit.SuiteWorld.Behaviour;
import dev.ddmin.core.culprit.TestFinding.Verdict;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class SuiteBisectionTest {
  @Test
  void aRedNightGetsEveryVerdictRightInFewBuilds() {
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 3; i++) {
      SuiteWorld world = SuiteSimulation.nightly(random.split());

      assertThat(world.isExplainedBy(world.search(test -> Expectation.NONE))).isTrue();
      assertThat(world.builds).isLessThanOrEqualTo(45);
    }
  }

  @Property(tries = 30, seed = "1")
  void noPriorChangesTheAnswerOfSteadyTests(
      @ForAll @Size(min = 1, max = 6) List<@IntRange(min = 1, max = 40) Integer> culprits,
      @ForAll @IntRange(min = 1, max = 40) int suspect) {
    SuiteWorld world = world(40, culprits.stream().map(Behaviour::brokenBy).toList());
    Expectation sure = new Expectation(c -> c == suspect ? 1e12 : 1, OptionalDouble.of(0.5));

    assertThat(world.isExplainedBy(world.search(test -> sure))).isTrue();
  }

  @Test
  void aRightPriorAndAnotherTestsCulpritEachLeadStraightToTheCommit() {
    SuiteWorld foreseen = world(1000, List.of(Behaviour.brokenBy(617)));
    SuiteWorld few = world(1000, Collections.nCopies(4, Behaviour.brokenBy(617)));
    SuiteWorld many = world(1000, Collections.nCopies(12, Behaviour.brokenBy(617)));

    foreseen.search(SuiteSimulation.prior(foreseen, true));
    few.search(test -> Expectation.NONE);
    many.search(test -> Expectation.NONE);

    assertThat(foreseen.builds).isLessThan(few.builds / 2);
    assertThat(many.builds).isEqualTo(few.builds);
  }

  @Test
  void theFirstTestsHaveTheirCulpritBeforeTheLastHaveRun() {
    SuiteWorld world = world(100, Collections.nCopies(30, Behaviour.brokenBy(42)));
    SuiteBisection bisection = world.bisection(test -> Expectation.NONE);

    while (world.runs < 100) {
      bisection.next().forEach(run -> bisection.record(run, world.run(run)));
    }

    assertThat(bisection.finding(0).culprit()).contains(42);
    assertThat(bisection.finding(29).verdict()).isEqualTo(Verdict.NOT_RUN);
  }

  @Test
  void aTestThatIsNewIsBrokenOnlyIfItHasPassed() {
    assertThat(alone(c -> c < 30 ? UNRESOLVED : c < 33 ? PASS : FAIL).culprit()).contains(33);
    assertThat(alone(c -> c < 30 ? UNRESOLVED : FAIL).verdict()).isEqualTo(Verdict.UNRESOLVED);
  }

  @Test
  void whatCannotBeTestedIsUnresolved() {
    TestFinding hidden = alone(c -> c < 30 ? PASS : c < 32 ? UNRESOLVED : FAIL);

    assertThat(hidden.verdict()).isEqualTo(Verdict.UNRESOLVED);
    assertThat(hidden.finding().orElseThrow().blamed()).containsExactly(30, 31, 32);
    assertThat(alone(c -> UNRESOLVED).runs()).hasSize(3);
  }

  @Test
  void aFailureThatNeverComesBackIsFlakyAndOneThatNeverLeavesIsNot() {
    AtomicInteger runs = new AtomicInteger();
    TestFinding once = alone(c -> runs.getAndIncrement() == 0 ? FAIL : PASS);
    runs.set(0);
    TestFinding outage = alone(c -> runs.getAndIncrement() > 3 || c > 50 ? FAIL : PASS);

    assertThat(once.verdict()).isEqualTo(Verdict.FLAKY);
    assertThat(once.runs()).hasSizeLessThan(80);
    assertThat(outage.culprit()).isEmpty();
  }

  @Test
  void rightRevertsAreSafeAndWrongOnesAreNot() {
    SuiteSimulation.Reverts reverts = SuiteSimulation.reverts(20);

    assertThat(reverts.wrong()).isPositive();
    assertThat(reverts.wrongAndSafe()).isZero();
    assertThat(reverts.rightAndSafe()).isPositive().isEqualTo(reverts.right());
  }

  private static SuiteWorld world(int commits, List<Behaviour> tests) {
    return new SuiteWorld(commits, tests, new SplittableRandom(1));
  }

  @Test
  void aNewTestIsNotTakenToPassWhereNothingBuilds() {
    SuiteBisection bisection =
        world(100, List.of(Behaviour.PASSING))
            .bisection(any -> Expectation.NONE, run -> run.commit() < 10);

    SuiteWorld.play(
        bisection,
        run -> {
          int commit = run.commit();
          return commit < 10 || (commit > 30 && commit < 90)
              ? Outcome.UNRESOLVED
              : commit < 20 ? Outcome.PASS : Outcome.FAIL;
        });

    assertThat(bisection.finding(0).culprit()).contains(20);
  }

  private static TestFinding alone(IntFunction<Outcome> test) {
    SuiteBisection bisection =
        world(100, List.of(Behaviour.PASSING)).bisection(any -> Expectation.NONE);
    SuiteWorld.play(bisection, run -> test.apply(run.commit()));
    return bisection.finding(0);
  }
}
