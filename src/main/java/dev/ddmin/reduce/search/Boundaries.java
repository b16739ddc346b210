package dev.ddmin.reduce.search;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.reduce.move.Key;
import dev.ddmin.syntax.Lexer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code n = 987654} to {@code n = 1001}: bisects each integer for the least that fails. */
final class Boundaries {
  private static final Pattern INTEGER = Pattern.compile("[1-9]\\d{1,17}(?=[uUlL]{0,3}$)");
  // Numbers that are exactly what is needed cost a run each, so it gives up after a streak of them.
  private static final int PATIENCE = 12;

  private final State state;
  private final Key key;

  private Boundaries(State state, Key key) {
    this.state = state;
    this.key = key;
  }

  static Search<Bytes, State> search(State state) {
    return from(state, 0, PATIENCE);
  }

  private static Search<Bytes, State> from(State state, int offset, int patience) {
    Bytes text = state.text();
    for (Lexer lexer = new Lexer(text, state.source().language());
        patience > 0 && lexer.hasNext(); ) {
      Lexer.Token token = lexer.next();
      if (token.start() < offset || token.kind() != Lexer.Kind.WORD) {
        continue;
      }
      Matcher digits = INTEGER.matcher(text.latin1(token.start(), token.end()));
      if (digits.lookingAt() && !state.source().isKept(token.start(), token.end())) {
        Key key = Key.of("boundary", token.start(), token.start() + digits.end());
        long value = Long.parseLong(digits.group());
        return new Boundaries(state, key)
            .probe(value)
            .then(
                least ->
                    least == value
                        ? from(state, token.start() + 1, patience - 1)
                        : from(state.after(edit(key, least)), token.start() + 1, PATIENCE));
      }
    }
    return new Search.Done<>(state);
  }

  private Search<Bytes, Long> probe(long value) {
    return ask(value - 1, 0.3, fails -> fails ? bisect(1, value - 1) : new Search.Done<>(value));
  }

  /** The low number is taken to pass, and the high one fails. Magnitudes are halved first. */
  private Search<Bytes, Long> bisect(long low, long high) {
    if (high - low <= 1) {
      return new Search.Done<>(high);
    }
    long middle = high / 4 > low ? (long) Math.sqrt((double) low * high) : low + (high - low) / 2;
    return ask(middle, 0.5, fails -> fails ? bisect(low, middle) : bisect(middle, high));
  }

  private Search<Bytes, Long> ask(
      long value, double chance, Function<Boolean, Search<Bytes, Long>> next) {
    return new Search.Ask<>(
        edit(key, value).apply(state.text()),
        "number",
        chance,
        outcome -> next.apply(outcome == FAIL));
  }

  private static Edit edit(Key key, long value) {
    return new Edit.Builder()
        .replace(key.place().start(), key.place().end(), Bytes.utf8(Long.toString(value)))
        .build();
  }
}
