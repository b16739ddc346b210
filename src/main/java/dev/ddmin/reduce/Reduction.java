package dev.ddmin.reduce;

import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.reduce.search.Reduced;
import dev.ddmin.syntax.Language;
import dev.ddmin.syntax.Parsers;
import java.util.function.Consumer;

/** The search that reduces one failing file. Close it when the search is over. */
public final class Reduction implements AutoCloseable {
  private final Bytes input;
  private final Strategy strategy;
  private final Language language;
  private final Parsers parsers;
  private final Consumer<String> notices;

  /** The name is the input's file name, which hints at its language. */
  public Reduction(String name, Bytes input, Strategy strategy, Consumer<String> notices) {
    this.input = input;
    this.strategy = strategy;
    this.notices = notices;
    this.language = strategy.languageOf(name, input);
    this.parsers = new Parsers(notices);
  }

  /** Each candidate that fails is the best so far, and the last of them is the result. */
  public Search<Bytes, Reduced> search() {
    Reducer reducer = new Reducer(input, strategy, language, parsers);
    reducer
        .idlePatterns()
        .forEach(p -> notices.accept("warning: nothing in the input matches --keep " + p));
    return reducer.search(input);
  }

  @Override
  public void close() {
    parsers.close();
  }
}
