package dev.ddmin.pass;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.core.ListSearch;
import dev.ddmin.core.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.input.Encoding;
import dev.ddmin.input.Unit;
import dev.ddmin.pass.Ranking.Choice;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * The default strategy: make the best move while there is one, lay the text out, and sweep it. A
 * gain in the sweep may open new moves, so it starts the round again.
 *
 * @param room the most bytes that a laid-out text may have; 0 for no layout
 */
record Auto(int room) {
  static final List<Unit> UNITS = List.of(Unit.LINE, Unit.TOKEN, Unit.CHAR);

  // Finding this many needed statements at the top level is a sign that names are not understood.
  private static final int PATIENCE = 2;
  private static final double FAR_SHORTER = 0.8;

  Search<Bytes, Reduced> search(State start) {
    return fromTheBack(start, 0).then(state -> rounds(state, start.source().ink()));
  }

  /** Cuts the top level, reduces what is last, and does so again with a longer tail. */
  private static Search<Bytes, State> fromTheBack(State state, int done) {
    return move(state, Schedule.TOP_LEVEL, PATIENCE)
        .orElse(new Search.Done<>(state))
        .then(
            cut -> Tail.longerThan(2 * done, cut).map(Auto::reduce).orElse(new Search.Done<>(cut)));
  }

  private static Search<Bytes, State> reduce(Tail tail) {
    return tail.search(state -> moves(state, Schedule.TAIL))
        .then(
            state -> {
              int length = state.source().text().length() - tail.start();
              return dropHead(state, tail.start()).then(next -> fromTheBack(next, length));
            });
  }

  /** What the head was needed for may be gone now: one test keeps only what the tail names. */
  private static Search<Bytes, State> dropHead(State state, int end) {
    Move move = Lists.head(state.source(), end);
    return new ListSearch(move.parts().size(), part -> 1, move::close, 0.5, 0)
        .minimize(new BitSet())
        .asking("top level", kept -> move.edit(kept).apply(state.source().text()))
        .map(result -> state.after(move.edit(result.kept()), List.of()));
  }

  /** Makes all moves, and all again from a clean slate if the text is now far shorter. */
  private Search<Bytes, Reduced> rounds(State start, int inkAtStart) {
    return moves(start, Schedule.STAGES)
        .then(
            state -> {
              int ink = state.source().ink();
              return ink < FAR_SHORTER * inkAtStart ? rounds(state.afresh(), ink) : layOut(state);
            });
  }

  private static Search<Bytes, State> moves(State start, List<Schedule.Stage> stages) {
    return Search.repeat(start, state -> move(state, stages, Integer.MAX_VALUE));
  }

  private static Optional<Search<Bytes, State>> move(
      State state, List<Schedule.Stage> stages, int patience) {
    Ranking ranking = new Ranking(state);
    for (Schedule.Stage stage : stages) {
      Optional<Choice> best = ranking.best(stage);
      if (best.isPresent()) {
        return Optional.of(make(state.after(Edit.NONE, ranking.notes()), best.get(), patience));
      }
    }
    return Optional.empty();
  }

  private static Search<Bytes, State> make(State state, Choice choice, int patience) {
    Move move = choice.move();
    List<Move.Part> parts = move.parts();
    Bytes text = state.source().text();
    return new ListSearch(
            parts.size(),
            i -> Math.max(1, parts.get(i).gain()),
            move::close,
            choice.chance(),
            patience)
        .minimize(choice.settled())
        .asking(choice.pass().name(), kept -> move.edit(kept).apply(text))
        .map(
            result -> {
              boolean won = result.kept().cardinality() < parts.size();
              List<Key> lost =
                  result.needed().stream()
                      .filter(i -> !choice.settled().get(i))
                      .mapToObj(i -> parts.get(i).key())
                      .toList();
              return state.after(move.edit(result.kept()), lost).counting(choice.kind(), won);
            });
  }

  private Search<Bytes, Reduced> layOut(State state) {
    Source source = state.source();
    if (room == 0 || source.ink() == 0) {
      return Blanks.squeeze(state).then(squeezed -> sweep(squeezed, false));
    }
    Edit layout = Layout.of(source.text(), source.language());
    if (layout.isEmpty()) {
      return sweep(state, true);
    }
    Auto plain = new Auto(0);
    if (source.text().length() - layout.gain() > room) {
      return plain.layOut(state);
    }
    return new Search.Ask<>(
        layout.apply(source.text()),
        "layout",
        0.95,
        outcome ->
            outcome == FAIL ? sweep(state.after(layout, List.of()), true) : plain.layOut(state));
  }

  private Search<Bytes, Reduced> sweep(State state, boolean laidOut) {
    Bytes text = state.source().text();
    return new Sweep(state, Encoding.UTF_8, UNITS, laidOut)
        .search()
        .then(
            swept ->
                swept.source().text().equals(text)
                    ? new Search.Done<>(new Reduced(text, UNITS, laidOut))
                    : rounds(swept, swept.source().ink()));
  }
}
