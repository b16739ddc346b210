package dev.ddmin.workflow.triage;

import dev.ddmin.core.Outcome;
import dev.ddmin.input.Candidate;
import dev.ddmin.oracle.Criterion;
import dev.ddmin.oracle.Trial;
import dev.ddmin.oracle.signature.Fault;
import dev.ddmin.oracle.signature.Learner;
import dev.ddmin.process.Execution;
import dev.ddmin.process.Exit;
import dev.ddmin.request.FileInput;
import dev.ddmin.request.OracleSpec;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Reads the faults of one oracle's runs. */
record Faults(OracleSpec oracle) {
  /** Of a run that has failed. */
  Fault.Seen of(Trial trial, FileInput input) throws IOException {
    Execution last = trial.execution();
    if (!compares() || last.exit().hitLimit()) {
      return of(last, input.bytes(), input);
    }
    // The reference ran last, unless the program did not come to an end.
    Execution own = trial.before().orElseThrow().execution();
    for (Execution side : List.of(own, last)) {
      if (!side.exit().equals(Exit.SUCCESS)) {
        return of(side, input.bytes(), input);
      }
    }
    Learner learner = oracle.failure().learner(input);
    try {
      learner.judge(input.bytes(), own, reference -> last);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return Fault.Seen.of(new Fault("", learner.description().orElse(""), ""));
  }

  /** Widens a criterion to the runs that are killed at a limit. */
  static Criterion orAtLimit(Criterion given) {
    return (crash, run, rerun) ->
        run.exit().hitLimit() ? Outcome.FAIL : given.judge(crash, run, rerun);
  }

  /**
   * Narrows a criterion to one bug, so that its reduction cannot slip to another.
   *
   * @param isOthers knows the faults of the heap's other bugs
   */
  Criterion keeping(
      Criterion given, FileInput original, Fault.Seen sought, Predicate<Fault> isOthers) {
    Optional<Exit> limit = sought.fault().limit();
    if (limit.isPresent()) {
      return Criterion.described(limit, List.of());
    }
    return (candidate, run, rerun) -> {
      Outcome outcome = given.judge(candidate, run, rerun);
      // A comparison learns its kind of disagreement by itself.
      if (outcome != Outcome.FAIL || compares()) {
        return outcome;
      }
      Fault.Seen seen = of(run, candidate, original);
      // A learner knows better what of a message may change.
      boolean saysTheSame =
          oracle.learnsFailure()
              || seen.open().equals(sought.open())
              || sought.fault().isRewordedAs(seen.fault(), original.bytes(), candidate);
      return saysTheSame && seen.fault().isAt(sought.fault()) && !isOthers.test(seen.fault())
          ? Outcome.FAIL
          : Outcome.UNRESOLVED;
    };
  }

  private Fault.Seen of(Execution run, Candidate candidate, FileInput input) {
    return Fault.read(run, candidate, input.name(), oracle.failure().exact());
  }

  private boolean compares() {
    return oracle.failure().differsFrom() != null;
  }
}
