package dev.ddmin.core.search;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class DdminTest {
  static final String SELECT = "<SELECT NAME=\"priority\" MULTIPLE SIZE=7>";

  @Test
  void findsThreeOfEightChangesInThePapersSteps() {
    List<List<Integer>> steps = new ArrayList<>();
    List<Integer> result =
        Ddmin.minimize(List.of(1, 2, 3, 4, 5, 6, 7, 8))
            .run(
                c -> {
                  steps.add(c);
                  return c.containsAll(List.of(1, 7, 8)) ? FAIL : PASS;
                });
    assertThat(result).containsExactly(1, 7, 8);
    assertThat(steps).hasSize(27);
    assertThat(Set.copyOf(steps)).hasSize(17);
  }

  @Test
  void keepsEqualDeltasApart() {
    assertThat(minimize("2424", text -> text.contains("42"))).isEqualTo("42");
  }

  @Test
  void endsOneMinimalWhereFailureIsNotMonotone() {
    Predicate<String> fails =
        text -> text.replace("a", "").length() % 2 == 1 && text.replace("b", "").length() % 2 == 0;
    assertThat(minimize("babab", fails)).isIn("b", "aab", "aba", "baa", "bbb");
  }

  @Test
  void reducesTheSelectTag() {
    assertThat(minimize(SELECT, text -> text.matches("<SELECT.*>.*"))).isEqualTo("<SELECT>");
  }

  @Test
  void findsOneFatalDeltaInAMillionByHalving() {
    int[] tests = {0};
    List<Integer> result =
        Ddmin.minimize(IntStream.range(0, 1_000_000).boxed().toList())
            .run(
                c -> {
                  tests[0]++;
                  return c.contains(618_033) ? FAIL : PASS;
                });
    assertThat(result).containsExactly(618_033);
    assertThat(tests[0]).isLessThanOrEqualTo(40);
  }

  @Test
  void putsTheSmallerPartsFirst() {
    Partition<Integer> five = new Partition<>(List.of(1, 2, 3, 4, 5), 3);
    assertThat(IntStream.range(0, 3).mapToObj(five::part))
        .containsExactly(List.of(1), List.of(2, 3), List.of(4, 5));
  }

  @Property(seed = "1", tries = 500)
  void resultFailsAndIsOneMinimalWithinTheBound(
      @ForAll @IntRange(min = 1, max = 24) int n, @ForAll long seed) {
    RandomOracle oracle = new RandomOracle(n, seed);
    List<Integer> result = Ddmin.minimize(IntStream.range(0, n).boxed().toList()).run(oracle);
    assertThat(oracle.tested.size()).isLessThanOrEqualTo(n * n + 3 * n);
    assertThat(oracle.test(result)).isEqualTo(FAIL);
    for (Integer delta : result) {
      assertThat(oracle.test(result.stream().filter(d -> !d.equals(delta)).toList()))
          .isNotEqualTo(FAIL);
    }
  }

  private static String minimize(String input, Predicate<String> fails) {
    return String.join(
        "",
        Ddmin.minimize(List.of(input.split("")))
            .run(c -> fails.test(String.join("", c)) ? FAIL : PASS));
  }
}
