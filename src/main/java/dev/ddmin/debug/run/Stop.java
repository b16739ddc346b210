package dev.ddmin.debug.run;

import dev.ddmin.debug.state.Branch;
import java.util.List;

/**
 * Why the program no longer runs.
 *
 * @param detail the signal of a crash, or how the program ended
 * @param branches the conditions that were decided in the call in which it was resumed
 */
public record Stop(Reason reason, String detail, List<Branch> branches) {
  /** What has stopped it. */
  public enum Reason {
    ARRIVED,
    BREAKPOINT,
    CRASHED,
    RUNAWAY,
    TOO_DEEP,
    INTERRUPTED,
    /** It did not come back from code without hooks. */
    STUCK,
    ENDED
  }

  /** Whether the statement at which it stands was begun and not finished. */
  public boolean isInStatement() {
    return reason == Reason.CRASHED || reason == Reason.STUCK;
  }

  /** Whether the program has failed by itself. */
  public boolean isFailure() {
    return isInStatement() || reason == Reason.RUNAWAY || reason == Reason.TOO_DEEP;
  }
}
