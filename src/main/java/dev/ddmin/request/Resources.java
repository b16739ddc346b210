package dev.ddmin.request;

import dev.ddmin.engine.Budget;
import dev.ddmin.message.Problem;
import java.util.Optional;

/**
 * What the searches of one command may use between them.
 *
 * @param jobs how many runs at once, if the user has said
 */
public record Resources(Optional<Integer> jobs, Workers workers, Budget budget) {
  public void validate() {
    if (jobs.orElse(1) < 1 || budget.runs() < 1 || budget.time().isZero()) {
      throw Problem.usage("--jobs, --max-runs and --max-time must be above zero");
    }
    workers.validate();
  }

  /** The most runs of this oracle at once. Workers may have room for fewer. */
  public int jobsFor(OracleSpec oracle) {
    return jobs.orElseGet(() -> oracle.sharesDirectory() ? 1 : workers.room());
  }
}
