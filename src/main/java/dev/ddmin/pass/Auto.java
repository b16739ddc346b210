package dev.ddmin.pass;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.core.ListSearch;
import dev.ddmin.core.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.input.Encoding;
import dev.ddmin.input.Unit;
import dev.ddmin.pass.Ranking.Choice;
import java.util.List;
import java.util.Optional;

/**
 * The default strategy: make the best move while there is one, lay the text out, and sweep it. A
 * gain in the sweep may open new moves, so it starts the round again.
 *
 * @param room the most bytes that a laid-out text may have; 0 for no layout
 */
record Auto(List<Schedule.Stage> stages, int room) {
  static final List<Unit> UNITS = List.of(Unit.LINE, Unit.TOKEN, Unit.CHAR);

  Search<Bytes, Reduced> search(State start) {
    return Search.repeat(start, this::move).then(this::layOut);
  }

  private Optional<Search<Bytes, State>> move(State state) {
    Ranking ranking = new Ranking(state);
    for (Schedule.Stage stage : stages) {
      Optional<Choice> best = ranking.best(stage);
      if (best.isPresent()) {
        return Optional.of(make(state, best.get()));
      }
    }
    return Optional.empty();
  }

  private static Search<Bytes, State> make(State state, Choice choice) {
    Move move = choice.move();
    List<Move.Part> parts = move.parts();
    Bytes text = state.source().text();
    return ListSearch.minimize(
            parts.size(),
            choice.settled(),
            i -> Math.max(1, parts.get(i).gain()),
            move::close,
            choice.chance())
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
    Auto plain = new Auto(stages, 0);
    if (source.text().length() - layout.gain() > room) {
      return plain.layOut(state);
    }
    return new Search.Ask<>(
        layout.apply(source.text()),
        "layout",
        0.95,
        outcome -> outcome == FAIL ? sweep(state.after(layout, List.of()), true) : plain.layOut(state));
  }

  private Search<Bytes, Reduced> sweep(State state, boolean laidOut) {
    Bytes text = state.source().text();
    return new Sweep(state, Encoding.UTF_8, UNITS, laidOut)
        .search()
        .then(
            swept ->
                swept.source().text().equals(text)
                    ? new Search.Done<>(new Reduced(text, UNITS, laidOut))
                    : search(swept));
  }
}
