package dev.ddmin.workflow.bisect;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.culprit.Expectation;
import dev.ddmin.core.culprit.Finding;
import dev.ddmin.core.culprit.Rounds;
import dev.ddmin.core.culprit.Run;
import dev.ddmin.core.culprit.SuiteBisection;
import dev.ddmin.core.culprit.TestFinding;
import dev.ddmin.core.culprit.TestFinding.Verdict;
import dev.ddmin.engine.Stopped;
import dev.ddmin.git.Repository.Span;
import dev.ddmin.git.Revision;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.message.Text;
import dev.ddmin.session.Session;
import dev.ddmin.session.Status;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;

/** Bisects the tests of a suite, and checks each culprit against its real parents. */
final class SuiteSearch {
  /**
   * What is known of one test.
   *
   * @param parent that of its culprit which passed
   */
  record Answer(
      SuiteResult.Test test, TestFinding found, Optional<String> parent, List<Outcome> atBadEnd) {}

  @FunctionalInterface
  private interface Runner {
    Outcome run(String commit) throws IOException, Stopped;
  }

  private final Scope scope;
  private final Session<Revision> session;
  private final Suite suite;
  private final TestRuns runs;
  private final SuiteBisection bisection;
  private final Set<String> said = new HashSet<>();
  private Status status = Status.COMPLETE;

  SuiteSearch(
      Scope scope,
      Session<Revision> session,
      Suite suite,
      TestRuns runs,
      IntFunction<Expectation> expectations) {
    this.scope = scope;
    this.session = session;
    this.suite = suite;
    this.runs = runs;
    Span span = scope.ends().span();
    bisection =
        scope
            .request()
            .bisection(
                span,
                suite.names().size(),
                expectations,
                run -> runs.mayLack(run.test(), span.commits().get(run.commit())));
  }

  /** An answer for each test, however early the search is stopped. */
  List<Answer> run() throws IOException {
    Span span = scope.ends().span();
    session.progress().showProbabilities(bisection::probabilities);
    try {
      session.warn();
      session.checkFirst(TestRuns.first(scope, suite));
      scope.notice(
          "searching "
              + Text.count(span.last(), "commit")
              + " for "
              + Text.count(suite.names().size(), "test"));
      while (runs.playRound(bisection, span.commits()::get)) {
        requireBuilds(scope.bad(), Reason.NOT_REPRODUCED, scope.ends().errors().bad());
        requireBuilds(
            span.commits().get(0), Reason.PASSING_UNRESOLVED, scope.ends().errors().good());
      }
    } catch (Stopped e) {
      status = Status.of(e);
    }
    List<Answer> answers = new ArrayList<>();
    for (int test = 0; test < suite.names().size(); test++) {
      answers.add(new Check(test).answer());
    }
    return answers;
  }

  Status status() {
    return status;
  }

  private void requireBuilds(String end, Reason reason, String name) {
    if (runs.isUnbuildable(end)) {
      throw session.giveUp(
          reason,
          name
              + " cannot be built, so no test can run there. The last run:\n"
              + session.lastRun()
              + "\n"
              + "--setup and --valid must exit 0 at both ends; --with adds a file that they"
              + " need.");
    }
  }

  /** One test on its way from the search's finding to its answer. */
  private final class Check implements ParentChecks.Runs {
    private final int test;
    private final ParentChecks parents;
    private Span span = scope.ends().span();
    private TestFinding found;

    Check(int test) {
      this.test = test;
      found = bisection.finding(test);
      parents = new ParentChecks(scope, this, SuiteSearch.this::sayOnce);
    }

    Answer answer() throws IOException {
      Optional<String> doubt = Optional.empty();
      Optional<String> caveat = Optional.empty();
      try {
        while (isBlamed() && parents.leaveOutOldBranches(found.finding().orElseThrow())) {
          found = searchAlone(this::runApart);
        }
        caveat = isBlamed() ? followMessage() : Optional.empty();
        doubt = isBlamed() ? parents.doubt(found.finding().orElseThrow()) : Optional.empty();
      } catch (Stopped e) {
        status = Status.of(e);
        doubt = Optional.of("the search was stopped before its culprit was verified");
      }
      Optional<String> note = doubt.isPresent() ? doubt : isBlamed() ? caveat : note();
      found = doubt.isPresent() ? found.withdrawn() : found;
      Optional<Integer> culprit = found.culprit();
      return new Answer(
          new SuiteResult.Test(
              suite.names().get(test),
              found.verdict(),
              culprit.map(span.commits()::get),
              culprit.flatMap(any -> found.finding()).map(Finding::confidence),
              Optional.empty(),
              note),
          found,
          culprit.isPresent() ? Optional.of(parents.parentOf(culprit.get())) : Optional.empty(),
          found.outcomesAt(span.last()));
    }

