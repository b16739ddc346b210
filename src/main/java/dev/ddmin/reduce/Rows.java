package dev.ddmin.reduce;

import dev.ddmin.core.search.ListSearch;
import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Span;
import java.util.BitSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Deletes from a long list of like elements, such as the rows of a table.
 *
 * @param keeping the text with only these of them
 */
record Rows(String step, Bytes text, int count, Function<BitSet, Bytes> keeping) {
  private static final int BLOCKS = 16;

  /** Halves and blocks, below the first so many rows. No run is spent on a single row. */
  Search<Bytes, Bytes> coarse(int head) {
    return texts(inBulk(head));
  }

  /** Single rows, until so many have turned out needed. */
  Search<Bytes, Bytes> fine(int limit) {
    return texts(singly(range(0, count), limit));
  }

  /** Until no single row can go. */
  Search<Bytes, Bytes> all() {
    Search<BitSet, BitSet> start = count > BLOCKS ? inBulk(0) : new Search.Done<>(range(0, count));
    return texts(start.then(kept -> singly(kept, count)));
  }

  private Search<Bytes, Bytes> texts(Search<BitSet, BitSet> search) {
    return search
        .asking(step, keeping)
        .map(kept -> kept.cardinality() == count ? text : keeping.apply(kept));
  }

  private Search<BitSet, BitSet> inBulk(int head) {
    UnaryOperator<BitSet> withHead =
        body -> {
          BitSet rows = range(0, head);
          rows.or(body);
          return rows;
        };
    return new Halving(rows -> rows.start() + rows.length() / 2)
        .search(new Span(head, count))
        .asking(rows -> range(rows.start(), rows.end()))
        .then(rows -> blocks(range(rows.start(), rows.end())))
        .asking(withHead)
        .map(withHead);
  }

  /** Rows that are needed far apart are found in ever smaller blocks, so that runs get short. */
  private static Search<BitSet, BitSet> blocks(BitSet rows) {
    int size = rows.cardinality();
    return size <= 2 * BLOCKS
        ? new Search.Done<>(rows)
        : parts(rows, BLOCKS, BLOCKS / 2)
            .then(less -> 2 * less.cardinality() <= size ? blocks(less) : new Search.Done<>(less));
  }

  private static Search<BitSet, BitSet> singly(BitSet rows, int limit) {
    return parts(rows, rows.cardinality(), limit);
  }

  private static Search<BitSet, BitSet> parts(BitSet rows, int parts, int limit) {
    int[] indices = rows.stream().toArray();
    UnaryOperator<BitSet> chosen =
        kept -> {
          BitSet less = new BitSet();
          for (int i = 0; i < indices.length; i++) {
            less.set(indices[i], kept.get((int) ((long) i * parts / indices.length)));
          }
          return less;
        };
    return new ListSearch(parts, UnaryOperator.identity(), 0.1, limit)
        .minimize(new BitSet())
        .asking(chosen)
        .map(result -> chosen.apply(result.kept()));
  }

  private static BitSet range(int from, int to) {
    BitSet range = new BitSet();
    range.set(from, to);
    return range;
  }
}
