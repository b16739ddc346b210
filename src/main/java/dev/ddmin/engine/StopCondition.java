package dev.ddmin.engine;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

/** Says when an engine must stop: at the end of its budget, or once it is interrupted. */
final class StopCondition {
  private final long startNanos = System.nanoTime();
  private final CompletableFuture<Boolean> interruption = new CompletableFuture<>();
  private Budget budget = Budget.UNLIMITED;

  void limit(Budget total) {
    budget = total;
  }

  /** May be called from any thread. */
  void interrupt() {
    interruption.complete(true);
  }

  /** Whether another run may start after so many. */
  boolean hasRunAfter(long runs) {
    return runs < budget.runs();
  }

  long nanosLeft() {
    return NANOSECONDS.convert(budget.time()) - (System.nanoTime() - startNanos);
  }

  void stopIfDue() throws Stopped {
    if (interruption.isDone() || nanosLeft() <= 0) {
      throw stopped();
    }
  }

  Stopped stopped() {
    return new Stopped(interruption.isDone());
  }

  /** Waits until the work has ended, in whatever way, or it is time to stop. */
  void await(CompletableFuture<?> work) {
    try {
      CompletableFuture.anyOf(work, interruption).get(nanosLeft(), NANOSECONDS);
    } catch (InterruptedException e) {
      interrupt();
    } catch (ExecutionException | TimeoutException ignored) {
      // The caller sees which it was.
    }
  }
}
