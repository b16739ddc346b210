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
import dev.ddmin.engine.Stopped;
import dev.ddmin.git.Repository.Span;
import dev.ddmin.git.Revision;
import dev.ddmin.message.Text;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.session.Goal;
import dev.ddmin.session.Observer;
import dev.ddmin.session.Session;
import dev.ddmin.workflow.isolate.StaleBuilds;
import dev.ddmin.workflow.isolate.StaleBuilds.End;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Runs a bisection in work trees. Those are used again until that proves to mislead the oracle, and
 * then it starts anew in clean ones. Its findings are as {@link CommitRuns} has outcomes.
 */
final class CulpritSearch implements Goal<Optional<Finding>> {
  private static final int TRIES_TO_LEARN = 30;
  private static final int STEADY = 4;
  private static final int LONG_STREAK = 16;
  private static final int LEAD = 4;

  private final Session<Revision> session;
  private final StaleBuilds builds;
  private final CommitRuns runs;
  private final ParentChecks parents;
  private final Ends ends;
  private final Function<Span, Bisection> bisections;
  private final Observer observer;
  private Optional<Finding> found = Optional.empty();
  private Optional<String> doubt = Optional.empty();
  private String sign = "the oracle seems to answer differently in a tree that was used before";

  CulpritSearch(
      Session<Revision> session,
      StaleBuilds builds,
      CommitRuns runs,
      ParentChecks parents,
      Ends ends,
      Function<Span, Bisection> bisections,
      Observer observer) {
    this.session = session;
    this.builds = builds;
    this.runs = runs;
    this.parents = parents;
    this.ends = ends;
    this.bisections = bisections;
    this.observer = observer;
  }

  @Override
  public void checkEnds() throws Stopped {
    boolean hadCleanTrees = runs.takeUp(RunPhase.CLEAN);
    if (!hadCleanTrees) {
      runs.takeUp(RunPhase.USED);
    }
    session.warn();
    // The ends run first and alone, for they show which files runs need and may change.
    int failing = ends.findsFix() ? 0 : runs.span().last();
    OracleSpec oracle = ends.errors().options();
    if (oracle.learnsFailure() || oracle.failure().compares()) {
      learnFailure(failing);
    } else {
      runs.runEnd(failing);
    }
    runs.runEnd(runs.span().last() - failing);
    observer.notice("searching " + Text.count(runs.span().last(), "commit"));
    if (hadCleanTrees) {
      builds.distrust();
      builds.announce(sign);
    }
  }

  /** It finds nothing if used trees turn out to mislead the oracle. */
  @Override
  public void search() throws IOException, Stopped {
    found = Optional.empty();
    Optional<Finding> finding = bisect();
    while (finding.isPresent() && parents.leaveOutOldBranches(finding.get())) {
      finding = bisect();
    }
    doubt = finding.isPresent() ? parents.doubt(finding.get()) : Optional.empty();
    found = finding;
  }

  /** If an end is at fault, the last run of the session shows how. */
  @Override
  public boolean confirm(boolean complete) throws Stopped {
    if (!complete || found.isEmpty()) {
      return false;
    }
    if (!builds.areDistrusted()) {
      return !cleanTreesContradict(found.get());
    }
    Optional<Run> end = endAtFault(found.get());
    int tries = 0;
    while (end.isPresent() && tries++ < CommitRuns.TRIES_TO_PASS && showsAfresh(end.get())) {
      // The last run is shown to the user, as one of those that went wrong.
    }
    return true;
  }

  @Override
  public void restartInCleanTrees() {
    builds.distrust();
    builds.announce(sign);
    runs.takeUp(RunPhase.CLEAN);
  }

  @Override
  public Optional<Finding> best() {
    return found;
  }

  /** Why the commit that was found cannot be blamed, if it cannot. */
  Optional<String> doubt() {
    return doubt;
  }

  /** Only the end that fails can teach the failure: a commit in between may be broken otherwise. */
  private void learnFailure(int failing) throws Stopped {
    Run otherFails = new Run(runs.span().last() - failing, ends.orient(FAIL));
    for (int tries = 1; ; tries++) {
      Outcome outcome = ends.orient(runs.runFirst(failing));
      if (outcome == FAIL) {
        // Between revisions only a comparison learns what varies.
        boolean compares = ends.errors().options().failure().compares();
        session.learnFailure(compares ? () -> runs.runFirst(failing) : () -> {});
        return;
      }
      if (tries == TRIES_TO_LEARN || (tries >= STEADY && outcome != PASS)) {
        throw ends.errors().badDoesNotFail(session);
      }
      if (tries == STEADY && alwaysShows(otherFails)) {
        throw ends.reversed(session);
      }
    }
  }

  private boolean alwaysShows(Run end) throws Stopped {
    for (int i = 0; i < STEADY; i++) {
      if (!showsAfresh(end)) {
        return false;
      }
    }
    return true;
  }

  private Optional<Finding> bisect() throws Stopped {
    Span span = runs.span();
    Bisection bisection = bisections.apply(span);
    session.progress().showProbabilities(() -> bisection.probabilities(runs.runsIn(span)));
    Search<Probe, Finding> search = runs.start(bisection);
    if (!builds.areDistrusted()) {
      search = runs.follow(untilStreak(search, UNRESOLVED, 0));
      if (search instanceof Search.Ask && usedTreesMislead()) {
        return Optional.empty();
      }
    }
    return Optional.of(runs.follow(search));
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
    for (Run wanted : List.of(new Run(runs.span().last(), FAIL), new Run(0, PASS))) {
      End end = runs.end(wanted);
      if (!builds.showsInUsedTrees(end) && builds.showsInCleanTrees(end)) {
        sign = end.sign();
        return true;
      }
    }
    return false;
  }

  private boolean cleanTreesContradict(Finding finding) throws Stopped {
    Optional<Run> end = endAtFault(finding);
    if (end.isPresent()) {
      return builds.showsInCleanTrees(runs.end(end.get())) || showsAfresh(end.get());
    }
    if (finding.blamed().isEmpty()) {
      return endsDifferInCleanTrees();
    }
    Optional<Run> hidden =
        runs.runsIn(runs.span()).stream()
            .filter(run -> run.outcome() == UNRESOLVED && finding.blamed().contains(run.commit()))
            .findFirst();
    return finding.kind() == Finding.Kind.RANGE
        && hidden.isPresent()
        && runs.cleanTrial(hidden.get().commit()) != UNRESOLVED;
  }

  /** The end that never had its outcome, with that outcome. */
  private Optional<Run> endAtFault(Finding finding) {
    return switch (finding.kind()) {
      case NEVER_FAILS, BAD_UNRESOLVED -> Optional.of(new Run(runs.span().last(), FAIL));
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
    for (int round = 0;
        lead < LEAD && round < CommitRuns.TRIES_TO_FAIL + CommitRuns.TRIES_TO_PASS * lead;
        round++) {
      lead += runs.cleanTrial(runs.span().last()) == FAIL ? 1 : 0;
      lead -= runs.cleanTrial(0) == PASS ? 0 : 1;
    }
    return lead == LEAD;
  }

  private boolean showsAfresh(Run end) throws Stopped {
    return runs.runApart(runs.span().commits().get(end.commit())) == end.outcome();
  }
}
