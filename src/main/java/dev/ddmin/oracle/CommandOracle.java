package dev.ddmin.oracle;

import dev.ddmin.core.Oracle;
import dev.ddmin.core.Outcome;
import dev.ddmin.input.Candidate;
import dev.ddmin.process.Command;
import dev.ddmin.process.Execution;
import dev.ddmin.process.Exit;
import dev.ddmin.process.Runner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tests a candidate by running the user's commands on it, where a layout puts it. */
public final class CommandOracle<C extends Candidate> implements Oracle<C> {
  private final Protocol protocol;
  private final Layout<C> layout;
  private final Limits limits;
  private final Scratch scratch;
  private final Runner runner;
  private long timeouts;
  private volatile @Nullable Trial latest;

  public CommandOracle(
      Protocol protocol, Layout<C> layout, Limits limits, Scratch scratch, Runner runner) {
    this.protocol = protocol;
    this.layout = layout;
    this.limits = limits;
    this.scratch = scratch;
    this.runner = runner;
  }

  /** Throws {@link UncheckedIOException} if the candidate cannot be written whole. */
  @Override
  public Outcome test(C candidate) {
    try (Layout.Loan loan = layout.lend(candidate, scratch)) {
      Trial trial = new Attempt(loan).perform(candidate);
      if (trial.outcome() == Outcome.FAIL) {
        loan.markFailing();
      }
      if (!trial.execution().exit().hitLimit()) {
        loan.markFinished();
      }
      count(trial.execution().exit());
      latest = trial;
      return trial.outcome();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException cancelled) {
      Thread.currentThread().interrupt();
      return Outcome.UNRESOLVED;
    }
  }

  /** How many runs were killed at the time limit. */
  public synchronized long timeouts() {
    return timeouts;
  }

  private synchronized void count(Exit exit) {
    timeouts += exit.equals(Exit.TIMED_OUT) ? 1 : 0;
  }

  /** The run that ended last. Ask only after a test that ran alone. */
  public Trial latest() {
    return Objects.requireNonNull(latest);
  }

  /** The commands of one run. They all see the same paths, so their outputs can be compared. */
  private final class Attempt {
    private final Layout.Loan loan;
    private @Nullable Trial last;

    Attempt(Layout.Loan loan) {
      this.loan = loan;
    }

    Trial perform(C candidate) throws IOException, InterruptedException {
      Outcome outcome = Outcome.UNRESOLVED;
      if (loan.isSetUp() || prepare()) {
        Execution execution = run(protocol.test(), limits.time());
        outcome = protocol.criterion().judge(candidate, execution, this::runAfresh);
      }
      return Objects.requireNonNull(last).with(outcome);
    }

    private boolean prepare() throws IOException, InterruptedException {
      if (protocol.valid().isPresent()) {
        if (!succeeds(protocol.valid().get())) {
          return false;
        }
        loan.reset();
      }
      if (protocol.setup().isPresent()) {
        if (!succeeds(protocol.setup().get())) {
          return false;
        }
        loan.markSetUp();
      }
      return true;
    }

    private boolean succeeds(Invocation step) throws IOException, InterruptedException {
      return run(step, limits.timeToPrepare()).exit().equals(Exit.SUCCESS);
    }

    private Execution runAfresh(Invocation invocation) throws IOException, InterruptedException {
      loan.reset();
      return run(invocation, limits.time());
    }

    private Execution run(Invocation invocation, Duration time)
        throws IOException, InterruptedException {
      Site site = loan.site();
      // A setup may have moved the candidate away, as gunzip does.
      Path input = Files.exists(site.input()) ? site.input() : Site.NO_INPUT;
      Path directory = protocol.cwd().orElse(site.directory());
      Command command = new Command(invocation.words(site), directory, site.temp(), input);
      Execution execution = runner.run(command, time, limits.memory());
      last =
          new Trial(
              Outcome.UNRESOLVED, invocation, command, execution, site, Optional.ofNullable(last));
      return execution;
    }
  }
}
