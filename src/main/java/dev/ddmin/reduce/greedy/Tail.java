package dev.ddmin.reduce.greedy;

import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.syntax.Node;
import dev.ddmin.syntax.Parser;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The end of a long text, reduced as a text of its own. Uses mostly follow their definitions, so
 * each use that goes here frees headers and helpers that then need no run, and no parsing, at all.
 *
 * @param start the offset in the whole at which the tail begins
 */
record Tail(State whole, int start) {
  private static final int LONG_TEXT = 4096;

  /**
   * The fewest last statements that are longer than this, if they are but a part of a long text.
   */
  static Optional<Tail> longerThan(int length, State state) {
    int total = state.source().text().length();
    if (total < LONG_TEXT || !state.source().language().declaresNames()) {
      return Optional.empty();
    }
    List<Node> statements =
        Parser.byBrackets(state.source().text(), state.source().language()).root().elements();
    for (int i = statements.size() - 1; i > 0; i--) {
      Node statement = statements.get(i);
      if (total - statement.start() > length && !statement.kind().contains("comment")) {
        return Optional.of(new Tail(state, statement.start())).filter(t -> t.start > total / 5);
      }
    }
    return Optional.empty();
  }

  /** Runs a search on the tail. Its candidates, and its result, are whole texts again. */
  Search<Bytes, State> search(Function<State, Search<Bytes, State>> reduce) {
    Bytes text = whole.source().text();
    return reduce
        .apply(whole.after(Edit.delete(0, start), List.of()))
        .asking(tail -> replacing(tail).apply(text))
        .map(this::rejoin);
  }

  private State rejoin(State tail) {
    Bytes text = replacing(tail.source().text()).apply(whole.source().text());
    Memory memory = whole.memory().joined(start, tail.memory());
    return new State(whole.source().with(text, memory.neededStatements()), memory, tail.odds());
  }

  private Edit replacing(Bytes tail) {
    return new Edit.Builder().replace(start, whole.source().text().length(), tail).build();
  }
}