    @Override
    public Span span() {
      return span;
    }

    @Override
    public List<Run> runsIn(Span commits) {
      return found.runs();
    }

    @Override
    public Outcome runApart(String commit) throws IOException, Stopped {
      return runs.run(test, commit);
    }

    @Override
    public void leaveOut(Set<String> commits) {
      span = span.without(commits);
    }

    private boolean isBlamed() {
      return found.verdict() == Verdict.BROKEN;
    }

    /**
     * If the culprit fails with another message than the bad end, that failure may have been fixed
     * since. So it looks for where the bad end's message starts, and blames that commit instead if
     * its parents pass. It gives a note if they do not.
     */
    private Optional<String> followMessage() throws IOException, Stopped {
      String first = span.commits().get(found.culprit().orElseThrow());
      if (status == Status.COMPLETE) {
        runs.seeFailure(test, first);
      }
      if (!runs.failsOtherwise(test, first)) {
        return Optional.empty();
      }
      TestFinding later = searchAlone(this::runForMessage);
      Optional<Integer> start = later.culprit();
      if (start.isPresent() && parentsPass(start.get())) {
        found = later;
        return Optional.empty();
      }
      return Optional.of(
          "fails with another message at its culprit than at "
              + scope.ends().errors().bad()
              + (start.isEmpty()
                  ? ""
                  : "; that starts in " + scope.line(span.commits().get(start.get()))));
    }

    /** A failure with another message counts as a pass. */
    private Outcome runForMessage(String commit) throws IOException, Stopped {
      Outcome outcome = runApart(commit);
      if (outcome != Outcome.FAIL) {
        return outcome;
      }
      runs.seeFailure(test, commit);
      return runs.failsOtherwise(test, commit) ? Outcome.PASS : Outcome.FAIL;
    }

    private boolean parentsPass(int commit) throws IOException, Stopped {
      for (int parent : span.parents().get(commit)) {
        if (runApart(span.commits().get(parent)) != Outcome.PASS) {
          return false;
        }
      }
      return true;
    }

    /** Among the commits that are left. It expects nothing, so that such searches share builds. */
    private TestFinding searchAlone(Runner runner) throws IOException, Stopped {
      List<String> commits = span.commits();
      SuiteBisection alone =
          scope
              .request()
              .bisection(
                  span,
                  1,
                  any -> Expectation.NONE,
                  run -> runs.mayLack(test, commits.get(run.commit())));
      alone.record(new Rounds.TestRun(0, span.last()), Outcome.FAIL);
      for (List<Rounds.TestRun> round = alone.next(); !round.isEmpty(); round = alone.next()) {
        alone.record(round.get(0), runner.run(commits.get(round.get(0).commit())));
      }
      return alone.finding(0);
    }

    private Optional<String> note() throws IOException {
      return switch (found.verdict()) {
        case FLAKY ->
            Optional.of(
                "fails " + Text.rate(found.failRate()) + " of its runs, and no commit is to blame");
        case ALREADY_FAILING ->
            Optional.of(
                "fails at " + scope.ends().errors().good() + " too" + runs.howItFails(test));
        case UNRESOLVED -> Optional.of(whyUnresolved());
        default -> Optional.empty();
      };
    }

    private String whyUnresolved() throws IOException {
      boolean hasFailed = found.outcomesAt(span.last()).contains(Outcome.FAIL);
      if (!hasFailed) {
        return "neither passes nor fails at "
            + scope.ends().errors().bad()
            + ": it exits 125, cannot be started, or reaches a limit";
      }
      if (found.finding().isEmpty()) {
        return "fails, and "
            + (status == Status.COMPLETE
                ? "hundreds of runs did not single out a commit"
                : "the search was stopped before it had a culprit");
      }
      List<Integer> blamed = found.finding().get().blamed();
      return switch (found.finding().get().kind()) {
        case CULPRIT ->
            (suite.isNew(test) ? "does not exist at " : "does not exist, or fails otherwise, at ")
                + scope.ends().errors().good()
                + ", and did not pass before it began to fail, in "
                + scope.line(span.commits().get(blamed.get(0)));
        case RANGE ->
            "was broken by one of "
                + Text.count(blamed.size(), "commit")
                + " where it cannot be tested or fails otherwise, the first of which is "
                + scope.line(span.commits().get(blamed.get(0)));
        case ENVIRONMENT -> "depends on time or environment: from some run on, it always failed";
        default -> "fails in different ways, and no commit is to blame";
      };
    }
  }

  private void sayOnce(String notice) {
    if (said.add(notice)) {
      scope.notice(notice);
    }
  }
}
