package dev.ddmin.reduce;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import java.util.function.Function;

/**
 * Watches a search for a long streak of losses, as when a count or an offset holds every byte in
 * its place. Left alone, it would spend several runs on each byte before anything else was tried.
 *
 * @param remedy may change the best text
 * @param restart searches on from a changed text. If there is none, the search goes on as it was
 */
record Stalls<R>(
    Function<Bytes, Search<Bytes, Bytes>> remedy, Function<Bytes, Search<Bytes, R>> restart) {
  private static final int STREAK = 32;
  private static final int SHORTEST = 160;

  Search<Bytes, R> watch(Search<Bytes, R> search, Bytes start) {
    return watch(search, start, 0, start.length());
  }

  /** After a remedy that did nothing, the text must halve before there is another. */
  private Search<Bytes, R> watch(Search<Bytes, R> search, Bytes best, int losses, int longest) {
    if (!(search instanceof Search.Ask<Bytes, R> ask)
        || Math.min(best.length(), longest) < SHORTEST) {
      return search;
    }
    if (losses >= STREAK && best.length() <= longest) {
      int half = best.length() / 2;
      return remedy
          .apply(best)
          .then(
              changed ->
                  changed.equals(best)
                      ? watch(search, best, 0, half)
                      : watch(restart.apply(changed), changed, 0, changed.length() / 2));
    }
    return ask.leadingTo(
        seen ->
            seen.outcome() == FAIL
                ? watch(ask.next().apply(seen), ask.candidate(), 0, longest)
                : watch(ask.next().apply(seen), best, losses + 1, longest));
  }
}
