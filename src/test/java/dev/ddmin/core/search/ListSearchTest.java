package dev.ddmin.core.search;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ListSearchTest {
  private int runs;

  @Test
  void findsThreeOfFiveHundredInAboutThirtyRuns() {
    assertThat(search(new ListSearch(500, 0.5), Set.of(40, 222, 431)).kept().stream())
        .containsExactly(40, 222, 431);
    assertThat(runs).isLessThanOrEqualTo(30);
  }

  @Test
  void keepsWhatANeededElementDependsOnWithoutAsking() {
    UnaryOperator<BitSet> closure =
        kept -> {
          BitSet closed = (BitSet) kept.clone();
          if (kept.get(431)) {
            closed.set(40);
            closed.set(222);
          }
          return closed;
        };
    ListSearch.Result result = search(new ListSearch(500, closure, 0.5, 500), Set.of(40, 222, 431));
    assertThat(result.kept().stream()).containsExactly(40, 222, 431);
    assertThat(result.needed().stream()).containsExactly(431);
    assertThat(runs).isLessThanOrEqualTo(11);
  }

  @Test
  void stepsThroughAListThatNeedsEverything() {
    search(new ListSearch(200, 0.5), Set.copyOf(IntStream.range(0, 200).boxed().toList()));
    assertThat(runs).isLessThanOrEqualTo(220);
  }

  @Test
  void leavesTheRestUndecidedAtItsLimit() {
    ListSearch.Result result =
        search(new ListSearch(10, UnaryOperator.identity(), 0.5, 1), Set.of(1, 6));
    assertThat(result.kept().stream()).containsExactly(0, 1, 2, 3, 4, 5, 6);
    assertThat(result.needed().stream()).containsExactly(6);
  }

  @Property(seed = "1", tries = 500)
  void resultFailsAndIsOneMinimalIfNothingWent(
      @ForAll @IntRange(min = 1, max = 12) int n, @ForAll long seed) {
    RandomOracle oracle = new RandomOracle(n, seed);
    List<Integer> kept =
        new ListSearch(n, 0.5)
                .minimize(new BitSet())
                .asking(set -> set.stream().boxed().toList())
                .run(oracle)
                .kept()
                .stream()
                .boxed()
                .toList();
    for (Integer gone : kept.size() == n ? kept : List.<Integer>of()) {
      assertThat(oracle.tested).contains(kept.stream().filter(i -> !i.equals(gone)).toList());
    }
    assertThat(oracle.test(kept)).isEqualTo(FAIL);
  }

  private ListSearch.Result search(ListSearch search, Set<Integer> needed) {
    return search
        .minimize(new BitSet())
        .run(
            kept -> {
              runs++;
              return needed.stream().allMatch(kept::get) ? FAIL : PASS;
            });
  }
}
