package dev.ddmin.session;

import dev.ddmin.core.Difference;
import dev.ddmin.engine.Event;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import java.util.function.Supplier;

/** Shows how one session is going. By default it shows nothing. */
public interface Progress extends AutoCloseable {
  default void accept(Event<? extends Candidate> event) {}

  default void showBest(Candidate best) {}

  /** Shows the difference of this pair in place of a size. */
  default void showDifference(Difference<Bytes> ends) {}

  /**
   * Shows a bisection's probabilities in place of a size: first that there is no culprit, then that
   * of each commit, oldest first. They are read on another thread, at most once for each answer.
   */
  default void showProbabilities(Supplier<double[]> ofCommits) {}

  /**
   * Shows how many of a heap's crashes are sorted, and into how many groups, in place of a size.
   */
  default void showSorted(int sorted, int crashes, int groups) {}

  /**
   * Shows how many of a failing run's points are still suspect, and on how many runs that rests.
   */
  default void showSuspects(int suspects, int points, int failing, int passing) {}

  @Override
  default void close() {}
}
