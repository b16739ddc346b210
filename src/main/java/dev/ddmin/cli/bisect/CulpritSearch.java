package dev.ddmin.cli.bisect;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static dev.ddmin.core.Outcome.UNRESOLVED;

import dev.ddmin.cli.session.Session;
import dev.ddmin.core.Outcome;
import dev.ddmin.core.culprit.Bisection;
import dev.ddmin.core.culprit.Bisection.Probe;
import dev.ddmin.core.culprit.Finding;
import dev.ddmin.core.culprit.Run;
import dev.ddmin.core.search.Search;
import dev.ddmin.engine.Event;
import dev.ddmin.engine.Stopped;
import dev.ddmin.git.Repository.Span;
import dev.ddmin.git.Revision;
import dev.ddmin.report.Console;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Runs a bisection in work trees. Those are used again until that proves to mislead the oracle, and
 * then it starts anew in clean ones.
 */
final class CulpritSearch {
  private static final int LONG_STREAK = 16;
  private static final int TRIES_IN_USED_TREES = 16;
  private static final int TRIES_IN_CLEAN_TREES = 4;
  // Runs that were cut short leave gaps in the serials of a journal.
  private static final int LONGEST_GAP = 16;

  private final Session<Revision> session;
  private final Span span;
  private final Bisection bisection;
  private final Console console;
  private Series series = Series.USED;
  // The finished runs of the series that no search has asked for, in order.
  private final List<Revision> earlier = new ArrayList<>();
  private int nextNumber;
  private int trials;
  private int checks;
  private volatile List<Run> runs = List.of();

  CulpritSearch(Session<Revision> session, Span span, Bisection bisection, Console console) {
    this.session = session;
    this.span = span;
    this.bisection = bisection;
    this.console = console;
    recall(Series.CLEAN);
    if (earlier.isEmpty()) {
      recall(Series.USED);
    }
  }

  /** As {@link Bisection#probabilities}, of the answers so far. Any thread may call it. */
  double[] probabilities() {
    return bisection.probabilities(runs);
  }

  /** A fresh run of the bad end before the search, which counts as evidence in it. */
  Outcome checkBadEnd() throws Stopped {
    Revision bad = series.revision(span, badEnd(), nextNumber++, false);
    earlier.add(bad);
    return session.check(bad);
  }

  Finding run() throws Stopped {
    session.progress().showProbabilities(this::probabilities);
    if (series == Series.USED) {
      Search<Probe, Finding> rest = follow(untilStreak(start(), UNRESOLVED, 0));
      if (rest instanceof Search.Done || !usedTreesMislead()) {
        Finding finding = follow(rest);
        if (!cleanTreesContradict(finding)) {
          return finding;
        }
      }
      recall(Series.CLEAN);
    }
    session.beginLastChecks();
    console.notice(
        "the oracle answers differently in a tree that was used before, so incremental builds"
            + " cannot be trusted; each run now gets a clean tree");
    return follow(start());
  }

  /** A fresh run apart from the search. */
  Outcome checkInCleanTree(int commit) throws Stopped {
    return session.check(inCleanTree(commit));
  }

  Revision inCleanTree(int commit) {
    return Series.CHECK.revision(span, commit, checks++, true);
  }

  /** Takes up a series where the journal leaves it, whatever the jobs were that ran it. */
  private void recall(Series wanted) {
    series = wanted;
    earlier.clear();
    nextNumber = 0;
    for (int n = 0; session.isResumed() && n < nextNumber + LONGEST_GAP; n++) {
      for (int commit = 0; commit <= badEnd(); commit++) {
        Revision revision = series.revision(span, commit, n, false);
        if (session.known(revision).isPresent()) {
          earlier.add(revision);
          nextNumber = n + 1;
        }
      }
    }
  }

  private Search<Probe, Finding> start() {
    runs = List.of();
    return bisection.search(earlier.stream().map(revision -> (int) revision.size()).toList());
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
            untilStreak(ask.next().apply(outcome), outcome, outcome == last ? streak + 1 : 1));
  }

  /** Whether an end has its outcome in clean trees, and never in used ones. */
  private boolean usedTreesMislead() throws Stopped {
    for (Run end : ends()) {
      if (!shows(Series.USED_TRIAL, end, TRIES_IN_USED_TREES)
          && shows(Series.CLEAN_TRIAL, end, TRIES_IN_CLEAN_TREES)) {
        return true;
      }
    }
    return false;
  }

  /** A stale build comes and goes with the order of the runs, and so can pass for a flake. */
  private boolean cleanTreesContradict(Finding finding) throws Stopped {
    if (!finding.blamed().isEmpty()) {
      Optional<Run> hidden =
          runs.stream()
              .filter(run -> run.outcome() == UNRESOLVED && finding.blamed().contains(run.commit()))
              .findFirst();
      return finding.kind() == Finding.Kind.RANGE
          && hidden.isPresent()
          && !shows(Series.CLEAN_TRIAL, hidden.get(), 1);
    }
    for (int i = 0; i < TRIES_IN_CLEAN_TREES; i++) {
      for (Run end : ends()) {
        if (!shows(Series.CLEAN_TRIAL, end, 1)) {
          return false;
        }
      }
    }
    return true;
  }

  /** One run at a time, since a second job might get a new tree. */
  private boolean shows(Series trees, Run expected, int tries) throws Stopped {
    for (int i = 0; i < tries; i++) {
      Revision revision = trees.revision(span, expected.commit(), trials++, false);
      boolean reopened = trees == Series.USED_TRIAL && i == 0 && session.isResumed();
      if (reopened && session.known(revision).isEmpty()) {
        // The trees did not outlast the interruption, so this one has yet to be used.
        session.check(new Revision(revision.commit(), revision.size(), -1, false));
      }
      Search<Revision, Outcome> question = new Search.Ask<>(revision, "check", 0, Search.Done::new);
      if (session.run(question, 0, event -> {}) == expected.outcome()) {
        return true;
      }
    }
    return false;
  }

  private <R> R follow(Search<Probe, R> search) throws Stopped {
    return session.run(
        asking(search),
        0,
        event -> {
          if (event instanceof Event.Answered<Revision> answer) {
            Outcome outcome = answer.verdict().outcome();
            runs = plus(runs, new Run((int) answer.candidate().size(), outcome));
            console.detail(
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
    boolean verifies = ask.step().equals("verify");
    return new Search.Ask<>(
        beyond < 0
            ? earlier.get(probe.serial())
            : series.revision(span, probe.commit(), nextNumber + beyond, verifies),
        ask.step(),
        ask.failChance(),
        outcome -> asking(ask.next().apply(outcome)));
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
