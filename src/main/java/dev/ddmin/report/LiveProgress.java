package dev.ddmin.report;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.ddmin.core.Difference;
import dev.ddmin.engine.Event;
import dev.ddmin.engine.Verdict;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import dev.ddmin.message.Text;
import dev.ddmin.process.Daemons;
import dev.ddmin.report.live.Panel;
import dev.ddmin.report.live.ProgressSnapshot;
import dev.ddmin.session.Progress;
import dev.ddmin.session.Statistics;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Says how the search is going: in lines redrawn on a terminal, in a plain line now and then, or in
 * detail in a line for each run. The search's thread only leaves notes; a timer does the rest.
 */
final class LiveProgress implements Progress {
  private static final long FIRST_FRAME_MILLIS = 500;
  private static final long FRAME_MILLIS = 250;

  private final Console console;
  private final Statistics statistics;
  private final Panel panel = new Panel();
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(Daemons.named("ddmin-progress"));
  private volatile String step = "check";
  private final LongSupplier timeouts;
  private volatile @Nullable Candidate best;
  private volatile @Nullable Difference<Bytes> pair;
  private volatile @Nullable Supplier<double[]> probabilities;
  private volatile @Nullable ProgressSnapshot counted;
  // A snapshot can be costly, so the timer keeps it until one of those has news.
  private final AtomicBoolean stale = new AtomicBoolean();
  private @Nullable ProgressSnapshot snapshot;

  LiveProgress(Console console, Statistics statistics, LongSupplier timeouts) {
    this.timeouts = timeouts;
    this.console = console;
    this.statistics = statistics;
    if (console.verbosity() == Console.Verbosity.NORMAL) {
      console.screen().open(panel);
      // Whatever a frame throws ends the frames, and never the search.
      Future<?> unused =
          timer.scheduleWithFixedDelay(this::tick, FIRST_FRAME_MILLIS, FRAME_MILLIS, MILLISECONDS);
    }
  }

  @Override
  public void showProbabilities(Supplier<double[]> ofCommits) {
    probabilities = ofCommits;
    stale.set(true);
  }

  @Override
  public void showDifference(Difference<Bytes> ends) {
    pair = ends;
    stale.set(true);
  }

  @Override
  public void showSorted(int sorted, int crashes, int groups) {
    counted = ProgressSnapshot.sorted(sorted, crashes, groups);
    stale.set(true);
  }

  @Override
  public void showSuspects(int suspects, int points, int failing, int passing) {
    counted = ProgressSnapshot.suspects(suspects, points, failing, passing);
    stale.set(true);
  }

  @Override
  public void showBest(Candidate better) {
    best = better;
    stale.set(true);
  }

  @Override
  public void accept(Event<? extends Candidate> event) {
    if (event instanceof Event.Started<?> run) {
      step = run.step();
    } else if (event instanceof Event.Answered<?> && probabilities != null) {
      stale.set(true);
    } else if (event instanceof Event.Ended<?> run
        && console.verbosity() == Console.Verbosity.VERBOSE) {
      console.detail(
          String.format(
              "run %s, %s, %s: %s",
              run.number(),
              run.step(),
              statistics.measure(run.size()),
              run.verdict().map(LiveProgress::describe).orElse("cancelled")));
    }
  }

  /** In detail, what each step cost and gained. */
  static void listPasses(Console console, Statistics statistics) {
    for (Statistics.Pass pass : statistics.passes()) {
      console.detail(
          String.format(
              "%-16s %12s%s",
              pass.name(),
              Text.count(pass.runs(), "run"),
              pass.bytesRemoved() == 0
                  ? ""
                  : String.format(" %16s removed", statistics.measure(pass.bytesRemoved()))));
    }
  }

  @Override
  public void close() {
    timer.shutdown();
    console.screen().close(panel);
  }

  private void tick() {
    panel.record(
        new Panel.Moment(
            statistics.elapsed(),
            snapshot(),
            step,
            statistics.runs(),
            statistics.cacheHits(),
            timeouts.getAsLong()));
    console.screen().refresh(panel);
  }

  private ProgressSnapshot snapshot() {
    if (stale.getAndSet(false) || snapshot == null) {
      Supplier<double[]> ofCommits = probabilities;
      Difference<Bytes> ends = pair;
      Candidate original = statistics.original();
      ProgressSnapshot given = counted;
      if (given != null) {
        snapshot = given;
      } else if (ofCommits != null) {
        snapshot = ProgressSnapshot.among(ofCommits.get());
      } else if (ends != null) {
        snapshot = ProgressSnapshot.between(ends);
      } else {
        snapshot = ProgressSnapshot.of(Objects.requireNonNullElse(best, original), original);
      }
    }
    return snapshot;
  }

  private static String describe(Verdict verdict) {
    return verdict.outcome().name().toLowerCase(Locale.ROOT) + ", " + Text.duration(verdict.time());
  }
}
