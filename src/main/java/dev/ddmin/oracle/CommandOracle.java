package dev.ddmin.oracle;

import dev.ddmin.input.Candidate;
import dev.ddmin.process.Exit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Tests a candidate by running the user's commands on it, wherever an executor has room. */
public final class CommandOracle<C extends Candidate> {
  private final TrialExecutor<C> executor;
  private final Limits limits;
  private final AtomicLong timeouts = new AtomicLong();
  private volatile @Nullable Trial latest;

  public CommandOracle(TrialExecutor<C> executor, Limits limits) {
    this.executor = executor;
    this.limits = limits;
  }

  /**
   * One run, or nothing if it was cancelled. It throws {@link UncheckedIOException} if the
   * candidate cannot be written whole.
   */
  public Optional<Trial> trial(C candidate) {
    try {
      Trial trial = executor.perform(candidate, limits);
      timeouts.addAndGet(trial.execution().exit().equals(Exit.TIMED_OUT) ? 1 : 0);
      latest = trial;
      return Optional.of(trial);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException cancelled) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
  }

  /** How many runs were killed at the time limit. */
  public long timeouts() {
    return timeouts.get();
  }

  /** The run that ended last. Ask only after a test that ran alone. */
  public Trial latest() {
    return Objects.requireNonNull(latest);
  }
}
