package dev.ddmin.debug.tool;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** When to give up: at a time, or at the user's Ctrl-C. */
public record Deadline(long nanos, BooleanSupplier interrupted) {
  /** Thrown out of work whose deadline has passed. */
  public static final class Passed extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  public static Deadline after(Duration limit, BooleanSupplier interrupted) {
    return new Deadline(System.nanoTime() + limit.toNanos(), interrupted);
  }

  /** One that Ctrl-C does not bring forward. */
  public static Deadline after(Duration limit) {
    return after(limit, () -> false);
  }

  public boolean hasPassed() {
    return interrupted.getAsBoolean() || System.nanoTime() - nanos > 0;
  }

  public void check() {
    if (hasPassed()) {
      throw new Passed();
    }
  }
}
