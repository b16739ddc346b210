package dev.ddmin.oracle;

import dev.ddmin.input.Candidate;
import dev.ddmin.oracle.workspace.Scratch;
import dev.ddmin.oracle.workspace.WorkspaceProvider;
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

  /** Every run is on this machine, in a workspace of the provider's. */
  static <C extends Candidate> TrialExecutor<C> here(
      Protocol protocol, WorkspaceProvider<C> workspaces, Scratch scratch, Runner runner) {
    Machine machine = new ThisMachine(runner);
    return (candidate, limits) -> {
      try (WorkspaceProvider.Workspace workspace = workspaces.lend(candidate, scratch)) {
        return new Attempt(protocol, limits, machine, workspace).perform(candidate);
      }
    };
  }
}
