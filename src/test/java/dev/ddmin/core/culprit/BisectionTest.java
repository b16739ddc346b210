package dev.ddmin.core.culprit;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static dev.ddmin.core.Outcome.UNRESOLVED;
import static dev.ddmin.core.culprit.BisectionSimulation.line;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.ddmin.core.Oracle;
import dev.ddmin.core.Outcome;
import dev.ddmin.core.culprit.Bisection.Probe;
import dev.ddmin.core.culprit.Finding.Kind;
import dev.ddmin.core.culprit.Finding.Suspect;
import dev.ddmin.core.search.Observation;
import dev.ddmin.core.search.Search;
import dev.ddmin.core.search.Search.Ask;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BisectionTest {
  private final List<Probe> asked = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({"1, 1", "2, 1", "2, 2", "1000, 1", "1000, 337", "1000, 1000", "100000, 1"})
  void findsTheCulpritOfASteadyFailure(int commits, int culprit) {
    Finding finding = find(line(commits), brokenFrom(culprit));

    assertThat(finding.kind()).isEqualTo(Kind.CULPRIT);
    assertThat(finding.blamed()).containsExactly(culprit);
    assertThat(finding.confidence()).isBetween(0.999, 1.0);
    assertThat(List.of(finding.goodFailRate(), finding.badFailRate())).containsExactly(0.0, 1.0);
    assertThat(asked).doesNotHaveDuplicates().hasSizeLessThan(35);
  }

  @Test
  void beginsWithTheEndsAndClosesWithParentCulpritAndGoodEnd() {
    find(line(100), brokenFrom(40));

    assertThat(asked).extracting(Probe::commit).startsWith(100, 0).endsWith(39, 40, 0);
  }

  @Test
  void blamesAMergeOfTwoGoodBranchesOnceBothPassed() {
    List<List<Integer>> diamond =
        List.of(List.of(), List.of(0), List.of(0), List.of(1, 2), List.of(3));

    assertThat(find(diamond, brokenFrom(3)).blamed()).containsExactly(3);
    assertThat(asked).extracting(Probe::commit).endsWith(1, 2, 3, 0);
  }

  @Test
  void reportsTheRatesAndTheRunnersUp() {
    Oracle<Probe> flaky = probe -> probe.serial() % 3 == 0 ? FAIL : brokenFrom(40).test(probe);
    Finding finding = find(line(100), flaky);

    assertThat(finding.blamed()).containsExactly(40);
    assertThat(finding.goodFailRate()).isPositive().isEqualTo(failRateBefore(40, flaky));
    assertThat(finding.badFailRate()).isEqualTo(1);
    assertThat(finding.runnersUp()).extracting(Suspect::commit).hasSize(5).doesNotContain(40);
    assertThat(finding.runnersUp())
        .isSortedAccordingTo(Comparator.comparingDouble(Suspect::probability).reversed())
        .allMatch(suspect -> suspect.probability() <= 1 - finding.confidence());
  }

  @ParameterizedTest
  @CsvSource({
    "PASS, PASS, NEVER_FAILS",
    "FAIL, FAIL, ALWAYS_FAILS",
    "FAIL, PASS, REVERSED",
    "UNRESOLVED, FAIL, GOOD_UNRESOLVED",
    "PASS, UNRESOLVED, BAD_UNRESOLVED"
  })
  void saysWhatIsWrongWithTheEnds(Outcome early, Outcome late, Kind kind) {
    Finding finding = find(line(100), probe -> probe.commit() < 30 ? early : late);

    assertThat(finding.kind()).isEqualTo(kind);
    assertThat(finding.blamed()).isEmpty();
    assertThat(asked).hasSizeLessThan(120);
  }

  @Test
  void givesTheRatesOfEndsThatAreReversed() {
    Finding finding = find(line(100), probe -> probe.commit() < 30 ? FAIL : PASS);

    assertThat(List.of(finding.goodFailRate(), finding.badFailRate())).containsExactly(1.0, 0.0);
  }

  @Test
  void givesUpOnOutcomesThatNeverSettle() {
    Bisection bisection = Bisection.of(line(2), 0.999, OptionalDouble.empty(), 1);
    List<Run> runs = new ArrayList<>();
    ToDoubleFunction<Run> certainty =
        next -> {
          List<Run> then = Stream.concat(runs.stream(), Stream.of(next)).toList();
          return Arrays.stream(bisection.probabilities(then)).max().orElseThrow();
        };
    Oracle<Probe> contrary =
        probe -> {
          Run run =
              Stream.of(FAIL, PASS)
                  .map(outcome -> new Run(probe.commit(), outcome))
                  .min(Comparator.comparingDouble(certainty))
                  .orElseThrow();
          runs.add(run);
          return run.outcome();
        };
    Finding finding = bisection.search(List.of()).run(contrary);

    assertThat(finding.kind()).isEqualTo(Kind.INCONCLUSIVE);
    assertThat(finding.blamed()).isEmpty();
    assertThat(finding.runnersUp()).extracting(Suspect::commit).containsOnly(1, 2);
    assertThat(runs).hasSize(2000);
  }

  @Test
  void tellsTheProbabilitiesOnTheWay() {
    Bisection bisection = Bisection.of(line(100), 0.999, OptionalDouble.empty(), 1);
    Finding finding = find(line(100), brokenFrom(40));
    List<Run> runs = asked.stream().map(p -> new Run(p.commit(), brokenFrom(40).test(p))).toList();

    for (int count = 0; count <= runs.size(); count++) {
      double[] chances = bisection.probabilities(runs.subList(0, count));
      assertThat(chances).hasSize(101);
      assertThat(Arrays.stream(chances).sum()).isCloseTo(1, within(1e-9));
    }
    assertThat(bisection.probabilities(runs)[40]).isEqualTo(finding.confidence());
    assertThat(bisection.probabilities(Collections.nCopies(200, new Run(100, PASS)))[0])
        .isGreaterThan(0.99);
  }

  @Test
  void callsAFailureThatIgnoresTheCommitAFlake() {
    Oracle<Probe> coin = probe -> new SplittableRandom(probe.serial()).nextBoolean() ? FAIL : PASS;
    Finding finding = find(line(100), coin);

    assertThat(finding.kind()).isEqualTo(Kind.FLAKE);
    assertThat(finding.goodFailRate()).isEqualTo(failRateBefore(101, coin));
  }

  @ParameterizedTest
  @CsvSource({"5, FAIL", "10, FAIL", "16, FAIL", "5, PASS", "10, PASS", "15, PASS"})
  void blamesTheEnvironmentWhenAllRunsTurnAlike(int from, Outcome outcome) {
    Finding finding =
        find(line(1000), probe -> probe.serial() >= from ? outcome : brokenFrom(337).test(probe));

    assertThat(finding.kind()).isEqualTo(Kind.ENVIRONMENT);
    assertThat(finding.blamed()).isEmpty();
  }

  @Test
  void stepsAroundALongRowOfUnresolvedCommits() {
    Finding finding = find(line(1000), unresolved(300, 700, brokenFrom(720)));

    assertThat(finding.blamed()).containsExactly(720);
    assertThat(asked).hasSizeLessThan(40);
  }

  @ParameterizedTest
  @ValueSource(ints = {40, 43, 46})
  void givesTheRangeInWhichTheCulpritHides(int culprit) {
    Finding finding = find(line(100), unresolved(40, 45, brokenFrom(culprit)));

    assertThat(finding.kind()).isEqualTo(Kind.RANGE);
    assertThat(finding.blamed()).containsExactly(40, 41, 42, 43, 44, 45, 46);
    assertThat(asked).extracting(Probe::commit).containsOnlyOnce(40, 45).endsWith(39, 46, 0);
  }

  @Test
  void givesAnEndThatIsUnresolvedOnceAnotherRun() {
    Finding finding =
        find(line(100), probe -> probe.serial() < 2 ? UNRESOLVED : brokenFrom(40).test(probe));

    assertThat(finding.blamed()).containsExactly(40);
  }

  @Test
  void blamesNoCommitThatPassesWhenVerified() {
    Search<Probe, Finding> state =
        Bisection.of(line(1), 0.999, OptionalDouble.empty(), 1).search(List.of());
    // The bad end fails, except when that would confirm it.
    while (state instanceof Ask<Probe, Finding> ask) {
      boolean fails = ask.candidate().commit() == 1 && !ask.step().equals("verify");
      state = after(state, fails ? FAIL : PASS);
    }

    assertThat(state.run(probe -> PASS).kind()).isEqualTo(Kind.ENVIRONMENT);
  }

  @Test
  void asksEachWorkerAtItsShareWhateverTheOthersFind() {
    Search<Probe, Finding> ends =
        Bisection.of(line(1000), 0.999, OptionalDouble.empty(), 3).search(List.of());
    for (Outcome outcome : Outcome.values()) {
      Search<Probe, Finding> state = after(after(ends, FAIL), PASS);
      for (int quarter : List.of(250, 500, 750)) {
        assertThat(((Ask<Probe, Finding>) state).candidate().commit())
            .isCloseTo(quarter, within(5));
        state = after(state, outcome);
      }
    }
  }

  @Test
  void refusesWhatIsNoHistory() {
    List<List<List<Integer>>> histories =
        List.of(
            line(0),
            List.of(List.of(), List.of(1)),
            List.of(List.of(), List.of(-1)),
            List.of(List.of(), List.of(0), List.of(0)));
    for (List<List<Integer>> parents : histories) {
      assertThatIllegalArgumentException().isThrownBy(() -> find(parents, brokenFrom(1)));
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 0, 1", "0, 0, 1", "NaN, 0, 1", "0.9, 1, 1", "0.9, -0.1, 1", "0.9, 0, 0"})
  void refusesSettingsOutOfRange(double confidence, double flakeRate, int workers) {
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                Bisection.of(line(9), confidence, OptionalDouble.of(flakeRate), workers)
                    .search(List.of()));
  }

  private Finding find(List<List<Integer>> parents, Oracle<Probe> oracle) {
    return Bisection.of(parents, 0.999, OptionalDouble.empty(), 1)
        .search(List.of())
        .run(
            probe -> {
              asked.add(probe);
              return oracle.test(probe);
            });
  }

  private double failRateBefore(int commit, Oracle<Probe> oracle) {
    List<Outcome> outcomes =
        asked.stream().filter(probe -> probe.commit() < commit).map(oracle::test).toList();
    return (double) Collections.frequency(outcomes, FAIL) / outcomes.size();
  }

  private static Search<Probe, Finding> after(Search<Probe, Finding> state, Outcome outcome) {
    return ((Ask<Probe, Finding>) state).next().apply(new Observation(outcome));
  }

  private static Oracle<Probe> brokenFrom(int culprit) {
    return probe -> probe.commit() >= culprit ? FAIL : PASS;
  }

  private static Oracle<Probe> unresolved(int first, int last, Oracle<Probe> rest) {
    return probe ->
        probe.commit() >= first && probe.commit() <= last ? UNRESOLVED : rest.test(probe);
  }
}
