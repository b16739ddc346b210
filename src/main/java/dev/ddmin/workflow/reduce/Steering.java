package dev.ddmin.workflow.reduce;

import dev.ddmin.core.Outcome;
import dev.ddmin.engine.Event;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Candidate;
import dev.ddmin.input.Size;
import dev.ddmin.reduce.Strategy;
import dev.ddmin.session.Observer;
import dev.ddmin.session.Session;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Turns a search to the user's edit of the result file. The journal does not record such a turn: a
 * replay that runs out before it has come to the result file shows that there was one.
 */
final class Steering<C extends Candidate> {
  /** Ends the search in progress, for {@link #next} to say where it goes on. */
  static final class Turn extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private static final String STEP = "edit";

  private final Session<C> session;
  private final ReductionTarget<C> target;
  private final BestSoFar<C> best;
  private final Observer observer;
  // The result of the search that is being resumed, until the replay has come to it.
  private Optional<C> awaited = Optional.empty();
  private boolean searching;

  Steering(Session<C> session, ReductionTarget<C> target, BestSoFar<C> best, Observer observer) {
    this.session = session;
    this.target = target;
    this.best = best;
    this.observer = observer;
  }

  void await(Optional<C> earlier) {
    awaited = earlier;
  }

  /** Runs the target's search, unless that has to {@link Turn}. */
  Found<C> steer(Strategy strategy) throws Stopped {
    searching = true;
    try {
      Consumer<Event<C>> watcher = this::watch;
      return target.reduce(session, strategy, watcher.andThen(best), observer::notice);
    } finally {
      searching = false;
    }
  }

  /** Call it before the best is replaced by other means. */
  void follow() {
    awaited = awaited.filter(result -> !result.equals(best.get()));
  }

  private void watch(Event<C> event) {
    // The last checks still tell their events here.
    if (!searching) {
      return;
    }
    follow();
    // With a flaky oracle, runs may come before the replay is over.
    if (event instanceof Event.Started<C> && !session.isFlaky() && isAhead()) {
      throw new Turn();
    }
    if (event instanceof Event.Answered<C> answer
        && (!answer.cached() || answer.verdict().outcome() == Outcome.FAIL)
        && edited().isPresent()) {
      throw new Turn();
    }
  }

  /** Call it when a search has ended by itself. */
  void requireCaughtUp() {
    awaited = awaited.filter(result -> Size.isSmaller(result, best.get()));
    if (isAhead()) {
      throw new Turn();
    }
  }

  /** After a turn: the new best, to search from, or nothing if the search goes on as it was. */
  Optional<C> next() throws Stopped {
    if (edited().isPresent()) {
      return takeEdit();
    }
    Optional<C> ahead = awaited.filter(session::resumesFrom);
    awaited = Optional.empty();
    ahead.ifPresent(result -> best.take(STEP, result));
    return ahead;
  }

  /** Before a search: an edit that has become the best. */
  Optional<C> begin() throws Stopped {
    // Only now may the target be able to know its earlier result again.
    edited()
        .filter(session::resumesFrom)
        .ifPresent(
            earlier -> {
              target.adopt(earlier);
              await(Optional.of(earlier));
            });
    return takeEdit();
  }

  /** Tests the edit, if there is one, and returns it if it has become the best. */
  private Optional<C> takeEdit() throws Stopped {
    Optional<C> edit = edited();
    if (edit.isEmpty()) {
      return edit;
    }
    observer.notice(target.sink().orElseThrow().path() + " was edited; testing that text");
    if (session.outcome(edit.get(), ReductionTarget.LAST_CHECKS) != Outcome.FAIL) {
      observer.notice("the edit does not show the failure, so the search goes on without it");
      best.save();
      return Optional.empty();
    }
    observer.notice("the edit shows the failure, and the search goes on from it");
    awaited = Optional.empty();
    target.adopt(edit.get());
    best.take(STEP, edit.get());
    return edit;
  }

  private boolean isAhead() {
    return awaited.filter(session::resumesFrom).isPresent();
  }

  private Optional<C> edited() {
    try {
      return target.edited();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
