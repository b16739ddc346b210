package dev.ddmin.oracle;

import dev.ddmin.input.Candidate;
import dev.ddmin.oracle.layout.Scratch;
import dev.ddmin.oracle.layout.WorkspaceProvider;
import dev.ddmin.process.Runner;
import java.io.IOException;

/**
 * Finds each run a machine and a site. It is called from many threads.
 *
 * @param <C> the candidates
 */
@FunctionalInterface
public interface TrialExecutor<C> {
  Trial perform(C candidate, Limits limits) throws IOException, InterruptedException;

  /** Every run is on this machine, where the layout puts it. */
  static <C extends Candidate> TrialExecutor<C> here(
      Protocol protocol, WorkspaceProvider<C> layout, Scratch scratch, Runner runner) {
    Machine machine = new ThisMachine(runner);
    return (candidate, limits) -> {
      try (WorkspaceProvider.Workspace loan = layout.lend(candidate, scratch)) {
        return new Attempt(protocol, limits, machine, loan).perform(candidate);
      }
    };
  }
}
