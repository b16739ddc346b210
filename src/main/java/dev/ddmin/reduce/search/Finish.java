package dev.ddmin.reduce.search;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.input.Unit;
import dev.ddmin.reduce.layout.Indenter;
import dev.ddmin.reduce.move.Source;
import java.util.List;
import java.util.function.Supplier;

/**
 * The end of the default strategy: lays the text out and sweeps it. A gain in the sweep may open
 * new moves, so those get their turn before it goes on.
 *
 * @param room the most bytes that a laid-out text may have; 0 for no layout
 */
public record Finish(int room) {
  /** What follows the layout, or its failure. */
  @FunctionalInterface
  private interface Sequel {
    Search<Bytes, Reduced> apply(Finish finish, State state, boolean laidOut);
  }

  public Search<Bytes, Reduced> layOut(State state) {
    return layOut(state, Finish::sweep);
  }

  private Search<Bytes, Reduced> layOut(State state, Sequel then) {
    Source source = state.source();
    if (room == 0 || source.size() == 0) {
      return Blanks.squeeze(state).then(squeezed -> then.apply(this, squeezed, false));
    }
    Edit layout = Indenter.of(source.text(), source.language());
    if (layout.isEmpty()) {
      return then.apply(this, state, true);
    }
    Supplier<Search<Bytes, Reduced>> plain = () -> new Finish(0).layOut(state, then);
    if (source.text().length() - layout.gain() > room) {
      return plain.get();
    }
    return new Search.Ask<>(
        layout.apply(source.text()),
        "layout",
        0.95,
        outcome -> outcome == FAIL ? then.apply(this, state.after(layout), true) : plain.get());
  }

  /** The layout alone, for a part of a text that is swept as a whole. */
  public Search<Bytes, Reduced> arrange(State state) {
    return layOut(
        state,
        (finish, end, laidOut) -> new Search.Done<>(new Reduced(end.text(), List.of(), laidOut)));
  }

  /** Sweeps until that gains nothing, with no passes in between. */
  public static Search<Bytes, Reduced> sweepOnly(State state, boolean laidOut) {
    return new Sweep(state, laidOut)
        .search()
        .then(
            swept ->
                swept.text().equals(state.text())
                    ? new Search.Done<>(new Reduced(swept.text(), Unit.DEFAULT, laidOut))
                    : sweepOnly(swept, laidOut));
  }

  public Search<Bytes, Reduced> sweep(State state, boolean laidOut) {
    Bytes text = state.source().text();
    return new Sweep(state, laidOut)
        .search()
        .then(
            swept ->
                swept.source().text().equals(text)
                    ? new Search.Done<>(new Reduced(text, Unit.DEFAULT, laidOut))
                    : Descent.descend(swept, 1).then(Boundaries::search).then(this::layOut));
  }
}
