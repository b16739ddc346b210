package dev.ddmin.cli.option;

import dev.ddmin.engine.Budget;
import dev.ddmin.request.Resources;
import dev.ddmin.request.Workers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The options that say where a search runs and how much it may spend. None of them is in the name
 * of a journal, so they may differ when a search is resumed.
 */
public final class SearchOptions {
  @Option(
      names = {"-j", "--jobs"},
      paramLabel = "N",
      description = "Runs at once. Default: the processors available.")
  private @Nullable Integer jobs;

  @Option(
      names = "--worker",
      paramLabel = "HOST[=SLOTS]",
      description = "Run the oracle there, through ssh; localhost is here. Repeatable.")
  private List<String> workers = new ArrayList<>();

  @Option(names = "--slurm", description = "Make each run an srun step; -j of them at once.")
  private boolean slurm;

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

  /** Unless the user has said how many. */
  public void preferOneJob() {
    jobs = jobs == null ? Integer.valueOf(1) : jobs;
  }

  public Resources resources() {
    return new Resources(
        Optional.ofNullable(jobs),
        new Workers(List.copyOf(workers), slurm),
        new Budget(maxRuns, maxTime));
  }
}
