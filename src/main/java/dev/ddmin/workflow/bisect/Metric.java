package dev.ddmin.workflow.bisect;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.culprit.Levels;
import dev.ddmin.engine.Stopped;
import dev.ddmin.git.Repository.Span;
import dev.ddmin.git.Revision;
import dev.ddmin.input.Candidate;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.message.Text;
import dev.ddmin.oracle.Criterion;
import dev.ddmin.process.Execution;
import dev.ddmin.process.Exit;
import dev.ddmin.session.Milestone;
import dev.ddmin.session.Session;
import dev.ddmin.workflow.isolate.StaleBuilds;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.ConcurrentHashMap;

/** Judges a run by the number that it prints, once it has learned the levels of both ends. */
final class Metric implements Criterion {
  private static final int TRIES = 3;

  // The latest reading of each commit.
  private final Map<String, Double> readings = new ConcurrentHashMap<>();
  private volatile Levels levels = Levels.UNMEASURED;
  private volatile OptionalDouble latest = OptionalDouble.empty();

  @Override
  public Outcome judge(Candidate candidate, Execution execution, Rerun rerun) {
    OptionalDouble reading =
        execution.exit().equals(Exit.SUCCESS)
            ? PrintedNumber.read(execution.out().text(), execution.err().text())
            : OptionalDouble.empty();
    latest = reading;
    if (reading.isEmpty()) {
      return Outcome.UNRESOLVED;
    }
    if (candidate instanceof Revision revision) {
      readings.put(revision.commit(), reading.getAsDouble());
    }
    return levels.differ() ? levels.judge(reading.getAsDouble()) : Outcome.PASS;
  }

  /** Measures the ends in turn, so that a drift of the machine moves both alike. */
  void learn(Session<Revision> session, StaleBuilds builds, CommitRuns runs, Scope scope)
      throws Stopped {
    Ends ends = scope.ends();
    session.warn();
    // What an earlier run left, such as a warm cache, would move the number.
    builds.distrust();
    while (!levels.areSettled()) {
      double bad = measure(session, runs, runs.span().last(), ends.errors().bad());
      levels = levels.plus(measure(session, runs, 0, ends.errors().good()), bad);
    }
    scope.reached(new Milestone.Measured(levels.good(), levels.bad()));
    if (!levels.differ()) {
      throw noStep(session, ends);
    }
    scope.notice("the metric to follow: " + describe(ends));
  }

  Levels levels() {
    return levels;
  }

  /** For the evidence against a culprit, which may only be where a slope crosses the middle. */
  String step(Span span, int culprit) {
    String whole = "from " + number(levels.good()) + " to " + number(levels.bad());
    Double after = readings.get(span.commits().get(culprit));
    Double before =
        span.parents().get(culprit).stream()
            .findFirst()
            .map(parent -> readings.get(span.commits().get(parent)))
            .orElse(null);
    double least = 0.9 * Math.abs(levels.bad() - levels.good()) - 4 * levels.noise();
    return before == null || after == null || Math.abs(after - before) >= least
        ? "the metric steps " + whole
        : String.format(
            "the metric goes %s, but here only from %s to %s: other commits do the rest",
            whole, number(before), number(after));
  }

  Problem noStep(Session<?> session, Ends ends) {
    return session.giveUp(
        Reason.NO_CULPRIT,
        "the ends do not differ beyond their noise: the metric is "
            + describe(ends)
            + ".\n"
            + (levels.noise() == 0
                ? "Check that it measures the private copy in which it runs; --setup builds there."
                : "Have it measure more work, or print the least of several tries; or give ends"
                    + " that lie further apart."));
  }

  private String describe(Ends ends) {
    return String.format(
        "%s at %s and %s at %s, %s in %s of each",
        number(levels.good()),
        ends.errors().good(),
        number(levels.bad()),
        ends.errors().bad(),
        levels.noise() == 0 ? "steadily" : "give or take " + number(levels.noise()) + ",",
        Text.count(levels.count(), "run"));
  }

  private double measure(Session<Revision> session, CommitRuns runs, int end, String name)
      throws Stopped {
    String commit = runs.span().commits().get(end);
    for (int i = 0; i < TRIES; i++) {
      // The first runs of the ends show which files runs need and may change.
      Outcome outcome = levels.count() == 0 ? runs.runApart(commit) : runs.runInBudget(commit);
      if (outcome != Outcome.UNRESOLVED) {
        return latest.orElseThrow();
      }
    }
    throw session.giveUp(
        end == 0 ? Reason.PASSING_UNRESOLVED : Reason.NOT_REPRODUCED,
        "the metric gives no number at "
            + name
            + ". The last run:\n"
            + session.lastRun()
            + "\n--metric must exit 0, with a number in the last line that it prints. It runs in a"
            + " private copy of the project; --with adds a file, and --setup builds.");
  }

  /** With the digits that it takes to tell the levels apart, and all of a whole number. */
  private String number(double value) {
    double step = Math.abs(levels.bad() - levels.good());
    int digits = 3 + (step > 0 ? (int) Math.max(0, Math.log10(Math.abs(value) / step)) : 3);
    BigDecimal exact = BigDecimal.valueOf(value);
    BigDecimal rounded = exact.round(new MathContext(digits));
    return (rounded.scale() < 0 ? exact.setScale(0, RoundingMode.HALF_UP) : rounded)
        .stripTrailingZeros()
        .toPlainString();
  }
}
