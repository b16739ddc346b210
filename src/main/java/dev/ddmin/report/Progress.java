package dev.ddmin.report;

import dev.ddmin.engine.Event;
import dev.ddmin.engine.Verdict;
import dev.ddmin.input.Bytes;
import dev.ddmin.process.Terminal;
import java.time.Duration;
import java.util.Locale;
import java.util.function.Consumer;

/** Says how the search is going: a line now and then, or in detail a line for each run. */
public final class Progress implements Consumer<Event<Bytes>> {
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

  @Override
  public void accept(Event<Bytes> event) {
    if (!(event instanceof Event.Ended<Bytes> run)) {
      return;
    }
    if (console.verbosity() == Console.Verbosity.VERBOSE) {
      console.detail(
          String.format(
              "run %s, %s, %s: %s",
              run.number(),
              run.step(),
              Text.count(run.size(), "byte"),
              run.verdict().map(Progress::describe).orElse("cancelled")));
    } else if (statistics.elapsed().compareTo(due) > 0) {
      due = statistics.elapsed().plus(interval);
      console.notice(Text.count(statistics.size(), "byte") + " so far; " + statistics);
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
              Text.count(pass.bytesRemoved(), "byte")));
    }
  }

  private static String describe(Verdict verdict) {
    return verdict.outcome().name().toLowerCase(Locale.ROOT) + ", " + Text.duration(verdict.time());
  }
}
