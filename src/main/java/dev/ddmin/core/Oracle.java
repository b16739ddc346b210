package dev.ddmin.core;

/**
 * Tests candidates. A test that is no longer wanted is cancelled by interrupting its thread.
 *
 * @param <T> the candidates
 */
@FunctionalInterface
public interface Oracle<T> {
  /**
   * Says whether a candidate shows the bug.
   *
   * @param candidate the input, or a smaller one made from it
   * @return what the test shows
   */
  Outcome test(T candidate);
}
