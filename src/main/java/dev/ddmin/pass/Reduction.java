package dev.ddmin.pass;

import dev.ddmin.core.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Encoding;
import dev.ddmin.pass.Strategy.Algorithm;
import dev.ddmin.syntax.Language;
import dev.ddmin.syntax.Parser;
import java.util.List;
import java.util.function.Consumer;

/** The search that reduces one failing input. Close it when the search is over. */
public final class Reduction implements AutoCloseable {
  // Source code up to this size is worth cutting along its structure from the start.
  private static final int STRUCTURED_BYTES = 1 << 20;

  private final Bytes input;
  private final Strategy strategy;
  private final Parser parser;

  /** The name is the input's file name, which hints at its language. */
  public Reduction(String name, Bytes input, Strategy strategy) {
    this(name, input, strategy, notice -> {});
  }

  public Reduction(String name, Bytes input, Strategy strategy, Consumer<String> notices) {
    this.input = input;
    this.strategy = strategy;
    this.parser =
        new Parser(strategy.language().orElseGet(() -> Language.detect(name, input)), notices);
  }

  /** Each candidate that fails is the best so far, and the last of them is the result. */
  public Search<Bytes, Reduced> search() {
    return unguarded().only(Guard.of(strategy, input, parser));
  }

  private Search<Bytes, Reduced> unguarded() {
    Encoding encoding = Encoding.of(input);
    ByUnits byUnits =
        new ByUnits(
            strategy.by().isEmpty() ? Auto.UNITS : strategy.by(), encoding, strategy.algorithm());
    if (strategy.algorithm() == Algorithm.DDMIN || !strategy.by().isEmpty()) {
      return byUnits.search(input);
    }
    // Grammars and stubs are written in ASCII, and the input is never transcoded.
    if (encoding != Encoding.UTF_8) {
      return new Halving(input, encoding).search().then(byUnits::search);
    }
    boolean code = parser.language().layout().isPresent();
    Auto auto = new Auto(code && strategy.format() ? input.length() : 0);
    Search<Bytes, Bytes> start =
        code && input.length() <= STRUCTURED_BYTES
            ? new Search.Done<>(input)
            : new Halving(input, encoding).search();
    return start.then(text -> auto.search(new State(new Source(text, parser, List.of()))));
  }

  @Override
  public void close() {
    parser.close();
  }
}
