package dev.ddmin.core;

/**
 * Tests candidates. A test that is no longer wanted is cancelled by interrupting its thread.
 *
 * @param <T> the candidates
 */
@FunctionalInterface
public interface Oracle<T> {
  /** Says whether the candidate shows the bug. */
  Outcome test(T candidate);
}
