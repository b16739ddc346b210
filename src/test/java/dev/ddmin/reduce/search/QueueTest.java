package dev.ddmin.reduce.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.input.Edit;
import dev.ddmin.reduce.edit.Passes;
import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** How the odds are learned, and what batches they lead to. */
class QueueTest {
  private static final SuccessRates.Kind KIND = new SuccessRates.Kind(0.6, List.of("list", "one"));
  private static final Queue LINES =
      new Queue(
          Passes.named("list"),
          KIND,
          false,
          Collections.nCopies(
              1000, new Offer(new Move("", Key.of("delete", 0, 1), Edit.NONE), Edit.NONE, 10, 0)));

  @Test
  void aBatchIsAboutAsLongAsTheGapBetweenLosses() {
    for (int gap : new int[] {1, 10, 100}) {
      SuccessRates rates = SuccessRates.NONE;
      for (int i = 0; i < 30; i++) {
        rates = rates.after(KIND, gap, 1);
      }
      assertThat(LINES.plan(0, rates, 1e9).count()).isBetween(gap * 2 / 3, gap * 3 / 2 + 1);
    }
  }

  @Test
  void aBatchSeldomTakesAllOfTheText() {
    SuccessRates hopeful = SuccessRates.NONE.after(KIND, 5000, 0);
    assertThat(LINES.plan(0, hopeful, 1e9).count()).isGreaterThan(900);
    assertThat(LINES.plan(0, hopeful, 10_000).count()).isBetween(300, 500);
  }

  @Test
  void whatOneKindTeachesReachesThoseThatShareAFeature() {
    SuccessRates rates = SuccessRates.NONE.after(KIND, 0, 10);
    double related = rates.of(new SuccessRates.Kind(0.6, List.of("list", "other"))).chance();
    double unrelated = rates.of(new SuccessRates.Kind(0.6, List.of("stub", "0"))).chance();
    assertThat(related).isStrictlyBetween(rates.of(KIND).chance(), unrelated - 0.1);
  }

  @Test
  void whatWasLearnedFadesAsTheTextShrinks() {
    SuccessRates rates = SuccessRates.NONE.after(KIND, 0, 10);
    assertThat(rates.shrunkTo(0.01).of(KIND).chance())
        .isStrictlyBetween(2 * rates.of(KIND).chance(), 0.6);
  }
}
