package dev.ddmin.syntax;

import dev.ddmin.input.Bytes;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gives every text a tree: by its language's reader or grammar where that works, else by its
 * brackets.
 */
public final class Parser implements AutoCloseable {
  // A larger text is cut by its brackets first, which is some twenty times faster.
  private static final int GRAMMAR_BYTES = 1 << 20;
  private static final int GRAMMAR_BYTES_WITHOUT_NAMES = 1 << 15;
  // A reader makes a node of every token, which a larger text has no memory for.
  private static final int READER_BYTES = 1 << 22;
  private static final Map<String, Function<Bytes, Node>> READERS =
      Map.of("llvm", LlvmReader::read, "smtlib", SmtReader::read);
  // What keeps one grammar from loading keeps the others too, so it is said once.
  private static final AtomicBoolean TOLD = new AtomicBoolean();

  private final Language language;
  private final Consumer<String> notices;
  private Optional<String> grammarName;
  private @Nullable Grammar grammar;

  public Parser(Language language, Consumer<String> notices) {
    this.language = language;
    this.notices = notices;
    this.grammarName = language.grammar();
  }

  public Language language() {
    return language;
  }

  public Tree parse(Bytes text) {
    Optional<String> reader = language.reader().filter(name -> text.length() <= READER_BYTES);
    if (reader.isPresent()) {
      Node root = Objects.requireNonNull(READERS.get(reader.get()), reader.get()).apply(text);
      return new Tree(text, language, root, OptionalInt.empty());
    }
    int most = language.declaresNames() ? GRAMMAR_BYTES : GRAMMAR_BYTES_WITHOUT_NAMES;
    Optional<Grammar> running = text.length() <= most ? grammar() : Optional.empty();
    if (running.isPresent()) {
      try {
        Grammar.Parse parse = running.get().parse(language.forGrammar(text), language.selectors());
        return new Tree(
            text,
            language,
            ParseRecovery.recover(parse, text, language),
            OptionalInt.of(parse.errors()));
      } catch (IOException diedOrSlow) {
        stop();
      }
    }
    return byBrackets(text, language);
  }

  /** The tree that needs no grammar. It is rougher, and many times quicker to build. */
  public static Tree byBrackets(Bytes text, Language language) {
    Node root = BracketParser.parse(text, 0, text.length(), language);
    return new Tree(text, language, root, OptionalInt.empty());
  }

  /** How many syntax errors the grammar finds; empty if there is none, or it gives up. */
  public OptionalInt countErrors(Bytes text) {
    Optional<Grammar> running = grammar();
    if (running.isPresent()) {
      try {
        return OptionalInt.of(running.get().countErrors(language.forGrammar(text)));
      } catch (IOException diedOrSlow) {
        stop();
      }
    }
    return OptionalInt.empty();
  }

  /** The grammar's errors; without a grammar, the brackets, tags and quotes that lack a partner. */
  public int countFlaws(Bytes text) {
    return countErrors(text).orElseGet(() -> BracketParser.countUnpaired(text, language));
  }

  /** From now on it goes by brackets, for a search that was given up may still be computing. */
  @Override
  public synchronized void close() {
    grammarName = Optional.empty();
    stop();
  }

  /** Ends the grammar's process. The next text starts another. */
  private synchronized void stop() {
    if (grammar != null) {
      grammar.close();
      grammar = null;
    }
  }

  private synchronized Optional<Grammar> grammar() {
    if (grammar == null && grammarName.isPresent()) {
      try {
        grammar = new Grammar(grammarName.get());
      } catch (IOException e) {
        if (!TOLD.getAndSet(true)) {
          notices.accept("a grammar did not load: going by brackets and indentation alone");
        }
        grammarName = Optional.empty();
      }
    }
    return Optional.ofNullable(grammar);
  }
}
