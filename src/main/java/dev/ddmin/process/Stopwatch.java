package dev.ddmin.process;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

/**
 * Measures the time for which this process was awake, as long as it is read every {@link #TICK}. A
 * longer gap is Ctrl-Z or a laptop's sleep, during which a command may have had to wait too.
 */
final class Stopwatch {
  static final long TICK = MILLISECONDS.toNanos(100);
  private static final long LONGEST_GAP = 3 * TICK;

  private long last = System.nanoTime();
  private long elapsed;

  long nanos() {
    long now = System.nanoTime();
    elapsed += Math.min(now - last, LONGEST_GAP);
    last = now;
    return elapsed;
  }
}
