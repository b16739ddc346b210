package dev.ddmin.core.search;

import dev.ddmin.core.Oracle;
import dev.ddmin.core.Outcome;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * One state of a search: a result, or a candidate to test and a successor for each outcome.
 *
 * <p>States never change, so a caller may look at the successors of outcomes that have not happened
 * yet. That is how a search written as a sequence runs in parallel and still has one result.
 *
 * @param <C> the candidates
 * @param <R> the result
 */
public sealed interface Search<C, R> {
  /** The end of a search. */
  record Done<C, R>(R result) implements Search<C, R> {}

  /**
   * A question for the oracle.
   *
   * @param step the name of the part of the search that asks
   * @param failChance a guess between 0 and 1, which says what is worth running ahead
   * @param readsHints whether the successor may depend on more than the outcome
   * @param next the successor for each observation; it may be costly, and is for one thread at a
   *     time
   */
  record Ask<C, R>(
      C candidate,
      String step,
      double failChance,
      boolean readsHints,
      Function<Observation, Search<C, R>> next)
      implements Search<C, R> {
    /** A question whose successor depends on the outcome alone. */
    public Ask(C candidate, String step, double failChance, Function<Outcome, Search<C, R>> next) {
      this(candidate, step, failChance, false, seen -> next.apply(seen.outcome()));
    }

    /** The same question with other successors. */
    public <S> Ask<C, S> leadingTo(Function<Observation, Search<C, S>> other) {
      return new Ask<>(candidate, step, failChance, readsHints, other);
    }
  }

  /** This search, and then the one that its result leads to. */
  default <S> Search<C, S> then(Function<R, Search<C, S>> rest) {
    if (this instanceof Ask<C, R> ask) {
      return ask.leadingTo(seen -> ask.next.apply(seen).then(rest));
    }
    return rest.apply(((Done<C, R>) this).result);
  }

  /** This search with its result converted. */
  default <S> Search<C, S> map(Function<R, S> convert) {
    return then(result -> new Done<>(convert.apply(result)));
  }

  /** This search with its candidates converted. */
  default <D> Search<D, R> asking(Function<C, D> convert) {
    return converted(UnaryOperator.identity(), convert);
  }

  /** This search with its candidates converted, asking under the given name. */
  default <D> Search<D, R> asking(String step, Function<C, D> convert) {
    return converted(old -> step, convert);
  }

  private <D> Search<D, R> converted(UnaryOperator<String> rename, Function<C, D> convert) {
    if (this instanceof Ask<C, R> ask) {
      return new Ask<>(
          convert.apply(ask.candidate),
          rename.apply(ask.step),
          ask.failChance,
          ask.readsHints,
          seen -> ask.next.apply(seen).converted(rename, convert));
    }
    return new Done<>(((Done<C, R>) this).result);
  }

  /** This search with one outcome taken for the failure, and every other for a pass. */
  default Search<C, R> seeking(Outcome sought) {
    if (this instanceof Ask<C, R> ask) {
      return new Ask<>(
          ask.candidate,
          ask.step,
          sought == Outcome.FAIL ? ask.failChance : 1 - ask.failChance,
          outcome ->
              ask.next
                  .apply(new Observation(outcome == sought ? Outcome.FAIL : Outcome.PASS))
                  .seeking(sought));
    }
    return this;
  }

  /** This search, with each candidate that is not allowed taken as unresolved without a test. */
  default Search<C, R> only(Predicate<C> allowed) {
    Search<C, R> state = this;
    while (state instanceof Ask<C, R> ask) {
      if (allowed.test(ask.candidate)) {
        return ask.leadingTo(seen -> ask.next.apply(seen).only(allowed));
      }
      state = ask.next.apply(new Observation(Outcome.UNRESOLVED));
    }
    return state;
  }

  /** Runs one search after another, each from the result of the last, while there is one. */
  static <C, R> Search<C, R> repeat(R start, Function<R, Optional<Search<C, R>>> step) {
    R state = start;
    // A loop, for any number of steps in a row may end without a question.
    for (var next = step.apply(state); next.isPresent(); next = step.apply(state)) {
      if (!(next.get() instanceof Done<C, R> done)) {
        return next.get().then(result -> repeat(result, step));
      }
      state = done.result;
    }
    return new Done<>(state);
  }

  /** Runs this search to its end, one test after another, with no cache. */
  default R run(Oracle<C> oracle) {
    return observe(candidate -> new Observation(oracle.test(candidate)));
  }

  /** As {@link #run}, for an oracle that gives hints. */
  default R observe(Function<C, Observation> oracle) {
    Search<C, R> state = this;
    while (state instanceof Ask<C, R> ask) {
      state = ask.next.apply(oracle.apply(ask.candidate));
    }
    return ((Done<C, R>) state).result;
  }
}
