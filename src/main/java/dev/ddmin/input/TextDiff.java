package dev.ddmin.input;

import com.github.difflib.algorithm.Change;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** What differs between two strings of bytes, each split by a unit. */
public record TextDiff(Deltas before, Deltas after, List<Hunk> hunks) {
  /** The deltas from start to end are replaced by those of the other side from its start to end. */
  public record Hunk(int start, int end, int newStart, int newEnd) {
    /** The same, one delta at a time: the first old one becomes the first new one, and so on. */
    public List<Hunk> split() {
      return IntStream.range(0, Math.max(end - start, newEnd - newStart))
          .mapToObj(
              i ->
                  new Hunk(
                      Math.min(start + i, end),
                      Math.min(start + i + 1, end),
                      Math.min(newStart + i, newEnd),
                      Math.min(newStart + i + 1, newEnd)))
          .toList();
    }
  }

  /** Splits only the lines that differ, for the rest of a huge input would fill the memory. */
  public static TextDiff between(Bytes before, Bytes after, Encoding encoding, Unit unit) {
    // In UTF-16 a line feed's byte may be half of any character.
    int shorter = encoding == Encoding.UTF_8 ? Math.min(before.length(), after.length()) : 0;
    int head = 0;
    for (int i = 0; i < shorter && before.at(i) == after.at(i); i++) {
      head = before.at(i) == '\n' ? i + 1 : head;
    }
    int tail = 0;
    for (int i = 1;
        head + i <= shorter && before.at(before.length() - i) == after.at(after.length() - i);
        i++) {
      tail = before.at(before.length() - i) == '\n' ? i - 1 : tail;
    }
    return between(
        Deltas.split(before, encoding, unit, head, before.length() - tail),
        Deltas.split(after, encoding, unit, head, after.length() - tail));
  }

  public static TextDiff between(Deltas before, Deltas after) {
    int shorter = Math.min(before.size(), after.size());
    int head = 0;
    while (head < shorter && before.get(head).equals(after.get(head))) {
      head++;
    }
    int tail = 0;
    while (head + tail < shorter
        && before.get(before.size() - 1 - tail).equals(after.get(after.size() - 1 - tail))) {
      tail++;
    }
    Hunk middle = new Hunk(head, before.size() - tail, head, after.size() - tail);
    if (head + tail == shorter) {
      return new TextDiff(
          before, after, before.size() == after.size() ? List.of() : List.of(middle));
    }
    return new TextDiff(before, after, refine(middle, before, after));
  }

  /** The first side with some hunks, or parts of hunks, applied. They must be in order. */
  public Bytes apply(List<Hunk> chosen) {
    Bytes target = after.bytes();
    List<Edit.Replacement> replacements = new ArrayList<>();
    for (int i = 0; i < chosen.size(); i++) {
      Hunk first = chosen.get(i);
      Hunk last = first;
      while (i + 1 < chosen.size()
          && chosen.get(i + 1).start == last.end
          && chosen.get(i + 1).newStart == last.newEnd) {
        last = chosen.get(++i);
      }
      replacements.add(
          new Edit.Replacement(
              before.start(first.start),
              before.start(last.end),
              target.slice(after.start(first.newStart), after.start(last.newEnd))));
    }
    return new Edit(replacements).apply(before.bytes());
  }

  private static List<Hunk> refine(Hunk whole, Deltas before, Deltas after) {
    List<Bytes> old = IntStream.range(whole.start, whole.end).mapToObj(before::get).toList();
    List<Bytes> fresh = IntStream.range(whole.newStart, whole.newEnd).mapToObj(after::get).toList();
    // What the other side lacks altogether cannot be common, and leaving it out saves most time.
    int[] oldShared = shared(old, fresh);
    int[] freshShared = shared(fresh, old);
    BitSet oldKept = new BitSet();
    BitSet freshKept = new BitSet();
    IntStream.of(oldShared).forEach(oldKept::set);
    IntStream.of(freshShared).forEach(freshKept::set);
    for (Change change :
        new MyersDiffWithLinearSpace<Bytes>()
            .computeDiff(
                IntStream.of(oldShared).mapToObj(old::get).toList(),
                IntStream.of(freshShared).mapToObj(fresh::get).toList(),
                null)) {
      IntStream.range(change.startOriginal, change.endOriginal)
          .forEach(i -> oldKept.clear(oldShared[i]));
      IntStream.range(change.startRevised, change.endRevised)
          .forEach(i -> freshKept.clear(freshShared[i]));
    }
    oldKept.set(old.size());
    freshKept.set(fresh.size());
    List<Hunk> hunks = new ArrayList<>();
    for (int i = 0, j = 0; i <= old.size(); i++, j++) {
      Hunk gap =
          new Hunk(
              whole.start + i,
              whole.start + oldKept.nextSetBit(i),
              whole.newStart + j,
              whole.newStart + freshKept.nextSetBit(j));
      if (gap.start < gap.end || gap.newStart < gap.newEnd) {
        hunks.add(gap);
      }
      i = oldKept.nextSetBit(i);
      j = freshKept.nextSetBit(j);
    }
    return hunks;
  }

  private static int[] shared(List<Bytes> side, List<Bytes> other) {
    Set<Bytes> present = new HashSet<>(other);
    return IntStream.range(0, side.size()).filter(i -> present.contains(side.get(i))).toArray();
  }
}
