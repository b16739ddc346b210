package dev.ddmin.input;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Elements of a text with separators between them, such as the cells of a row. Each has a label,
 * and those of one label go together, from any number of sequences. Only its reader adds to it.
 */
public final class Sequence {
  /** The label of an element that always stays. */
  public static final int FIXED = -1;

  // A start, an end and a label for each. There may be millions, so they are no objects.
  private int[] entries = new int[3];
  private int size;
  private @Nullable Span whole;

  public void add(int start, int end, int label) {
    if (3 * size == entries.length) {
      entries = Arrays.copyOf(entries, 2 * entries.length);
    }
    entries[3 * size] = start;
    entries[3 * size + 1] = end;
    entries[3 * size++ + 2] = label;
  }

  /** Names what cannot stay without any element, as an INSERT cannot without a row. */
  public void enclose(int start, int end) {
    whole = new Span(start, end);
  }

  public int size() {
    return size;
  }

  public int start(int i) {
    return entries[3 * i];
  }

  public int end(int i) {
    return entries[3 * i + 1];
  }

  public int label(int i) {
    return entries[3 * i + 2];
  }

  /** The bytes that go with all its elements. */
  public int length() {
    return size == 0 ? 0 : cut(0, size).length();
  }

  /** What goes when the elements from one up to another do: the separator after, else before. */
  public Span cut(int from, int to) {
    if (to < size) {
      return new Span(start(from), start(to));
    }
    if (from > 0) {
      return new Span(end(from - 1), end(to - 1));
    }
    return whole != null ? whole : new Span(start(0), end(to - 1));
  }

  /** The text with only the elements of these labels. */
  public static Bytes keeping(Bytes text, List<Sequence> sequences, BitSet kept) {
    BitSet gone = new BitSet();
    sequences.forEach(sequence -> sequence.mark(kept::get, gone));
    return text.without(gone);
  }

  /** Marks the offsets that go when only elements with these labels are kept. */
  public void mark(IntPredicate kept, BitSet gone) {
    for (int i = 0; i < size; i++) {
      int from = i;
      while (i < size && label(i) != FIXED && !kept.test(label(i))) {
        i++;
      }
      if (i > from) {
        Span cut = cut(from, i);
        gone.set(cut.start(), cut.end());
      }
    }
  }
}
