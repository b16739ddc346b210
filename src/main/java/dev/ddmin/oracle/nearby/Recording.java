package dev.ddmin.oracle.nearby;

import dev.ddmin.core.Outcome;
import dev.ddmin.input.Candidate;
import dev.ddmin.oracle.Criterion;
import dev.ddmin.oracle.Trial;
import dev.ddmin.process.Execution;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;

/** Judges one run by a criterion, and keeps what that saw for another. */
final class Recording implements Criterion {
  private final Criterion judge;
  private final Deque<Execution> executions = new ArrayDeque<>();
  private Outcome outcome = Outcome.UNRESOLVED;

  Recording(Criterion judge) {
    this.judge = judge;
  }

  @Override
  public Outcome judge(Candidate candidate, Execution execution, Rerun rerun)
      throws IOException, InterruptedException {
    executions.clear();
    executions.add(execution);
    outcome =
        judge.judge(
            candidate,
            execution,
            other -> {
              executions.add(rerun.run(other));
              return executions.getLast();
            });
    return outcome;
  }

  /** The recorded run as a criterion of the same kind sees it, unless it was overruled. */
  Trial replay(Criterion other, Candidate candidate, Trial trial)
      throws IOException, InterruptedException {
    return executions.isEmpty() || trial.outcome() != outcome
        ? trial
        : trial.with(other.judge(candidate, executions.pop(), invocation -> executions.pop()));
  }
}
