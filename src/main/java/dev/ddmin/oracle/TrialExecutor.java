package dev.ddmin.oracle;

import java.io.IOException;

/**
 * Finds each run a machine and a site. It is called from many threads.
 *
 * @param <C> the candidates
 */
@FunctionalInterface
public interface TrialExecutor<C> {
  Trial perform(C candidate, Limits limits) throws IOException, InterruptedException;
}
