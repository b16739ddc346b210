package dev.ddmin.syntax;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** One parser for each language that a search meets. */
public final class Parsers implements AutoCloseable {
  private final Consumer<String> notices;
  private final Map<Language, Parser> parsers = new HashMap<>();
  private boolean closed;

  public Parsers(Consumer<String> notices) {
    this.notices = notices;
  }

  // A search that was given up may still be computing when this is closed.
  public synchronized Parser of(Language language) {
    Parser parser = parsers.computeIfAbsent(language, l -> new Parser(l, notices));
    if (closed) {
      parser.close();
    }
    return parser;
  }

  @Override
  public synchronized void close() {
    closed = true;
    parsers.values().forEach(Parser::close);
  }
}
