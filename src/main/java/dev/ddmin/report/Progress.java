package dev.ddmin.report;

import dev.ddmin.engine.Event;
import dev.ddmin.engine.Verdict;
import dev.ddmin.process.Terminal;
import java.time.Duration;
import java.util.Locale;

/** Says how the search is going: a line now and then, or in detail a line for each run. */
public final class Progress implements AutoCloseable {
  private final Console console;
  private final Statistics statistics;
  private final Duration interval;
  private Duration due;

  public Progress(Console console, Statistics statistics) {
    this.console = console;
    this.statistics = statistics;
    this.interval = Duration.ofSeconds(Terminal.isStandardError() ? 3 : 20);
    this.due = interval;
  }

  public void accept(Event<?> event) {
    if (!(event instanceof Event.Ended<?> run)) {
      return;
    }
    if (console.verbosity() == Console.Verbosity.VERBOSE) {
      console.detail(
          String.format(
              "run %s, %s, %s: %s",
              run.number(),
              run.step(),
              statistics.measure(run.size()),
              run.verdict().map(Progress::describe).orElse("cancelled")));
    } else if (statistics.elapsed().compareTo(due) > 0) {
      due = statistics.elapsed().plus(interval);
      console.notice(statistics.measure(statistics.size()) + " so far; " + statistics);
    }
  }

  /** In detail, what each step cost and gained. */
  public void listPasses() {
    for (Statistics.Pass pass : statistics.passes()) {
      console.detail(
          String.format(
              "%-16s %12s %16s removed",
              pass.name(),
              Text.count(pass.runs(), "run"),
              statistics.measure(pass.bytesRemoved())));
    }
  }

  @Override
  public void close() {}

  private static String describe(Verdict verdict) {
    return verdict.outcome().name().toLowerCase(Locale.ROOT) + ", " + Text.duration(verdict.time());
  }
}
