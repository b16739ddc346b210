package dev.ddmin.engine;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static dev.ddmin.core.Outcome.UNRESOLVED;

import dev.ddmin.core.Oracle;
import dev.ddmin.core.Outcome;
import dev.ddmin.core.search.Observation;
import dev.ddmin.core.search.Search;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Answers the questions of searches, with several runs of the oracle at once.
 *
 * <p>Spare jobs test what the search is likeliest to ask later. The search itself only ever moves
 * on by the true verdict of its present question, so its course is the same for any number of jobs.
 *
 * @param <C> the candidates
 */
public final class Engine<C> implements AutoCloseable {
  // One run in so many tests the best so far again, to notice a flaky oracle.
  private static final int RECHECK_EVERY = 40;
  private static final String RECHECK = "recheck";

  private final Jobs<C> pool;
  private final Function<C, Digest> digester;
  private final Cache cache;
  private final IntSupplier jobs;
  private final Consumer<Event<C>> listener;
  private final StopCondition allowance = new StopCondition();
  private final Set<Digest> unasked = new HashSet<>();
  private final Queue<Map.Entry<C, Verdict>> madeUnasked = new ConcurrentLinkedQueue<>();
  private RepeatPolicy policy = RepeatPolicy.STEADY;
  private @Nullable C watched;
  private @Nullable Digest rechecked;
  private long recheckAt = RECHECK_EVERY;
  private @Nullable Verdict latest;
  private long runs;
  private long passesOverUnresolved;
  private boolean threaded = true;

  /** The oracle is called from up to {@code jobs} threads at once. */
  public Engine(
      Oracle<C> oracle,
      Function<C, Digest> digester,
      Cache cache,
      int jobs,
      Consumer<Event<C>> listener) {
    this(timed(oracle), digester, cache, () -> jobs, listener);
  }

  /**
   * For an oracle that knows its own time, on machines that come and go.
   *
   * @param oracle may have no verdict once it is cancelled, or has called {@link #interrupt}
   * @param jobs how many runs there is room for just now; one at least
   */
  public Engine(
      Function<C, Optional<Verdict>> oracle,
      Function<C, Digest> digester,
      Cache cache,
      IntSupplier jobs,
      Consumer<Event<C>> listener) {
    this.pool = new Jobs<>(oracle);
    this.digester = digester;
    this.cache = cache;
    this.jobs = jobs;
    this.listener = listener;
  }

  /** Sets the budget, which counts from when this engine was made. */
  public void limit(Budget total) {
    allowance.limit(total);
  }

  /** The oracle and the search now run on the caller's thread. This is for one job. */
  public void useNoThreads() {
    pool.useNoThreads();
    threaded = false;
  }

  /** Works out the first state of a search, unless it is time to stop before that is done. */
  public <T> T compute(Supplier<T> costly) throws Stopped {
    return threaded ? SearchThread.run(allowance, thread -> thread.compute(costly)) : costly.get();
  }

  /** Runs a search to its end. No run is in progress when this returns or throws. */
  public <R> R run(Search<C, R> search) throws Stopped {
    return walk(search).result();
  }

  /** As {@link #run}, with rechecks. It has no result once two runs of a candidate disagree. */
  <R> Optional<R> runWhileSteady(Search<C, R> search, C original) throws Stopped {
    watched = original;
    try {
      SpeculationNode<C, R> end = walk(search);
      return cache.isMixed() ? Optional.empty() : Optional.of(end.result());
    } finally {
      watched = null;
    }
  }

  Cache cache() {
    return cache;
  }

  /** Each question is now run until this has its answer. */
  void usePolicy(RepeatPolicy other) {
    policy = other;
  }

  Digest digest(C candidate) {
    return digester.apply(candidate);
  }

  /** Of a candidate that has been tested. */
  Verdict runsOf(C candidate) {
    return cache.get(digest(candidate)).orElseThrow();
  }

  private <R> SpeculationNode<C, R> walk(Search<C, R> search) throws Stopped {
    try {
      return threaded
          ? SearchThread.run(allowance, thread -> follow(thread.abandonable(search)))
          : follow(search);
    } finally {
      cancelAll();
    }
  }

  private <R> SpeculationNode<C, R> follow(Search<C, R> search) throws Stopped {
    SpeculationNode<C, R> node = new SpeculationNode<>(search, digester);
    while (!node.isDone() && (watched == null || !cache.isMixed())) {
      Verdict verdict = answer(node);
      boolean cached = !unasked.remove(node.digest());
      listener.accept(
          new Event.Answered<>(node.ask().candidate(), node.ask().step(), verdict, cached));
      if (watched != null && verdict.outcome() == Outcome.FAIL) {
        watched = node.ask().candidate();
      }
      Observation seen = node.observe(verdict);
      node.settle(seen);
      node = node.after(seen);
    }
    return node;
  }

