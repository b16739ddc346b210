package dev.ddmin.core.search;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static dev.ddmin.core.Outcome.UNRESOLVED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.core.Difference;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class DdTest {
  @Test
  void isolatesTheOpeningBracketOfTheSelectTag() {
    Set<String> tested = new HashSet<>();
    Difference<List<String>> pair =
        Dd.isolate(List.of(DdminTest.SELECT.split("")))
            .run(
                c -> {
                  tested.add(String.join("", c));
                  return String.join("", c).matches("<SELECT.*>.*") ? FAIL : PASS;
                });
    assertThat(String.join("", pair.failing())).isEqualTo("<" + String.join("", pair.passing()));
    assertThat(tested).hasSize(9);
  }

  @Property(seed = "1", tries = 500)
  void pairIsOneMinimal(@ForAll @IntRange(min = 1, max = 24) int n, @ForAll long seed) {
    RandomOracle oracle = new RandomOracle(n, seed);
    Difference<List<Integer>> pair = Dd.isolate(IntStream.range(0, n).boxed().toList()).run(oracle);
    assertThat(oracle.test(pair.passing())).isEqualTo(PASS);
    assertThat(oracle.test(pair.failing())).isEqualTo(FAIL);
    assertThat(pair.failing().containsAll(pair.passing())).isTrue();
    List<Integer> between =
        pair.failing().stream().filter(d -> !pair.passing().contains(d)).toList();
    for (Integer delta : between.size() > 1 ? between : List.<Integer>of()) {
      List<Integer> more =
          Stream.concat(pair.passing().stream(), Stream.of(delta)).sorted().toList();
      List<Integer> less = pair.failing().stream().filter(d -> !d.equals(delta)).toList();
      assertThat(List.of(oracle.test(more), oracle.test(less))).containsOnly(UNRESOLVED);
    }
  }
}
