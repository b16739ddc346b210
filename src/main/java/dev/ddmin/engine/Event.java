package dev.ddmin.engine;

import java.util.Optional;

/**
 * What an engine tells its listener, from one thread at a time, and only while its caller waits.
 *
 * @param <C> the candidates
 */
public sealed interface Event<C> {
  /**
   * The oracle starts its run with this number, counted from 1. It may be a guess at the future.
   */
  record Started<C>(long number, String step) implements Event<C> {}

  /** A run is over. It has no verdict if it was cancelled. */
  record Ended<C>(long number, String step, long size, Optional<Verdict> verdict)
      implements Event<C> {}

  /**
   * The search moves on with this verdict. These events are the same for any number of jobs.
   *
   * @param cached whether the verdict had been used before, or comes from the journal
   */
  record Answered<C>(C candidate, String step, Verdict verdict, boolean cached)
      implements Event<C> {}
}
