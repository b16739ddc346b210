package dev.ddmin.reduce.move;

import dev.ddmin.input.Span;
import dev.ddmin.syntax.Node;

/**
 * Identifies an edit by what it does and where, so that it is known again after other edits.
 *
 * @param other a second place, such as what is hoisted; the first again if there is none
 */
public record Key(String action, Span place, Span other) {
  public static Key of(String action, Node place) {
    return of(action, place, place);
  }

  public static Key of(String action, Node place, Node other) {
    return new Key(action, place.span(), other.span());
  }

  public static Key of(String action, int start, int end) {
    return new Key(action, new Span(start, end), new Span(start, end));
  }
}
