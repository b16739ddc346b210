package dev.ddmin.core.search;

import dev.ddmin.core.Outcome;
import java.util.List;

/**
 * What a search hears of one run.
 *
 * @param hints the {@link #hint}s of some words that are in both the candidate and the oracle's
 *     output. They suggest what to try next, and never decide what fails
 */
public record Observation(Outcome outcome, List<Integer> hints) {
  /** A run that printed nothing of use. */
  public Observation(Outcome outcome) {
    this(outcome, List.of());
  }

  /** Stands for a word, which has one char for each byte. Journals store it, so it is fixed. */
  public static int hint(String word) {
    return word.hashCode();
  }
}
