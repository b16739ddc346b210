package dev.ddmin.reduce.move;

import dev.ddmin.syntax.Node;

/**
 * Identifies an edit by what it does and where, so that it is known again after other edits.
 *
 * @param other a second place, such as what is hoisted; the first again if there is none
 */
public record Key(String action, Span place, Span other) {
  /** A range of the text. */
  public record Span(int start, int end) {
    public static Span of(Node node) {
      return new Span(node.start(), node.end());
    }

    public Span plus(int offset) {
      return new Span(start + offset, end + offset);
    }
  }

  public static Key of(String action, Node place) {
    return of(action, place, place);
  }

  public static Key of(String action, Node place, Node other) {
    return new Key(action, Span.of(place), Span.of(other));
  }

  public static Key of(String action, int start, int end) {
    return new Key(action, new Span(start, end), new Span(start, end));
  }
}
