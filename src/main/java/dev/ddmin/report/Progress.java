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
public final class Progress implements AutoCloseable {
  private static final long FIRST_FRAME_MILLIS = 500;
  private static final long FRAME_MILLIS = 250;

  private final Console console;
  private final Statistics statistics;
  private final Panel panel = new Panel();
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(Daemons.named("ddmin-progress"));
  private volatile String step = "check";
  private volatile LongSupplier timeouts = () -> 0;
  private volatile @Nullable Candidate best;
  private volatile @Nullable Difference<Bytes> pair;
  private volatile @Nullable Supplier<double[]> probabilities;
  // A standing can be costly, so the timer keeps it until one of those three has news.
  private final AtomicBoolean stale = new AtomicBoolean();
  private @Nullable ProgressSnapshot standing;

  public Progress(Console console, Statistics statistics) {
    this.console = console;
    this.statistics = statistics;
    if (console.verbosity() == Console.Verbosity.NORMAL) {
      console.screen().open(panel);
      // Whatever a frame throws ends the frames, and never the search.
      Future<?> unused =
          timer.scheduleWithFixedDelay(this::tick, FIRST_FRAME_MILLIS, FRAME_MILLIS, MILLISECONDS);
    }
  }

  /** Shows this count of the runs that timed out. It is read on another thread. */
  public void showTimeouts(LongSupplier count) {
    timeouts = count;
  }

  /**
   * Shows a bisection's probabilities in place of a size: first that there is no culprit, then that
   * of each commit, oldest first. They are read on another thread, at most once for each answer.
   */
  public void showProbabilities(Supplier<double[]> ofCommits) {
    probabilities = ofCommits;
    stale.set(true);
  }

  /** Shows the difference of this pair in place of a size. */
  public void showDifference(Difference<Bytes> ends) {
    pair = ends;
    stale.set(true);
  }

  /** Shows and counts the new best of a search, which this step has found. */
  public void gain(String finder, Candidate better) {
    statistics.gain(finder, better);
    best = better;
    stale.set(true);
  }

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
              run.verdict().map(Progress::describe).orElse("cancelled")));
    }
  }

  /** In detail, what each step cost and gained. */
  public static void listPasses(Console console, Statistics statistics) {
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
            standing(),
            step,
            statistics.runs(),
            statistics.cacheHits(),
            timeouts.getAsLong()));
    console.screen().refresh(panel);
  }

  private ProgressSnapshot standing() {
    if (stale.getAndSet(false) || standing == null) {
      Supplier<double[]> ofCommits = probabilities;
      Difference<Bytes> ends = pair;
      Candidate original = statistics.original();
      if (ofCommits != null) {
        standing = ProgressSnapshot.among(ofCommits.get());
      } else if (ends != null) {
        standing = ProgressSnapshot.between(ends);
      } else {
        standing = ProgressSnapshot.of(Objects.requireNonNullElse(best, original), original);
      }
    }
    return standing;
  }

  private static String describe(Verdict verdict) {
    return verdict.outcome().name().toLowerCase(Locale.ROOT) + ", " + Text.duration(verdict.time());
  }
}
