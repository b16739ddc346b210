package dev.ddmin.workflow.reduce;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Candidate;
import dev.ddmin.input.Size;
import dev.ddmin.input.Unit;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.session.Goal;
import dev.ddmin.session.Observer;
import dev.ddmin.session.Session;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The smallest candidate that still fails. */
final class ReduceGoal<C extends Candidate> implements Goal<Found<C>> {
  private static final String ALLOW_EMPTY = " If the empty input really fails, add --allow-empty.";
  // The step that is credited with what the result file had gained.
  private static final String RESUME = "resume";

  private final Session<C> session;
  private final ReductionTarget<C> target;
  private final BestSoFar<C> best;
  private final ReduceRequest request;
  private final Observer observer;
  private final Optional<Transforms<C>> transforms;
  private final Steering<C> steering;
  private Optional<C> earlier = Optional.empty();
  // Where the user has the search start, and what the target is ready to search from.
  private C origin;
  private C prepared;
  private List<Unit> minimalBy = List.of();

  ReduceGoal(
      Session<C> session,
      ReductionTarget<C> target,
      BestSoFar<C> best,
      ReduceRequest request,
      Optional<Transforms<C>> transforms,
      Observer observer) {
    this.session = session;
    this.target = target;
    this.best = best;
    this.request = request;
    this.transforms = transforms;
    this.observer = observer;
    steering = new Steering<>(session, target, best, observer);
    origin = target.original();
    prepared = origin;
  }

  @Override
  public void checkEnds() throws IOException, Stopped {
    earlier = target.earlierBest(session);
    origin = earlier.filter(any -> session.isMigrated()).orElse(target.original());
    prepared = origin;
    target.prepare(origin, request.strategy(), observer::notice);
    session.reproduce();
    best.offer(RESUME, origin);
    steering.await(earlier);
  }

  @Override
  public void search() throws IOException, Stopped {
    Optional<C> cut = cut(origin);
    if (emptyFails()) {
      best.conclude(target.empty());
      minimalBy = request.strategy().units();
      return;
    }
    target.keepOriginal();
    cut.ifPresent(rest -> best.offer("files", rest));
    origin = steering.begin().orElse(origin);
    while (true) {
      try {
        searchFromOrigin();
        steering.requireCaughtUp();
        break;
      } catch (Steering.Turn turn) {
        origin = steering.next().orElse(origin);
      }
    }
    // A flaky oracle may have let the empty input pass at first.
    if (best.get().equals(target.empty())) {
      emptyFails();
    }
  }

  /** Transforms come first and last. At the end, one may pay only once its output is reduced. */
  private void searchFromOrigin() throws Stopped {
    conclude(reduce(shrunk(origin)));
    for (boolean gained = transforms.isPresent(); gained; ) {
      gained = false;
      for (String snippet : transforms.orElseThrow().snippets()) {
        C before = best.get();
        Optional<C> made = transforms.get().apply(session, snippet, before, any -> true);
        if (made.isPresent()) {
          best.offer(Transforms.STEP, made.get());
          Found<C> found = reduce(shrunk(made.get()));
          boolean smaller = Size.isSmaller(found.candidate(), before);
          conclude(smaller ? found : new Found<>(before, minimalBy));
          gained |= smaller;
        }
      }
    }
  }

  /** Applies the transforms for as long as one gives something smaller at once. */
  private C shrunk(C start) throws Stopped {
    C now = start;
    for (boolean gained = transforms.isPresent(); gained; ) {
      gained = false;
      for (String snippet : transforms.orElseThrow().snippets()) {
        C from = now;
        now =
            transforms
                .get()
                .apply(session, snippet, from, made -> Size.isSmaller(made, from))
                .orElse(from);
        gained |= !now.equals(from);
        steering.follow();
        best.offer(Transforms.STEP, now);
      }
    }
    return now;
  }

  private Found<C> reduce(C start) throws Stopped {
    if (!start.equals(prepared)) {
      cut(start).ifPresent(rest -> best.offer("files", rest));
    }
    return steering.steer(request.strategy());
  }

  private Optional<C> cut(C start) throws Stopped {
    if (!start.equals(prepared)) {
      prepared = start;
      target.prepare(start, request.strategy(), observer::notice);
    }
    return target.firstCut(session, observer::notice);
  }

  private void conclude(Found<C> found) {
    best.conclude(found.candidate());
    minimalBy = found.minimalBy();
  }

  /** Falls back on earlier results until one fails. */
  @Override
  public boolean confirm(boolean complete) throws Stopped {
    if (!complete) {
      // A resumed search may be stopped before it has caught up with itself.
      earlier
          .filter(old -> Size.isSmaller(old, best.get()))
          .ifPresent(old -> best.offer(RESUME, old));
    }
    if (best.get().equals(target.original())) {
      return true;
    }
    session.beginLastChecks();
    if (session.shows(best.get(), FAIL)) {
      if (complete && session.failsSteadily(best.get())) {
        requireControlPasses();
      }
      return true;
    }
    if (complete && session.isNewlyFlaky()) {
      return false;
    }
    session.requireNoOutage();
    observer.error(
        "the result no longer fails when tested again: the oracle is flaky, or was only slow."
            + " Going back to the last one that does.");
    minimalBy = List.of();
    boolean fails = false;
    while (!fails && best.retreat()) {
      fails = best.get().equals(target.original()) || session.shows(best.get(), FAIL);
    }
    return true;
  }

  @Override
  public Found<C> best() {
    return new Found<>(best.get(), minimalBy);
  }

  /** The result's failures mean nothing if by now everything fails. */
  private void requireControlPasses() throws Stopped {
    C control = target.empty();
    if (!control.equals(best.get())
        && session.repeat(control) == FAIL
        && session.repeat(control) == FAIL
        && session.repeat(control) == FAIL) {
      throw session.giveUp(
          Reason.EMPTY_FAILS,
          "the empty input has begun to fail too, so the result may lack the bug. Is something down"
              + " that the test needs? Fix that, and start afresh.\n"
              + session.lastRun());
    }
  }

  /** Unless the user allows it, that is taken for a mistake. */
  private boolean emptyFails() throws IOException, Stopped {
    boolean fails = session.outcome(target.empty(), ReductionTarget.LAST_CHECKS) == FAIL;
    if (fails && !session.isFlaky()) {
      // One run is too little to end a search on.
      boolean unused = session.failsSteadily(target.empty());
      fails = session.outcome(target.empty(), ReductionTarget.LAST_CHECKS) == FAIL;
    }
    if (fails && !request.allowEmpty()) {
      String why =
          target.original().equals(target.empty())
              ? "the input is empty, so there is nothing to reduce."
              : session.diagnosis().emptyFails();
      throw session.giveUp(Reason.EMPTY_FAILS, why + ALLOW_EMPTY);
    }
    return fails;
  }
}
