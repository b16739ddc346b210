package dev.ddmin.reduce;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Encoding;

/**
 * Bets that the failure lies in one short stretch, and finds it without parsing anything. Each
 * candidate is half the size of the one before, so all of them together cost one copy of the input.
 */
record Halving(Bytes best, Encoding encoding) {
  // When a first half passes, the second is taken to fail without a test, but only so many times.
  private static final int GUESSES = 3;

  Search<Bytes, Bytes> search() {
    return from(0, 0);
  }

  private Search<Bytes, Bytes> from(int start, int guesses) {
    int middle = middle(start);
    boolean checking = guesses == GUESSES || middle <= start;
    if (checking && guesses == 0) {
      return new Search.Done<>(best);
    }
    Bytes candidate = best.slice(start, checking ? best.length() : middle);
    return new Search.Ask<>(
        candidate,
        "halve",
        checking ? 0.6 : 0.4,
        outcome -> {
          if (outcome == FAIL) {
            return new Halving(candidate, encoding).search();
          }
          return checking ? new Search.Done<>(best) : from(middle, guesses + 1);
        });
  }

  /** The start of a line near the middle of what follows the offset, or else of a character. */
  private int middle(int start) {
    int half = (best.length() - start) / 2;
    if (half == 0) {
      return start;
    }
    int middle = encoding.start(best, start + half);
    for (int at = middle; at < middle + half / 4; at = encoding.next(best, at)) {
      if (encoding.code(best, at) == '\n' && encoding.next(best, at) < best.length()) {
        return encoding.next(best, at);
      }
    }
    return middle;
  }
}
