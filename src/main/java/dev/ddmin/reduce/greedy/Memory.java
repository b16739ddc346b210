package dev.ddmin.reduce.greedy;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.input.Edit.Replacement;
import dev.ddmin.input.Unit;
import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Key.Span;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The edits that lost the failure. A cache of contents forgets them as soon as anything else
 * changes; this follows them through every later edit.
 */
record Memory(Set<Key> lost) {
  static final Memory EMPTY = new Memory(Set.of());

  boolean has(Key key) {
    return lost.contains(key);
  }

  Memory with(Collection<Key> keys) {
    Set<Key> more = new HashSet<>(lost);
    more.addAll(keys);
    return new Memory(more);
  }

  /** The statements that could not be deleted. */
  List<Span> neededStatements() {
    return lost.stream().filter(key -> key.action().equals(Key.STATEMENT)).map(Key::place).toList();
  }

  /** The same memory for the text that an edit gave. */
  Memory after(Edit edit, Bytes edited) {
    Shift shift = new Shift(edit.replacements(), edited);
    Set<Key> moved = new HashSet<>();
    for (Key key : lost) {
      Optional<Span> place = shift.apply(key.place());
      Optional<Span> other = shift.apply(key.other());
      // What could not be hoisted may fit once it begins otherwise: it is another kind of thing.
      boolean renewed = !key.place().equals(key.other()) && shift.replaces(key.other().start());
      if (place.isPresent() && other.isPresent() && !renewed) {
        moved.add(new Key(key.action(), place.get(), other.get()));
      }
    }
    return new Memory(moved);
  }

  /** This memory up to an offset, and the other for the text that follows from there. */
  Memory joined(int offset, Memory rest) {
    Set<Key> both = new HashSet<>(lost);
    both.removeIf(key -> Math.max(key.place().end(), key.other().end()) > offset);
    for (Key key : rest.lost) {
      both.add(new Key(key.action(), key.place().plus(offset), key.other().plus(offset)));
    }
    return new Memory(both);
  }

  /** Where an edit moves each range to. */
  private static final class Shift {
    private final List<Replacement> replacements;
    private final Bytes edited;
    private final int[] ends;
    private final int[] gainBefore;

    Shift(List<Replacement> replacements, Bytes edited) {
      this.replacements = replacements;
      this.edited = edited;
      this.ends = replacements.stream().mapToInt(Replacement::end).toArray();
      this.gainBefore = new int[ends.length + 1];
      for (int i = 0; i < ends.length; i++) {
        Replacement r = replacements.get(i);
        gainBefore[i + 1] = gainBefore[i] + r.end() - r.start() - r.text().length();
      }
    }

    /** Empty if nothing of the range is left. */
    Optional<Span> apply(Span span) {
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

    boolean replaces(int offset) {
      int next = firstEndingAfter(offset);
      return next < ends.length && replacements.get(next).start() <= offset;
    }

    private int firstEndingAfter(int offset) {
      int found = Arrays.binarySearch(ends, offset);
      return found >= 0 ? found + 1 : -found - 1;
    }

    // An offset inside a replacement leaves it: a start to the right, an end to the left.
    private int move(int offset, boolean isStart) {
      int next = firstEndingAfter(offset);
      if (next < ends.length && replacements.get(next).start() < offset) {
        return isStart
            ? ends[next] - gainBefore[next + 1]
            : replacements.get(next).start() - gainBefore[next];
      }
      return offset - gainBefore[next];
    }
  }
}
