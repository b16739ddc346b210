package dev.ddmin.reduce;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Encoding;
import dev.ddmin.input.Span;
import java.util.function.ToIntFunction;

/**
 * Bets that the failure lies in one short stretch, of bytes or of rows. Each candidate is half the
 * size of the one before, so all of them together cost one copy of the input.
 *
 * @param middle where to cut a stretch; its start if it is too short
 */
record Halving(ToIntFunction<Span> middle) {
  // When a first half passes, the second is taken to fail without a test, but only so many times.
  private static final int GUESSES = 3;

  /** It parses nothing. */
  static Search<Bytes, Bytes> of(Bytes text, Encoding encoding) {
    Span all = new Span(0, text.length());
    return new Halving(span -> middle(text, encoding, span))
        .search(all)
        .asking(span -> text.slice(span.start(), span.end()))
        .map(span -> span.equals(all) ? text : text.slice(span.start(), span.end()));
  }

  Search<Span, Span> search(Span best) {
    return from(best, best.start(), 0);
  }

  private Search<Span, Span> from(Span best, int start, int guesses) {
    int cut = middle.applyAsInt(new Span(start, best.end()));
    boolean checking = guesses == GUESSES || cut <= start;
    if (checking && guesses == 0) {
      return new Search.Done<>(best);
    }
    Span candidate = new Span(start, checking ? best.end() : cut);
    return new Search.Ask<>(
        candidate,
        "halve",
        checking ? 0.6 : 0.4,
        outcome -> {
          if (outcome == FAIL) {
            return search(candidate);
          }
          return checking ? new Search.Done<>(best) : from(best, cut, guesses + 1);
        });
  }

  /** The start of a line near the middle, or else of a character. */
  private static int middle(Bytes text, Encoding encoding, Span span) {
    int half = span.length() / 2;
    if (half == 0) {
      return span.start();
    }
    int middle = encoding.start(text, span.start() + half);
    for (int at = middle; at < middle + half / 4; at = encoding.next(text, at)) {
      if (encoding.code(text, at) == '\n' && encoding.next(text, at) < span.end()) {
        return encoding.next(text, at);
      }
    }
    return middle;
  }
}
