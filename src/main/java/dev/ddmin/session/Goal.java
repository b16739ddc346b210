package dev.ddmin.session;

import dev.ddmin.engine.Stopped;
import java.io.IOException;

/**
 * What is searched for. {@link SearchLoop} calls these in their order.
 *
 * @param <R> the result
 */
public interface Goal<R> {
  /**
   * Makes sure that there is something to find: what should fail fails, and what should not does
   * not.
   */
  void checkEnds() throws IOException, Stopped;

  /** Searches once. If that is stopped, what it has found so far is the best. */
  void search() throws IOException, Stopped;

  /** Tests the best afresh, even after a search that was not complete, and says if it holds. */
  boolean confirm(boolean complete) throws Stopped;

  /** The best did not hold, and from now on no run builds on what another left. */
  default void restartInCleanTrees() throws Stopped {}

  /**
   * Whether another search, which repeats its runs, can do better than the complete one just now.
   */
  default boolean retryAsFlaky(Session<?> session, boolean held) throws Stopped {
    return session.isNewlyFlaky();
  }

  R best();
}
