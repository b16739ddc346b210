package dev.ddmin.reduce.search;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.reduce.move.Findings;
import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.reduce.search.RejectedEdits.Loss;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Where a reduction stands: the best text so far, and what the runs up to it have taught.
 *
 * @param hints the words that the failure's own output names
 */
public record State(Source source, RejectedEdits memory, SuccessRates odds, Set<Integer> hints) {
  // What could not go is taken for needed until the text has shrunk by this factor.
  private static final int NEEDED_UNTIL = 3;

  public State(Source source, Set<Integer> hints) {
    this(source, RejectedEdits.EMPTY, SuccessRates.NONE, hints);
  }

  public Bytes text() {
    return source.text();
  }

  /** After an edit that kept the failure. */
  State after(Edit made) {
    if (made.isEmpty()) {
      return this;
    }
    Bytes edited = made.apply(text());
    Source next = source.with(edited);
    SuccessRates faded = odds.shrunkTo((next.size() + 1.0) / (source.size() + 1));
    return new State(next, memory.after(made, edited), faded, hints);
  }

  /** After these lost the failure. */
  State losing(Stream<Key> lost) {
    Loss loss = new Loss(source.size(), 1, false, false);
    Map<Key, Loss> losses = new HashMap<>();
    lost.forEach(key -> losses.put(key, loss));
    return knowing(memory.with(losses, Map.of()), odds);
  }

  /** As if all that was lost had been lost long ago, for the text has taken another shape. */
  State aged() {
    return knowing(memory.aged(2 * source.size()), odds);
  }

  State knowing(RejectedEdits newer, SuccessRates learned) {
    return new State(source, newer, learned, hints);
  }

  /** The source, with what is known of it. */
  Source informed() {
    int size = source.size();
    return source.with(
        new Findings(
            memory.places(Loss::root),
            memory.places(loss -> loss.essential() && loss.size() <= NEEDED_UNTIL * size),
            hints));
  }
}
