package dev.ddmin.input;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Some bytes split by a unit. A delta is known by its number, counted from 0. */
public final class Deltas {
  private final Bytes bytes;
  private final int[] starts;

  private Deltas(Bytes bytes, int[] starts) {
    this.bytes = bytes;
    this.starts = starts;
  }

  /** The encoding is that of the original input: a part of it may no longer show which it is. */
  public static Deltas split(Bytes bytes, Encoding encoding, Unit unit) {
    return new Deltas(
        bytes,
        IntStream.iterate(0, at -> at < bytes.length(), at -> unit.next(bytes, encoding, at))
            .toArray());
  }

  /** Split from start to end only. What lies before is one delta, and so is what lies after. */
  static Deltas split(Bytes bytes, Encoding encoding, Unit unit, int start, int end) {
    return new Deltas(
        bytes,
        IntStream.iterate(
                0,
                at -> at < bytes.length(),
                at ->
                    at < start
                        ? start
                        : at < end ? Math.min(unit.next(bytes, encoding, at), end) : bytes.length())
            .toArray());
  }

  /** Lines as {@code diff} and {@code patch} see them: only a line feed byte ends one. */
  public static Deltas afterLineFeeds(Bytes bytes) {
    return new Deltas(
        bytes,
        IntStream.range(0, bytes.length())
            .filter(i -> i == 0 || bytes.at(i - 1) == '\n')
            .toArray());
  }

  public Bytes bytes() {
    return bytes;
  }

  public int size() {
    return starts.length;
  }

  /** The offset of a delta; for {@link #size()}, the length of the bytes. */
  public int start(int delta) {
    return delta == starts.length ? bytes.length() : starts[delta];
  }

  public Bytes get(int delta) {
    return bytes.slice(start(delta), start(delta + 1));
  }

  /** The numbers of all deltas. */
  public List<Integer> all() {
    return IntStream.range(0, size()).boxed().toList();
  }

  /** The chosen deltas, joined in their order. */
  public Bytes join(List<Integer> chosen) {
    BitSet set = new BitSet(size());
    chosen.forEach(set::set);
    return without(set).apply(bytes);
  }

  /** The edit that deletes all but the kept deltas. */
  public Edit without(BitSet kept) {
    Edit.Builder edit = new Edit.Builder();
    for (int from = kept.nextClearBit(0); from < size(); ) {
      int next = kept.nextSetBit(from);
      int to = next < 0 ? size() : next;
      edit.delete(start(from), start(to));
      from = kept.nextClearBit(to + 1);
    }
    return edit.build();
  }
}
