package dev.ddmin.reduce.greedy;

import dev.ddmin.core.search.ListSearch;
import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.reduce.edit.Lists;
import dev.ddmin.reduce.edit.Schedule;
import dev.ddmin.reduce.greedy.Ranking.Choice;
import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** The heart of the default strategy: makes the best move for as long as there is one. */
public final class Greedy {
  // Finding this many needed statements at the top level is a sign that names are not understood.
  private static final int PATIENCE = 2;
  private static final double FAR_SHORTER = 0.8;

  private Greedy() {}

  public static Search<Bytes, State> search(State start) {
    return fromTheBack(start, 0).then(state -> rounds(state, start.source().ink()));
  }

  /** Cuts the top level, reduces what is last, and does so again with a longer tail. */
  private static Search<Bytes, State> fromTheBack(State state, int done) {
    return move(state, Schedule.TOP_LEVEL, PATIENCE)
        .orElse(new Search.Done<>(state))
        .then(
            cut ->
                Tail.longerThan(2 * done, cut).map(Greedy::reduce).orElse(new Search.Done<>(cut)));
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
  static Search<Bytes, State> rounds(State start, int inkAtStart) {
    return moves(start, Schedule.STAGES)
        .then(
            state -> {
              int ink = state.source().ink();
              return ink < FAR_SHORTER * inkAtStart
                  ? rounds(state.afresh(), ink)
                  : new Search.Done<>(state);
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
        .asking(choice.pass().name(), move::edit)
        // A deleted statement may come back as a filler. Only a true gain brings the end nearer.
        .only(edit -> state.source().gain(edit) > 0)
        .asking(edit -> edit.apply(text))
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
}
