package dev.ddmin.reduce.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.search.RejectedEdits.Loss;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RejectedEditsTest {
  private static final Bytes TEXT = Bytes.utf8("one two three");
  private static final Key TWO = Key.of("delete", 4, 7);

  @Test
  void aLossFollowsItsPlaceThroughAnEdit() {
    assertThat(after(Edit.delete(0, 4)).losses()).containsOnlyKeys(Key.of("delete", 0, 3));
    assertThat(after(Edit.delete(7, 13)).losses()).containsOnlyKeys(TWO);
    assertThat(after(Edit.delete(5, 6)).losses()).containsOnlyKeys(Key.of("delete", 4, 6));
  }

  @Test
  void aLossGoesWithItsPlace() {
    assertThat(after(Edit.delete(3, 8)).losses()).isEmpty();
  }

  @Test
  void aRootStaysOneHoweverItLosesAgain() {
    RejectedEdits twice =
        RejectedEdits.EMPTY
            .with(Map.of(TWO, new Loss(90, 1, true, true)), Map.of())
            .with(Map.of(TWO, new Loss(40, 1, false, false)), Map.of());
    assertThat(twice.losses()).containsEntry(TWO, new Loss(40, 2, true, true));
    assertThat(twice.places(Loss::root).anyIn(4, 7)).isTrue();
    assertThat(twice.places(Loss::root).anyIn(5, 13)).isFalse();
  }

  @Test
  void brokenSyntaxIsRememberedButNotADanglingName() {
    Key three = Key.of("delete", 8, 13);
    Edit edit = Edit.delete(0, 4);
    RejectedEdits doubts =
        RejectedEdits.EMPTY.with(
            Map.of(), Map.of(TWO, Doubt.BREAKS_SYNTAX, three, Doubt.LEAVES_DANGLING_NAME));
    assertThat(doubts.after(edit, edit.apply(TEXT)).doubts())
        .isEqualTo(Map.of(Key.of("delete", 0, 3), Doubt.BREAKS_SYNTAX));
  }

  private static RejectedEdits after(Edit edit) {
    return RejectedEdits.EMPTY
        .with(Map.of(TWO, new Loss(11, 1, false, false)), Map.of())
        .after(edit, edit.apply(TEXT));
  }
}
