package dev.ddmin.debug.program;

import dev.ddmin.input.Span;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;

/** A change to a text. Splices may nest, and of two with one span the earlier is the outer. */
public record Splice(Span span, String before, boolean keepsText, String after) {
  public static Splice around(Span span, String before, String after) {
    return new Splice(span, before, true, after);
  }

  /** What lies within it is dropped, with its splices. */
  public static Splice replace(Span span, String text) {
    return new Splice(span, text, false, "");
  }

  public static Splice insert(int offset, String text) {
    return replace(new Span(offset, offset), text);
  }

  public static String apply(String text, List<Splice> splices) {
    return apply(text, new Span(0, text.length()), splices);
  }

  /** A part of the text, with the splices that lie within it. */
  public static String apply(String text, Span part, List<Splice> splices) {
    Deque<Splice> pending =
        splices.stream()
            .filter(splice -> part.start() <= splice.start() && splice.end() <= part.end())
            .sorted(
                Comparator.comparingInt(Splice::start)
                    .thenComparing(splice -> splice.end() > splice.start())
                    .thenComparingInt(splice -> -splice.end()))
            .collect(Collectors.toCollection(ArrayDeque::new));
    return render(text, part, part.end() + 1, pending);
  }

  private static String render(String text, Span part, int limit, Deque<Splice> pending) {
    StringBuilder result = new StringBuilder();
    int at = part.start();
    while (!pending.isEmpty() && pending.element().start() < limit) {
      Splice splice = pending.remove();
      String inner = render(text, splice.span, splice.end(), pending);
      result.append(text, at, Math.max(at, splice.start())).append(splice.before);
      result.append(splice.keepsText ? inner : "").append(splice.after);
      at = splice.end();
    }
    return result.append(text, Math.min(at, part.end()), part.end()).toString();
  }

  private int start() {
    return span.start();
  }

  private int end() {
    return span.end();
  }
}
