package dev.ddmin.workflow.bisect;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static dev.ddmin.core.Outcome.UNRESOLVED;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.culprit.Bisection;
import dev.ddmin.core.culprit.Bisection.Probe;
import dev.ddmin.core.culprit.Finding;
import dev.ddmin.core.culprit.Run;
import dev.ddmin.core.search.Observation;
import dev.ddmin.core.search.Search;
import dev.ddmin.engine.Event;
import dev.ddmin.engine.Stopped;
import dev.ddmin.git.Repository.Span;
import dev.ddmin.git.Revision;
import dev.ddmin.message.Text;
import dev.ddmin.oracle.workspace.WorkTrees;
import dev.ddmin.session.Goal;
import dev.ddmin.session.Observer;
import dev.ddmin.session.Session;
import dev.ddmin.workflow.isolate.EndpointErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Runs a bisection in work trees. Those are used again until that proves to mislead the oracle, and
 * then it starts anew in clean ones.
 */
final class CulpritSearch implements Goal<Optional<Finding>> {
  private static final int TRIES_TO_LEARN = 30;
  private static final int STEADY = 4;
  private static final int LONG_STREAK = 16;
  // Failures hide more often than passes do.
  private static final int TRIES_TO_FAIL = 16;
  private static final int TRIES_TO_PASS = 8;
  private static final int LEAD = 4;
  // Runs that were cut short leave gaps in the serials of a journal.
  private static final int LONGEST_GAP = 16;

  private final Session<Revision> session;
  private final WorkTrees<Revision> trees;
  private final Span span;
  private final Bisection bisection;
  private final EndpointErrors errors;
  private final Observer observer;
  private Optional<Finding> found = Optional.empty();
  private RunPhase phase = RunPhase.USED;
  // The finished runs of the phase that no search has asked for, in order.
  private final List<Revision> earlier = new ArrayList<>();
  private int nextNumber;
  private int trials;
  private int checks;
  private volatile List<Run> runs = List.of();

  CulpritSearch(
      Session<Revision> session,
      WorkTrees<Revision> trees,
      Span span,
      Bisection bisection,
      EndpointErrors errors,
      Observer observer) {
    this.session = session;
    this.trees = trees;
    this.span = span;
    this.bisection = bisection;
    this.errors = errors;
    this.observer = observer;
    takeUp(RunPhase.CLEAN);
    if (earlier.isEmpty()) {
      takeUp(RunPhase.USED);
    }
  }

  @Override
  public void checkEnds() throws Stopped {
    session.warn();
    if (errors.options().learnsFailure()) {
      learnFailure();
    }
    observer.notice("searching " + Text.count(badEnd(), "commit"));
    session.progress().showProbabilities(() -> bisection.probabilities(runs));
    if (phase == RunPhase.CLEAN) {
      session.distrustBuilds();
    }
  }

  /** It finds nothing if used trees turn out to mislead the oracle. */
  @Override
  public void search() throws Stopped {
    if (phase == RunPhase.USED) {
      Search<Probe, Finding> rest = follow(untilStreak(start(), UNRESOLVED, 0));
      boolean goesOn = rest instanceof Search.Done || !usedTreesMislead();
      found = goesOn ? Optional.of(follow(rest)) : Optional.empty();
      return;
    }
    observer.notice(
        "the oracle seems to answer differently in a tree that was used before, so each run now"
            + " gets a clean tree");
    found = Optional.of(follow(start()));
  }

  /** If an end is at fault, the last run of the session shows how. */
  @Override
  public boolean confirm(boolean complete) throws Stopped {
    if (!complete || found.isEmpty()) {
      return false;
    }
    if (phase == RunPhase.USED) {
      return !cleanTreesContradict(found.get());
    }
    Optional<Run> end = endAtFault(found.get());
    int tries = 0;
    while (end.isPresent() && tries++ < TRIES_TO_PASS && showsAfresh(end.get())) {
      // The last run is shown to the user, as one of those that went wrong.
    }
    return true;
  }

  @Override
  public void restartInCleanTrees() {
    takeUp(RunPhase.CLEAN);
  }

  @Override
  public Optional<Finding> best() {
    return found;
  }

  /** A run that is about to be made apart from the search. */
  Revision inCleanTree(int commit) {
    trees.reuse(false);
    return RunPhase.CHECK.revision(span, commit, checks++, false);
  }

  /** Only the bad end can teach the failure: a commit in between may be broken in another way. */
  private void learnFailure() throws Stopped {
    for (int tries = 1; ; tries++) {
      // Each of these runs is also evidence in the search.
      Revision bad = phase.revision(span, badEnd(), nextNumber++, false);
      earlier.add(bad);
      Outcome outcome = session.check(bad);
      if (outcome == FAIL) {
        session.announceFailure();
        return;
      }
      if (tries == TRIES_TO_LEARN || (tries >= STEADY && outcome != PASS)) {
        throw errors.badDoesNotFail(session);
      }
      if (tries == STEADY && goodAlwaysFails()) {
        throw errors.reversed(session);
      }
    }
  }

  private boolean goodAlwaysFails() throws Stopped {
    for (int i = 0; i < STEADY; i++) {
      if (!showsAfresh(new Run(0, FAIL))) {
        return false;
      }
    }
    return true;
  }

  /** Takes up a phase where the journal leaves it, whatever the jobs were that ran it. */
  private void takeUp(RunPhase wanted) {
    phase = wanted;
    earlier.clear();
    nextNumber = 0;
    for (int n = 0; session.isResumed() && n < nextNumber + LONGEST_GAP; n++) {
      for (int commit = 0; commit <= badEnd(); commit++) {
        Revision revision = phase.revision(span, commit, n, false);
        if (session.known(revision).isPresent()) {
          earlier.add(revision);
          nextNumber = n + 1;
        }
      }
    }
  }

