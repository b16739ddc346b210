package dev.ddmin.reduce.move;

import dev.ddmin.core.search.Observation;
import java.util.Set;

/**
 * What the runs so far say of a text, as far as passes care.
 *
 * @param roots what is needed although nothing names it
 * @param needed the statements and bodies that could not go
 * @param hints the words that the failure's own output names
 */
public record Findings(Spans roots, Spans needed, Set<Integer> hints) {
  public static final Findings NONE = new Findings(Spans.NONE, Spans.NONE, Set.of());

  public boolean isHinted(String word) {
    return hints.contains(Observation.hint(word));
  }
}