  /** Tests a candidate now, even if its outcome is known, and tells of that run alone. */
  public Verdict check(C candidate, String step) throws Stopped {
    Digest digest = digester.apply(candidate);
    latest = null;
    try {
      allowance.stopIfDue();
      startOrStop(candidate, step, digest);
      while (pool.isRunning(digest)) {
        allowance.stopIfDue();
        collect(allowance.nanosLeft());
      }
    } finally {
      cancelAll();
    }
    unasked.remove(digest);
    if (latest == null) {
      throw new Stopped(true);
    }
    return latest;
  }

  /** Adds a run that the oracle made unasked, when the next one ends. Any thread may call it. */
  public void addUnasked(C candidate, Verdict verdict) {
    madeUnasked.add(Map.entry(candidate, verdict));
  }

  /** Makes the search in progress, and all later ones, stop. May be called from any thread. */
  public void interrupt() {
    allowance.interrupt();
    pool.wake();
  }

  @Override
  public void close() {
    pool.close();
  }

  private static <C> Function<C, Optional<Verdict>> timed(Oracle<C> oracle) {
    return candidate -> {
      long start = System.nanoTime();
      Outcome outcome = oracle.test(candidate);
      return Optional.of(new Verdict(outcome, Duration.ofNanos(System.nanoTime() - start)));
    };
  }

  private Verdict answer(SpeculationNode<C, ?> node) throws Stopped {
    while (true) {
      allowance.stopIfDue();
      Optional<Verdict> known = decided(node.digest());
      if (known.isPresent()) {
        return known.get();
      }
      recheckIfDue();
      if (!pool.isRunning(node.digest()) && pool.busy() < jobs.getAsInt()) {
        startOrStop(node.ask().candidate(), node.ask().step(), node.digest());
      }
      if (jobs.getAsInt() > 1) {
        speculate(node);
      }
      collect(allowance.nanosLeft());
    }
  }

  private Optional<Verdict> decided(Digest digest) {
    return cache.get(digest).flatMap(policy::of);
  }

  private void recheckIfDue() {
    if (watched != null
        && runs >= recheckAt
        && allowance.hasRunAfter(runs)
        && pool.busy() < jobs.getAsInt()
        && !pool.isRunning(digest(watched))) {
      recheckAt = runs + RECHECK_EVERY;
      rechecked = digest(watched);
      start(watched, RECHECK, rechecked);
    }
  }

  /** Gives the spare jobs the likeliest questions, and cancels runs that no future needs. */
  private <R> void speculate(SpeculationNode<C, R> present) {
    Outcome usualMiss = passesOverUnresolved >= 0 ? Outcome.PASS : Outcome.UNRESOLVED;
    Forecast<C, R> forecast = new Forecast<>(present, this::decided, usualMiss);
    Predicate<Digest> wanted = digest -> forecast.reaches(digest) || digest.equals(rechecked);
    // Questions that wait for the job of a run that is about to be cancelled.
    Set<Digest> waiting = new HashSet<>();
    while (pool.busyWith(wanted) + waiting.size() < jobs.getAsInt()
        && allowance.hasRunAfter(runs)) {
      if (pool.hasNews()) {
        // Looking ahead can be costly, and the news may make it needless.
        return;
      }
      SpeculationNode<C, R> node = forecast.next().orElse(null);
      if (node == null) {
        break;
      }
      if (pool.isRunning(node.digest())) {
        continue;
      }
      if (pool.busy() < jobs.getAsInt()) {
        start(node.ask().candidate(), node.ask().step(), node.digest());
      } else {
        waiting.add(node.digest());
      }
    }
    pool.cancelAllBut(wanted);
  }

  private void startOrStop(C candidate, String step, Digest digest) throws Stopped {
    if (!allowance.hasRunAfter(runs)) {
      throw new Stopped(false);
    }
    start(candidate, step, digest);
  }

  private void start(C candidate, String step, Digest digest) {
    listener.accept(new Event.Started<>(++runs, step));
    pool.start(runs, step, candidate, digest);
  }

  /** Waits for a run to end, and takes in all that have. */
  private void collect(long nanos) {
    try {
      pool.await(nanos).ifPresent(this::takeIn);
      while (pool.hasNews()) {
        pool.await(0).ifPresent(this::takeIn);
      }
    } catch (InterruptedException e) {
      allowance.interrupt();
    }
  }

  private void takeIn(Jobs.Run run) {
    for (var other = madeUnasked.poll(); other != null; other = madeUnasked.poll()) {
      cache.put(digest(other.getKey()), other.getValue());
    }
    Optional<Verdict> verdict = run.verdict();
    if (verdict.isPresent()) {
      cache.put(run.digest, verdict.get());
      latest = verdict.get();
      if (!run.step.equals(RECHECK)) {
        unasked.add(run.digest);
      }
      passesOverUnresolved +=
          switch (verdict.get().outcome()) {
            case PASS -> 1;
            case UNRESOLVED -> -1;
            case FAIL -> 0;
          };
    }
    listener.accept(new Event.Ended<>(run.number, run.step, run.digest.size(), verdict));
  }

  private void cancelAll() {
    pool.cancelAllBut(digest -> false);
    while (pool.busy() > 0) {
      collect(Long.MAX_VALUE);
    }
  }
}
