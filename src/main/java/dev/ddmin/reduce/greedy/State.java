package dev.ddmin.reduce.greedy;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Source;
import java.util.Collection;
import java.util.List;

/** Where a reduction stands: the best text so far, and what the runs up to it have taught. */
public record State(Source source, Memory memory, Odds odds) {
  public State(Source source) {
    this(source, Memory.EMPTY, Odds.NONE);
  }

  /** After an edit that kept the failure, and others that lost it. */
  State after(Edit made, Collection<Key> lost) {
    Memory more = memory.with(lost);
    if (made.isEmpty()) {
      return new State(source, more, odds);
    }
    Bytes edited = made.apply(source.text());
    Memory moved = more.after(made, edited);
    return new State(source.with(edited, moved.neededStatements()), moved, odds);
  }

  /** With nothing learned: what held for a longer text may not hold for this one. */
  State afresh() {
    return new State(source.with(source.text(), List.of()));
  }

  State counting(Odds.Kind kind, boolean won) {
    return new State(source, memory, odds.after(kind, won));
  }
}
