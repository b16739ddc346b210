package dev.ddmin.workflow.bisect;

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
import dev.ddmin.session.Observer;
import dev.ddmin.session.Session;
import dev.ddmin.workflow.isolate.StaleBuilds;
import dev.ddmin.workflow.isolate.StaleBuilds.End;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Makes a bisection's runs, and numbers them so that a journal tells them apart. Outcomes are as
 * the search hears them: a commit that has what is sought fails.
 */
final class CommitRuns implements ParentChecks.Runs {
  // Failures hide more often than passes do.
  static final int TRIES_TO_FAIL = 16;
  static final int TRIES_TO_PASS = 8;
  // Runs that were cut short leave gaps in the serials of a journal.
  private static final int LONGEST_GAP = 16;

  private final Session<Revision> session;
  private final StaleBuilds builds;
  private final Ends ends;
  private final Observer observer;
  // The finished runs of the phase that the next search starts from, in order.
  private final List<Revision> earlier = new ArrayList<>();
  private final Set<Integer> warmed = new HashSet<>();
  private volatile List<Answer> answers = List.of();
  private volatile Span span;
  private RunPhase phase = RunPhase.USED;
  private int nextNumber;
  private int trials;
  private int checks;

  private record Answer(Revision revision, Outcome outcome) {}

  CommitRuns(Session<Revision> session, StaleBuilds builds, Ends ends, Observer observer) {
    this.session = session;
    this.builds = builds;
    this.ends = ends;
    this.observer = observer;
    span = ends.span();
  }

  @Override
  public Span span() {
    return span;
  }

  @Override
  public List<Run> runsIn(Span commits) {
    return answers.stream()
        .map(answer -> new Run(commits.indexOf(answer.revision), answer.outcome))
        .filter(run -> run.commit() >= 0)
        .toList();
  }

  /** Takes up a phase where the journal leaves it, with any jobs, and says if it has runs there. */
  boolean takeUp(RunPhase wanted) {
    phase = wanted;
    earlier.clear();
    nextNumber = 0;
    for (int n = 0; session.isResumed() && n < nextNumber + LONGEST_GAP; n++) {
      for (int commit = 0; commit <= span.last(); commit++) {
        Revision revision = phase.revision(span, commit, n, false);
        if (session.known(revision).isPresent()) {
          earlier.add(revision);
          nextNumber = n + 1;
        }
      }
    }
    return !earlier.isEmpty();
  }

  /** The next search starts from the runs of the other commits. */
  @Override
  public void leaveOut(Set<String> commits) {
    nextNumber += answers.size() - earlier.size();
    earlier.clear();
    span = span.without(commits);
    answers.stream()
        .map(Answer::revision)
        .filter(run -> span.indexOf(run) >= 0)
        .forEach(earlier::add);
  }

  /** A run before the search, which is evidence in it too. */
  Outcome runFirst(int commit) throws Stopped {
    Revision revision = phase.revision(span, commit, nextNumber++, false);
    earlier.add(revision);
    return ends.orient(session.check(revision));
  }

  /** A resumed search has its evidence of this end already. */
  void runEnd(int commit) throws Stopped {
    if (earlier.stream().anyMatch(run -> span.indexOf(run) == commit)) {
      runApart(span.commits().get(commit));
    } else {
      builds.lendUsedTrees();
      runFirst(commit);
    }
  }

  Search<Probe, Finding> start(Bisection bisection) {
    answers = List.of();
    return bisection.search(earlier.stream().map(span::indexOf).toList());
  }

  <R> R follow(Search<Probe, R> search) throws Stopped {
    builds.lendUsedTrees();
    return session.run(
        asking(search),
        0,
        event -> {
          if (event instanceof Event.Answered<Revision> answer) {
            Outcome outcome = answer.verdict().outcome();
            Answer latest = new Answer(answer.candidate(), ends.orient(outcome));
            answers = Stream.concat(answers.stream(), Stream.of(latest)).toList();
            observer.detail(
                answer.candidate().commit() + ": " + outcome.name().toLowerCase(Locale.ROOT));
          }
        });
  }

  /** A run in a clean tree that is about to be made apart from the search, of any commit. */
  Revision apart(String commit) {
    builds.lendCleanTrees();
    int place = ends.span().commits().indexOf(commit);
    return new Revision(commit, Math.max(0, place), RunPhase.CHECK.serial(checks++), false);
  }

  @Override
  public Outcome runApart(String commit) throws Stopped {
    return ends.orient(session.check(apart(commit)));
  }

  /** As {@link #runApart}, if the budget has room. No journal answers in its place. */
  Outcome runInBudget(String commit) throws Stopped {
    Revision revision = apart(commit);
    while (session.known(revision).isPresent()) {
      revision = apart(commit);
    }
    return ends.orient(ask(revision));
  }

  /** An end that is to have this outcome, for a comparison of used trees with clean ones. */
  End end(Run wanted) {
    Outcome outcome = ends.orient(wanted.outcome());
    boolean fails = outcome == Outcome.FAIL;
    return new End(
        fails ? ends.errors().bad() : ends.errors().good(),
        outcome,
        fails ? TRIES_TO_FAIL : TRIES_TO_PASS,
        used -> trial(used ? RunPhase.USED_TRIAL : RunPhase.CLEAN_TRIAL, wanted.commit()));
  }

  Outcome cleanTrial(int commit) throws Stopped {
    builds.lendCleanTrees();
    return ends.orient(trial(RunPhase.CLEAN_TRIAL, commit));
  }

  /** One run at a time, since a second job might get a new tree. It gives the oracle's outcome. */
  private Outcome trial(RunPhase where, int commit) throws Stopped {
    Revision revision = where.revision(span, commit, trials++, false);
    if (where == RunPhase.USED_TRIAL
        && session.isResumed()
        && session.known(revision).isEmpty()
        && warmed.add(commit)) {
      // The trees did not outlast the interruption, so this one has yet to be used.
      session.check(span.revision(commit, -1, false));
    }
    return ask(revision);
  }

  private Outcome ask(Revision revision) throws Stopped {
    return session.run(new Search.Ask<>(revision, "check", 0, Search.Done::new), 0, event -> {});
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
        ends.findsFix() ? 1 - ask.failChance() : ask.failChance(),
        outcome -> asking(ask.next().apply(new Observation(ends.orient(outcome)))));
  }
}
