package dev.ddmin.session;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Turns INT, TERM and HUP into a request to stop, and holds the exit until the result is saved. */
public final class Interruption {
  private static final int SECONDS_TO_SAVE = 20;

  private final CountDownLatch finished = new CountDownLatch(1);
  private volatile boolean requested;
  private volatile @Nullable Runnable stop;

  /** Sets what stops the work. It runs at once if the signal has already come. */
  void onSignal(Runnable action) {
    stop = action;
    if (requested) {
      action.run();
    }
  }

  /** The body of a shutdown hook. The JVM then exits with 128 plus the signal. */
  public void signal() {
    requested = true;
    Runnable action = stop;
    if (action != null) {
      action.run();
    }
    try {
      // Before the search there is nothing to save, and the input may be a terminal.
      boolean unused = finished.await(action == null ? 1 : SECONDS_TO_SAVE, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  public void finish() {
    finished.countDown();
  }
}
