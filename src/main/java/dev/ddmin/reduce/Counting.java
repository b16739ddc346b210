package dev.ddmin.reduce;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.reduce.count.Count;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Shrinks what a number counts or measures, and lowers the number to match.
 *
 * @param guesses finds the counts of a text
 * @param bodies reduces a body as if it were a file
 * @param hasty whether other means are still untried, so that a list too may be given up
 */
record Counting(
    Function<Bytes, List<Count>> guesses,
    Function<Bytes, Search<Bytes, Bytes>> bodies,
    boolean hasty) {
  private static final String STEP = "count";
  // So many guesses in a row may come to nothing.
  private static final int PATIENCE = 4;
  // A guess is given up if so many runs gain nothing, or one for every other byte of a body.
  private static final int MOST_MISSES = 24;

  /** The guesses are those for this text. */
  Search<Bytes, Bytes> search(Bytes text, List<Count> first) {
    return next(text, first, Set.of(), PATIENCE);
  }

  private Search<Bytes, Bytes> next(Bytes text, List<Count> counts, Set<String> tried, int left) {
    Optional<Count> untried = counts.stream().filter(c -> !tried.contains(c.id())).findFirst();
    if (untried.isEmpty() || left == 0) {
      return new Search.Done<>(text);
    }
    Set<String> more = new HashSet<>(tried);
    more.add(untried.get().id());
    return shrink(text, untried.get())
        .then(
            less ->
                less.equals(text)
                    ? next(text, counts, more, left - 1)
                    : next(less, guesses.apply(less), more, PATIENCE));
  }

  private Search<Bytes, Bytes> shrink(Bytes text, Count count) {
    if (count instanceof Count.Elements elements) {
      Search<Bytes, Bytes> search =
          new Rows(STEP, text, elements.size(), kept -> elements.keeping(text, kept)).all();
      return hasty ? onTrial(search, text, MOST_MISSES) : search;
    }
    Count.Length length = (Count.Length) count;
    Bytes body = text.slice(length.body().start(), length.body().end());
    return onTrial(bodies.apply(body), body, Math.min(MOST_MISSES, 2 + body.length() / 2))
        .asking(other -> length.with(text, other))
        .map(other -> other.equals(body) ? text : length.with(text, other));
  }

  /** Ends with the text that it starts from, unless it gains within so many runs. */
  private static Search<Bytes, Bytes> onTrial(
      Search<Bytes, Bytes> search, Bytes start, int misses) {
    if (!(search instanceof Search.Ask<Bytes, Bytes> ask)) {
      return search;
    }
    return misses == 0
        ? new Search.Done<>(start)
        : ask.leadingTo(
            seen ->
                seen.outcome() == FAIL && !ask.candidate().equals(start)
                    ? ask.next().apply(seen)
                    : onTrial(ask.next().apply(seen), start, misses - 1));
  }
}
