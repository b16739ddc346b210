package dev.ddmin.reduce.search;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.input.Unit;
import dev.ddmin.reduce.layout.Indenter;
import dev.ddmin.reduce.move.Source;

/**
 * The end of the default strategy: lays the text out and sweeps it. A gain in the sweep may open
 * new moves, so those get their turn before it goes on.
 *
 * @param room the most bytes that a laid-out text may have; 0 for no layout
 */
public record Finish(int room) {
  public Search<Bytes, Reduced> layOut(State state) {
    Source source = state.source();
    if (room == 0 || source.size() == 0) {
      return Blanks.squeeze(state).then(squeezed -> sweep(squeezed, false));
    }
    Edit layout = Indenter.of(source.text(), source.language());
    if (layout.isEmpty()) {
      return sweep(state, true);
    }
    Finish plain = new Finish(0);
    if (source.text().length() - layout.gain() > room) {
      return plain.layOut(state);
    }
    return new Search.Ask<>(
        layout.apply(source.text()),
        "layout",
        0.95,
        outcome -> outcome == FAIL ? sweep(state.after(layout), true) : plain.layOut(state));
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
