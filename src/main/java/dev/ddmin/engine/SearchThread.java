package dev.ddmin.engine;

import dev.ddmin.core.search.Search;
import dev.ddmin.process.Daemons;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * Does an engine's work on a thread that the caller can abandon while a search computes, which may
 * take long and cannot be interrupted. All the work moves there, so a step costs no thread switch.
 */
final class SearchThread {
  /** It must stop by itself when that is due, except within {@link #compute}. */
  interface Work<T> {
    T on(SearchThread thread) throws Stopped;
  }

  // The right to touch the engine. The work starts with it; a caller that takes it keeps it.
  private final Semaphore turn = new Semaphore(0);
  private boolean abandoned;

  private SearchThread() {}

  /** Once this returns or throws, nothing of the work goes on but an abandoned computation. */
  static <T> T run(StopCondition allowance, Work<T> work) throws Stopped {
    SearchThread thread = new SearchThread();
    CompletableFuture<T> end = new CompletableFuture<>();
    Daemons.named("ddmin-search").newThread(() -> thread.perform(work, end)).start();
    allowance.await(end);
    thread.turn.acquireUninterruptibly();
    if (!end.isDone()) {
      throw allowance.stopped();
    }
    try {
      return end.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Stopped stopped) {
        throw stopped;
      }
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** Works out something that touches nothing of the engine's, and so may be abandoned. */
  <T> T compute(Supplier<T> costly) {
    T result;
    turn.release();
    try {
      result = costly.get();
    } finally {
      abandoned = !turn.tryAcquire();
    }
    if (abandoned) {
      throw new CancellationException();
    }
    return result;
  }

  /** The same search, with each successor worked out by {@link #compute}. */
  <C, R> Search<C, R> abandonable(Search<C, R> search) {
    return search instanceof Search.Ask<C, R> ask
        ? ask.leadingTo(seen -> abandonable(compute(() -> ask.next().apply(seen))))
        : search;
  }

  private <T> void perform(Work<T> work, CompletableFuture<T> end) {
    try {
      end.complete(work.on(this));
    } catch (Stopped | RuntimeException | Error e) {
      if (!abandoned) {
        end.completeExceptionally(e);
      }
    } finally {
      turn.release();
    }
  }
}
