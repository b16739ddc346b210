package dev.ddmin.oracle.nearby;

import dev.ddmin.core.Outcome;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import dev.ddmin.oracle.Criterion;
import dev.ddmin.oracle.Limits;
import dev.ddmin.oracle.LocalExecutor;
import dev.ddmin.oracle.Tracer;
import dev.ddmin.oracle.Trial;
import dev.ddmin.process.Execution;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A run of the original that can be judged again by a criterion of the same kind.
 *
 * @param executions what the criterion saw; none if the run was unresolved for another reason
 */
record Probe<C extends Candidate>(C candidate, Trial trial, List<Execution> executions) {
  static <C extends Candidate> Probe<C> run(
      LocalExecutor<C> executor,
      Criterion criterion,
      C candidate,
      Limits limits,
      Optional<Tracer> tracer)
      throws IOException, InterruptedException {
    List<Execution> seen = new ArrayList<>();
    Criterion recording =
        (tested, execution, rerun) -> {
          seen.clear();
          seen.add(execution);
          return criterion.judge(
              tested,
              execution,
              other -> {
                seen.add(rerun.run(other));
                return seen.get(seen.size() - 1);
              });
        };
    Trial trial = executor.with(recording).perform(candidate, limits, tracer);
    return new Probe<>(candidate, trial, trial.outcome() == Outcome.UNRESOLVED ? List.of() : seen);
  }

  boolean fails() {
    return trial.outcome() == Outcome.FAIL;
  }

  boolean passes() {
    return trial.outcome() == Outcome.PASS;
  }

  boolean isResolved() {
    return trial.outcome() != Outcome.UNRESOLVED;
  }

  Outcome judgedBy(Criterion criterion) throws IOException, InterruptedException {
    return judgedBy(criterion, candidate);
  }

  /** The criterion has seen no run yet. */
  boolean failsLike(Probe<C> other, Criterion criterion) throws IOException, InterruptedException {
    // If it knew this for the original again, a learner would put any difference down to chance.
    record Copy(Candidate of, long size) implements Candidate {
      @Override
      public Stream<Bytes> parts() {
        return of.parts();
      }
    }
    return other.judgedBy(criterion) == Outcome.FAIL
        && judgedBy(criterion, new Copy(candidate, candidate.size())) == Outcome.FAIL;
  }

  private Outcome judgedBy(Criterion criterion, Candidate as)
      throws IOException, InterruptedException {
    Iterator<Execution> replay = executions.iterator();
    return replay.hasNext()
        ? criterion.judge(as, replay.next(), reference -> replay.next())
        : Outcome.UNRESOLVED;
  }
}
