package dev.ddmin.reduce.search;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.input.Size;
import dev.ddmin.reduce.edit.Passes;
import dev.ddmin.reduce.move.Batch;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Pass;
import dev.ddmin.reduce.move.Pass.Trait;
import dev.ddmin.reduce.move.Source;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The heart of the default strategy: makes moves for as long as any is worth a run. */
public final class Descent {
  // The bytes that a run must promise: at all, and on a detour.
  private static final double LEAST_VALUE = 0.12;
  private static final double LEAST_ON_DETOUR = 0.5;
  // A move may make the text this much longer, in the hope that more goes after it.
  private static final double MOST_GROWTH = 0.5;
  // So many such moves in a row may keep the failure and come to nothing; five times as many may
  // lose it.
  private static final int PATIENCE = 3;
  private static final int LOSSES_FOR_A_DETOUR = 5;

  // A search of so many tests can afford to start over on a result of at most this size, and
  // again for as long as that pays.
  private static final int LONG_SEARCH = 300;
  private static final int LARGEST_AFRESH = 2000;
  private static final double CLEARLY_SMALLER = 0.95;

  private record Detour(Pass pass, Move move, Edit edit, int growth) {}

  private Descent() {}

  /** All that the passes can do. */
  public static Search<Bytes, State> search(State start) {
    return descend(start, Math.max(1, start.source().size() / 16))
        .then(end -> end.odds().tests() >= LONG_SEARCH ? afresh(end) : new Search.Done<>(end))
        .then(Boundaries::search);
  }

  /** Makes all moves that are worth a run, then the detours. */
  static Search<Bytes, State> descend(State start, int grain) {
    return rounds(start, grain).then(state -> detours(state, PATIENCE * LOSSES_FOR_A_DETOUR));
  }

  /** What a long search has learned is mostly about text that is gone, so it looks again. */
  private static Search<Bytes, State> afresh(State state) {
    int size = state.source().size();
    return size > LARGEST_AFRESH
        ? new Search.Done<>(state)
        : descend(state.knowing(state.memory().onlyRoots(), SuccessRates.NONE), 1)
            .then(
                end ->
                    end.source().size() < CLEARLY_SMALLER * size
                        ? afresh(end)
                        : new Search.Done<>(end));
  }

  /** Only the moves that make the text smaller at once. */
  private static Search<Bytes, State> rounds(State start, int grain) {
    return rounds(start, grain, LEAST_VALUE);
  }

  private static Search<Bytes, State> rounds(State start, int grain, double least) {
    return Search.repeat(
            new Round.End(start, grain),
            end ->
                Optional.of(end)
                    .filter(last -> last.grain() > 0)
                    .map(last -> Round.search(last.state(), last.grain(), least)))
        .map(Round.End::state);
  }

  /**
   * Makes a move that gains nothing, goes on from there, and keeps the outcome if it is smaller.
   */
  private static Search<Bytes, State> detours(State state, int patience) {
    Optional<Detour> next = patience > 0 ? leastGrowth(state) : Optional.empty();
    if (next.isEmpty()) {
      return new Search.Done<>(state);
    }
    Detour detour = next.get();
    State tried = state.losing(Stream.of(detour.move.key()));
    Draft grown = new Draft(tried).gaining(detour.edit, 0);
    return new Search.Ask<>(
        grown.candidate(Edit.NONE),
        detour.pass.name(),
        0.4,
        outcome ->
            outcome != FAIL
                ? detours(tried, patience - 1)
                : rounds(grown.state().aged(), 1, LEAST_ON_DETOUR)
                    .then(
                        end ->
                            Size.isSmaller(end.text(), state.text())
                                ? rounds(end, 1)
                                    .then(on -> detours(on, PATIENCE * LOSSES_FOR_A_DETOUR))
                                : back(tried.knowing(tried.memory(), end.odds()), patience)));
  }

  /** The last candidate that failed is the result, so the earlier one is asked about again. */
  private static Search<Bytes, State> back(State state, int patience) {
    return new Search.Ask<>(
        state.text(), "back", 1, outcome -> detours(state, patience - LOSSES_FOR_A_DETOUR));
  }

  private static Optional<Detour> leastGrowth(State state) {
    Source source = state.informed();
    return Passes.of(source).stream()
        .filter(pass -> pass.has(Trait.MAY_GROW))
        .flatMap(
            pass ->
                pass.generator()
                    .moves(source, 1)
                    .filter(move -> !state.memory().has(move.key()))
                    .filter(move -> source.gain(move.outline()) <= 0)
                    .map(
                        move -> {
                          Edit edit = Batch.of(source, Edit.NONE, List.of(move));
                          return new Detour(pass, move, edit, -source.gain(edit));
                        }))
        .filter(detour -> detour.growth <= MOST_GROWTH * source.size())
        .sorted(Comparator.comparingInt(Detour::growth))
        .filter(detour -> !source.breaksSyntax(detour.edit))
        .filter(d -> source.dependencies().dangling(d.edit, node -> false).findAny().isEmpty())
        .findFirst();
  }
}
