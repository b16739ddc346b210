package dev.ddmin.reduce.search;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.input.Edit.Replacement;
import dev.ddmin.input.Sorted;
import dev.ddmin.input.Span;
import dev.ddmin.input.Unit;
import dev.ddmin.reduce.move.Key;
import java.util.List;
import java.util.Optional;

/** Where an edit moves each range to. */
final class Shift {
  private final List<Replacement> replacements;
  private final Bytes edited;
  private final int[] gainBefore;

  Shift(Edit edit, Bytes edited) {
    this.replacements = edit.replacements();
    this.edited = edited;
    this.gainBefore = new int[replacements.size() + 1];
    for (int i = 0; i < replacements.size(); i++) {
      Replacement r = replacements.get(i);
      gainBefore[i + 1] = gainBefore[i] + r.end() - r.start() - r.text().length();
    }
  }

  /** Empty if the move is no longer the same. */
  Optional<Key> apply(Key key) {
    Optional<Span> place = apply(key.place());
    if (key.place().equals(key.other())) {
      return place.map(to -> new Key(key.action(), to, to));
    }
    // What could not be hoisted may fit once it begins otherwise: it is another kind of thing.
    return replaces(key.other().start())
        ? Optional.empty()
        : place.flatMap(to -> apply(key.other()).map(other -> new Key(key.action(), to, other)));
  }

  /** Empty if nothing of the range is left. */
  private Optional<Span> apply(Span span) {
    int start = move(span.start(), true);
    int end = move(span.end(), false);
    while (start < end && Unit.isBlank(edited.at(start))) {
      start++;
    }
    while (start < end && Unit.isBlank(edited.at(end - 1))) {
      end--;
    }
    return start < end ? Optional.of(new Span(start, end)) : Optional.empty();
  }

  private boolean replaces(int offset) {
    int next = firstEndingAfter(offset);
    return next < replacements.size() && replacements.get(next).start() <= offset;
  }

  private int firstEndingAfter(int offset) {
    return Sorted.firstFrom(replacements, Replacement::end, offset + 1);
  }

  // An offset inside a replacement leaves it: a start to the right, an end to the left.
  private int move(int offset, boolean isStart) {
    int next = firstEndingAfter(offset);
    if (next < replacements.size() && replacements.get(next).start() < offset) {
      return isStart
          ? replacements.get(next).end() - gainBefore[next + 1]
          : replacements.get(next).start() - gainBefore[next];
    }
    return offset - gainBefore[next];
  }
}
