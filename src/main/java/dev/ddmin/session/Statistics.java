package dev.ddmin.session;

import dev.ddmin.engine.Event;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import dev.ddmin.message.Text;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** Counts what an engine does. Any thread may read the runs, the cache hits and the original. */
public final class Statistics {
  /** The runs that one step of the search started, and the bytes that it took off. */
  public record Pass(String name, long runs, long bytesRemoved) {
    private Pass plus(Pass other) {
      return new Pass(name, runs + other.runs, bytesRemoved + other.bytesRemoved);
    }
  }

  private final long startNanos = System.nanoTime();
  private final Map<String, Pass> passes = new LinkedHashMap<>();
  private final AtomicLong runs = new AtomicLong();
  private final AtomicLong cacheHits = new AtomicLong();
  private volatile Candidate original = Bytes.EMPTY;
  private long size;
  private boolean gaining = true;

  /** Gains count from this candidate. */
  void startAt(Candidate original) {
    size = original.size();
    gaining = true;
    this.original = original;
  }

  /** The result is settled: nothing later is a gain. */
  public void settle() {
    gaining = false;
  }

  /** Credits a step with the difference from the best before. */
  void gain(String step, Candidate best) {
    if (gaining) {
      add(new Pass(step, 0, size - best.size()));
      size = best.size();
    }
  }

  <C extends Candidate> void accept(Event<C> event) {
    if (event instanceof Event.Started<C> started) {
      countRun(started.step());
    } else if (event instanceof Event.Answered<C> answer) {
      cacheHits.addAndGet(answer.cached() ? 1 : 0);
    }
  }

  void countRun(String step) {
    runs.incrementAndGet();
    add(new Pass(step, 1, 0));
  }

  public long runs() {
    return runs.get();
  }

  public long cacheHits() {
    return cacheHits.get();
  }

  public Candidate original() {
    return original;
  }

  /** A size in the candidates' units, such as {@code 12 bytes}. */
  public String measure(long amount) {
    return Text.count(amount, original.unit());
  }

  public Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }

  /** In the order of their first use. */
  public List<Pass> passes() {
    return List.copyOf(passes.values());
  }

  /** For example {@code 12 runs, 3 cache hits, 1.5 s}. */
  @Override
  public String toString() {
    return String.join(
        ", ",
        Text.count(runs(), "run"),
        Text.count(cacheHits(), "cache hit"),
        Text.duration(elapsed()));
  }

  private void add(Pass more) {
    passes.merge(more.name, more, Pass::plus);
  }
}
