package dev.ddmin.engine;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The oracle's runs in progress, at most one for each content. One thread directs them. */
final class Jobs<C> implements AutoCloseable {
  private final Function<C, Optional<Verdict>> oracle;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private Executor executor = threads;
  private final Map<Digest, Run> running = new HashMap<>();
  // An empty element only wakes the thread that waits.
  private final BlockingQueue<Optional<Run>> ended = new LinkedBlockingQueue<>();

  Jobs(Function<C, Optional<Verdict>> oracle) {
    this.oracle = oracle;
  }

  void start(long number, String step, C candidate, Digest digest) {
    Run run = new Run(number, step, digest);
    running.put(digest, run);
    executor.execute(
        () -> {
          run.perform(() -> oracle.apply(candidate));
          ended.add(Optional.of(run));
        });
  }

  void useNoThreads() {
    executor = Runnable::run;
  }

  /** Counts cancelled runs too, until they have cleaned up. */
  int busy() {
    return running.size();
  }

  long busyWith(Predicate<Digest> wanted) {
    return running.values().stream().filter(r -> !r.isCancelled() && wanted.test(r.digest)).count();
  }

  boolean isRunning(Digest digest) {
    return running.containsKey(digest);
  }

  boolean hasNews() {
    return !ended.isEmpty();
  }

  void cancelAllBut(Predicate<Digest> wanted) {
    for (Run run : running.values()) {
      if (!wanted.test(run.digest)) {
        run.cancel();
      }
    }
  }

  /** The next run to end; nothing if the time is up or {@link #wake} is called first. */
  Optional<Run> await(long nanos) throws InterruptedException {
    Optional<Run> run = Optional.ofNullable(ended.poll(nanos, NANOSECONDS)).flatMap(news -> news);
    run.ifPresent(over -> running.remove(over.digest));
    return run;
  }

  /** May be called from any thread. */
  void wake() {
    ended.add(Optional.empty());
  }

  @Override
  public void close() {
    threads.shutdown();
  }

  /** One test of one candidate. */
  static final class Run {
    final long number;
    final String step;
    final Digest digest;
    private @Nullable Thread thread;
    private boolean cancelled;
    private @Nullable Verdict verdict;
    private @Nullable Throwable trouble;

    private Run(long number, String step, Digest digest) {
      this.number = number;
      this.step = step;
      this.digest = digest;
    }

    /** Nothing if it was cancelled first. What the oracle threw is thrown here. */
    synchronized Optional<Verdict> verdict() {
      if (trouble instanceof Error error) {
        throw error;
      }
      if (trouble instanceof RuntimeException exception) {
        throw exception;
      }
      return Optional.ofNullable(verdict);
    }

    private void perform(Supplier<Optional<Verdict>> test) {
      try {
        if (begin()) {
          end(test.get().orElse(null), null);
        }
      } catch (RuntimeException | Error e) {
        end(null, e);
      }
    }

    private synchronized boolean begin() {
      thread = cancelled ? null : Thread.currentThread();
      return !cancelled;
    }

    // Whatever an oracle says after it was interrupted may be an effect of that.
    private synchronized void end(@Nullable Verdict found, @Nullable Throwable thrown) {
      thread = null;
      if (!cancelled) {
        verdict = found;
        trouble = thrown;
      }
    }

    private synchronized boolean isCancelled() {
      return cancelled;
    }

    private synchronized void cancel() {
      if (!cancelled && thread != null) {
        thread.interrupt();
      }
      cancelled = true;
      trouble = null;
    }
  }
}