  private Search<Probe, Finding> start() {
    runs = List.of();
    return bisection.search(earlier.stream().map(Revision::place).toList());
  }

  /**
   * Runs a search until most of its runs are one long streak, as when leftovers decide them all.
   * Noise seldom does that, and so seldom pays for the trials that follow.
   */
  private static Search<Probe, Search<Probe, Finding>> untilStreak(
      Search<Probe, Finding> state, Outcome last, int streak) {
    if (!(state instanceof Search.Ask<Probe, Finding> ask)
        || (streak >= LONG_STREAK && 2 * streak > ask.candidate().serial())) {
      return new Search.Done<>(state);
    }
    return new Search.Ask<>(
        ask.candidate(),
        ask.step(),
        ask.failChance(),
        outcome ->
            untilStreak(
                ask.next().apply(new Observation(outcome)),
                outcome,
                outcome == last ? streak + 1 : 1));
  }

  /** Whether an end has its outcome in clean trees, and never in used ones. */
  private boolean usedTreesMislead() throws Stopped {
    for (Run end : ends()) {
      if (!shows(RunPhase.USED_TRIAL, end) && shows(RunPhase.CLEAN_TRIAL, end)) {
        return true;
      }
    }
    return false;
  }

  private boolean cleanTreesContradict(Finding finding) throws Stopped {
    Optional<Run> end = endAtFault(finding);
    if (end.isPresent()) {
      return shows(RunPhase.CLEAN_TRIAL, end.get()) || showsAfresh(end.get());
    }
    if (finding.blamed().isEmpty()) {
      return endsDifferInCleanTrees();
    }
    Optional<Run> hidden =
        runs.stream()
            .filter(run -> run.outcome() == UNRESOLVED && finding.blamed().contains(run.commit()))
            .findFirst();
    return finding.kind() == Finding.Kind.RANGE
        && hidden.isPresent()
        && trial(RunPhase.CLEAN_TRIAL, hidden.get().commit()) != UNRESOLVED;
  }

  /** The end that never had its outcome, with that outcome. */
  private Optional<Run> endAtFault(Finding finding) {
    return switch (finding.kind()) {
      case NEVER_FAILS, BAD_UNRESOLVED -> Optional.of(new Run(badEnd(), FAIL));
      case ALWAYS_FAILS, GOOD_UNRESOLVED -> Optional.of(new Run(0, PASS));
      default -> Optional.empty();
    };
  }

  /**
   * A stale build comes and goes with the order of the runs, and so can pass for a flake. The
   * further the bad end leads in failures, the longer this looks.
   */
  private boolean endsDifferInCleanTrees() throws Stopped {
    int lead = 0;
    for (int round = 0; lead < LEAD && round < TRIES_TO_FAIL + TRIES_TO_PASS * lead; round++) {
      lead += trial(RunPhase.CLEAN_TRIAL, badEnd()) == FAIL ? 1 : 0;
      lead -= trial(RunPhase.CLEAN_TRIAL, 0) == PASS ? 0 : 1;
    }
    return lead == LEAD;
  }

  private boolean showsAfresh(Run end) throws Stopped {
    return session.check(inCleanTree(end.commit())) == end.outcome();
  }

  private boolean shows(RunPhase where, Run end) throws Stopped {
    if (where == RunPhase.USED_TRIAL
        && session.isResumed()
        && session.known(where.revision(span, end.commit(), trials, false)).isEmpty()) {
      // The trees did not outlast the interruption, so this one has yet to be used.
      trees.reuse(true);
      session.check(new Revision(span.commits().get(end.commit()), end.commit(), -1, false));
    }
    for (int i = 0; i < (end.outcome() == FAIL ? TRIES_TO_FAIL : TRIES_TO_PASS); i++) {
      if (trial(where, end.commit()) == end.outcome()) {
        return true;
      }
    }
    return false;
  }

  /** One run at a time, since a second job might get a new tree. */
  private Outcome trial(RunPhase where, int commit) throws Stopped {
    trees.reuse(where == RunPhase.USED_TRIAL);
    Revision revision = where.revision(span, commit, trials++, false);
    return session.run(new Search.Ask<>(revision, "check", 0, Search.Done::new), 0, event -> {});
  }

  private <R> R follow(Search<Probe, R> search) throws Stopped {
    trees.reuse(phase == RunPhase.USED);
    return session.run(
        asking(search),
        0,
        event -> {
          if (event instanceof Event.Answered<Revision> answer) {
            Outcome outcome = answer.verdict().outcome();
            runs = plus(runs, new Run(answer.candidate().place(), outcome));
            observer.detail(
                answer.candidate().commit() + ": " + outcome.name().toLowerCase(Locale.ROOT));
          }
        });
  }

  private <R> Search<Revision, R> asking(Search<Probe, R> search) {
    if (!(search instanceof Search.Ask<Probe, R> ask)) {
      return new Search.Done<>(((Search.Done<Probe, R>) search).result());
    }
    Probe probe = ask.candidate();
    int beyond = probe.serial() - earlier.size();
    return new Search.Ask<>(
        beyond < 0
            ? earlier.get(probe.serial())
            : phase.revision(span, probe.commit(), nextNumber + beyond, probe.verifies()),
        ask.step(),
        ask.failChance(),
        outcome -> asking(ask.next().apply(new Observation(outcome))));
  }

  private List<Run> ends() {
    return List.of(new Run(badEnd(), FAIL), new Run(0, PASS));
  }

  private int badEnd() {
    return span.commits().size() - 1;
  }

  private static List<Run> plus(List<Run> runs, Run run) {
    return Stream.concat(runs.stream(), Stream.of(run)).toList();
  }
}
