package dev.ddmin.reduce.move;

import dev.ddmin.input.Sorted;
import dev.ddmin.input.Span;
import dev.ddmin.syntax.Node;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Ranges of a text, which may nest. */
public final class Spans {
  public static final Spans NONE = new Spans(Stream.empty());

  private final List<Span> sorted;
  // For each of them, the least end from there on.
  private final int[] firstEnd;

  public Spans(Stream<Span> spans) {
    sorted = spans.sorted(Comparator.comparingInt(Span::start)).toList();
    firstEnd = new int[sorted.size() + 1];
    firstEnd[sorted.size()] = Integer.MAX_VALUE;
    for (int i = sorted.size() - 1; i >= 0; i--) {
      firstEnd[i] = Math.min(firstEnd[i + 1], sorted.get(i).end());
    }
  }

  /** Whether one of them lies wholly in this range. */
  public boolean anyIn(int start, int end) {
    return firstEnd[Sorted.firstFrom(sorted, Span::start, start)] <= end;
  }

  public boolean anyIn(Node node) {
    return anyIn(node.start(), node.end());
  }
}
