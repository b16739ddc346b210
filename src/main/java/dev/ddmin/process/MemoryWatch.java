package dev.ddmin.process;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.List;

/** Follows the memory of one command, and most closely when that is about to reach its limit. */
final class MemoryWatch {
  private static final long USUAL_PAUSE = MILLISECONDS.toNanos(10);
  private static final long SHORT_PAUSE = MILLISECONDS.toNanos(1);

  private final long limit;
  private long resident;
  private long pause;

  /** A limit of zero is none. */
  MemoryWatch(long limit) {
    this.limit = limit;
    pause = limit > 0 ? SHORT_PAUSE : Stopwatch.TICK;
  }

  /** The nanoseconds until the next look. */
  long pause() {
    return pause;
  }

  /** Whether the command's processes hold too much, with a page that they share counted once. */
  boolean isExceededBy(Child child) {
    if (limit == 0) {
      return false;
    }
    List<Long> family = child.family();
    long before = resident;
    resident = ProcessTable.resident(family);
    long soon = resident + 2 * (resident - before) * (USUAL_PAUSE / pause);
    pause = resident > before && soon > limit ? SHORT_PAUSE : USUAL_PAUSE;
    // The first is quick to find, and never less than the second.
    return resident > limit && ProcessTable.proportional(family) > limit;
  }
}
