package dev.ddmin.reduce.binary;

import dev.ddmin.core.search.ListSearch;
import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;

/**
 * Neighbouring ranges that may be deleted, and the lengths that shrink with them.
 *
 * @param bound the offset of each piece, and for {@code count} the end of the last
 */
record Pieces(Bytes data, int count, IntUnaryOperator bound, List<Length> lengths) {
  /** A word before the pieces that counts the bytes up to {@code end}. */
  record Length(Word word, int at, int end) {}

  /** As many pieces of one size as fit between the offsets, flush with the end. */
  static Pieces even(Bytes data, int start, int end, int size, List<Length> lengths) {
    int count = (end - start) / size;
    return new Pieces(data, count, i -> end - (count - i) * size, lengths);
  }

  /** Deletes what it can from the back, and gives up once so many pieces were needed. */
  Search<Bytes, Bytes> search(String step, int patience) {
    return new ListSearch(count, UnaryOperator.identity(), 0.2, patience)
        .minimize(new BitSet())
        .asking(step, this::keeping)
        .map(result -> keeping(result.kept()));
  }

  private Bytes keeping(BitSet kept) {
    Edit.Builder edit = new Edit.Builder();
    int[] lost = new int[lengths.size()];
    for (int from = kept.nextClearBit(0), to; from < count; from = kept.nextClearBit(to)) {
      int next = kept.nextSetBit(from);
      to = next < 0 ? count : next;
      int start = bound.applyAsInt(from);
      int end = bound.applyAsInt(to);
      edit.delete(start, end);
      for (int i = 0; i < lost.length; i++) {
        lost[i] += Math.max(0, Math.min(end, lengths.get(i).end) - start);
      }
    }
    for (int i = 0; i < lost.length; i++) {
      Word word = lengths.get(i).word;
      int at = lengths.get(i).at;
      edit.replace(at, at + word.width, word.write(word.read(data, at) - lost[i]));
    }
    return edit.build().apply(data);
  }
}
