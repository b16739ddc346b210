package dev.ddmin.reduce.search;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.reduce.edit.Passes;
import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Pass;
import dev.ddmin.reduce.move.Pass.Trait;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.reduce.search.RejectedEdits.Loss;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What has been found since a text was parsed. It is all in terms of that text, so that a gain
 * costs no new parse, and a step takes no time in proportion to the steps before it.
 *
 * @param edit all the moves that kept the failure
 * @param worth what those are worth together
 */
record Draft(State start, Edit edit, double worth, SuccessRates odds, @Nullable Note notes) {
  /** A move that lost the failure or was found doubtful, and the notes before it. */
  record Note(Key key, @Nullable Loss loss, @Nullable Doubt doubt, @Nullable Note before) {}

  Draft(State start) {
    this(start, Edit.NONE, 0, start.odds(), null);
  }

  Source source() {
    return start.source();
  }

  /** Whether so much has changed that a new look at the text is worth its time. */
  boolean isOutdated() {
    double size = source().size();
    return !edit.isEmpty() && worth >= size * Math.min(0.5, Math.sqrt(size) / 1000);
  }

  /** The text with this further edit. */
  Bytes candidate(Edit further) {
    Bytes edited = edit.and(further).apply(start.text());
    Edit repair = Passes.repair(source(), edited);
    return repair.isEmpty() ? edited : repair.apply(edited);
  }

  Draft gaining(Edit further, double more) {
    return new Draft(start, edit.and(further), worth + more, odds, notes);
  }

  Draft counting(SuccessRates.Kind kind, int wins, int losses) {
    return new Draft(start, edit, worth, odds.after(kind, wins, losses), notes);
  }

  Draft losing(Pass pass, Move move) {
    Loss loss = new Loss(source().size(), 1, pass.has(Trait.COLLECTS), move.essential());
    return new Draft(start, edit, worth, odds, new Note(move.key(), loss, null, notes));
  }

  Draft doubting(Move move, Doubt doubt) {
    return new Draft(start, edit, worth, odds, new Note(move.key(), null, doubt, notes));
  }

  /** The text as it is now, with all that was learned. */
  State state() {
    Map<Key, Loss> losses = new HashMap<>();
    Map<Key, Doubt> doubts = new HashMap<>();
    for (Note note = notes; note != null; note = note.before) {
      if (note.loss != null) {
        losses.put(note.key, note.loss);
      } else if (note.doubt != null) {
        doubts.put(note.key, note.doubt);
      }
    }
    State state = start.knowing(start.memory().with(losses, doubts), odds).after(edit);
    return edit.isEmpty() ? state : state.after(Passes.repair(source(), state.text()));
  }
}
