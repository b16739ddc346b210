package dev.ddmin.cli.option;

import dev.ddmin.engine.Budget;
import dev.ddmin.message.Problem;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how much a search may spend. None of them changes its course. */
public final class SearchOptions {
  @Option(
      names = {"-j", "--jobs"},
      paramLabel = "N",
      description = "Runs at once. Default: the processors available.")
  private @Nullable Integer jobs;

  @Mixin public final WorkerOptions workers = new WorkerOptions();

  @Option(
      names = "--max-time",
      paramLabel = "DURATION",
      description = "Stop after this long, with the best so far.")
  private Duration maxTime = Budget.UNLIMITED.time();

  @Option(
      names = "--max-runs",
      paramLabel = "N",
      description = "Stop after this many runs, with the best so far.")
  private long maxRuns = Budget.UNLIMITED.runs();

  @Option(names = "--resume", description = "Go on from where the same command stopped.")
  public boolean resume;

  public void validate() {
    if ((jobs != null && jobs < 1) || maxRuns < 1 || maxTime.isZero()) {
      throw Problem.usage("--jobs, --max-runs and --max-time must be above zero");
    }
    workers.validate();
  }

  /** The most runs at once. Workers may have room for fewer. */
  public int jobs(boolean runsShareADirectory) {
    return jobs != null ? jobs : runsShareADirectory ? 1 : workers.room();
  }

  /** The budget, less the runs held back for the last checks. */
  public Budget budget(int heldBack) {
    return new Budget(maxRuns - heldBack, maxTime);
  }
}
