package dev.ddmin.oracle;

import dev.ddmin.core.Oracle;
import dev.ddmin.core.Outcome;
import dev.ddmin.input.Bytes;
import dev.ddmin.process.Command;
import dev.ddmin.process.Execution;
import dev.ddmin.process.Exit;
import dev.ddmin.process.Runner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tests a candidate by running the user's commands on it, each in a fresh directory. */
public final class CommandOracle implements Oracle<Bytes> {
  private final Protocol protocol;
  private final Layout layout;
  private final Limits limits;
  private final Scratch scratch;
  private final Runner runner;
  private volatile @Nullable Trial latest;

  public CommandOracle(
      Protocol protocol, Layout layout, Limits limits, Scratch scratch, Runner runner) {
    this.protocol = protocol;
    this.layout = layout;
    this.limits = limits;
    this.scratch = scratch;
    this.runner = runner;
  }

  /** Throws {@link UncheckedIOException} if the candidate cannot be written whole. */
  @Override
  public Outcome test(Bytes candidate) {
    try (Attempt attempt = new Attempt(candidate)) {
      Trial trial = attempt.perform();
      latest = trial;
      return trial.outcome();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException cancelled) {
      Thread.currentThread().interrupt();
      return Outcome.UNRESOLVED;
    }
  }

  /** The run that ended last. Ask only after a test that ran alone. */
  public Trial latest() {
    return Objects.requireNonNull(latest);
  }

  /** The commands of one run. They all see the same paths, so their outputs can be compared. */
  private final class Attempt implements AutoCloseable {
    private final Bytes candidate;
    private final Path directory = scratch.next();
    private final Path temp = Path.of(directory + ".tmp");
    private final Path file = directory.resolve(layout.name());
    private @Nullable Trial last;

    Attempt(Bytes candidate) {
      this.candidate = candidate;
    }

    Trial perform() throws IOException, InterruptedException {
      Outcome outcome = Outcome.UNRESOLVED;
      layOut();
      if (succeeds(protocol.valid())) {
        if (protocol.valid().isPresent()) {
          layOut();
        }
        if (succeeds(protocol.setup())) {
          Execution execution = run(protocol.test(), limits.time());
          outcome = protocol.criterion().judge(candidate, execution, this::runAfresh);
        }
      }
      Trial end = Objects.requireNonNull(last);
      return new Trial(outcome, end.invocation(), end.command(), end.execution());
    }

    @Override
    public void close() {
      Scratch.remove(directory);
      Scratch.remove(temp);
    }

    private boolean succeeds(Optional<Invocation> step) throws IOException, InterruptedException {
      return step.isEmpty() || run(step.get(), limits.timeToPrepare()).exit().equals(Exit.SUCCESS);
    }

    private Execution runAfresh(Invocation invocation) throws IOException, InterruptedException {
      layOut();
      return run(invocation, limits.time());
    }

    private void layOut() throws IOException {
      if (last != null) {
        close();
        for (Path stubborn : List.of(directory, temp)) {
          if (Files.exists(stubborn, LinkOption.NOFOLLOW_LINKS)) {
            Files.move(stubborn, scratch.next());
          }
        }
      }
      Files.createDirectory(temp);
      layout.write(candidate, directory);
    }

    private Execution run(Invocation invocation, Duration time)
        throws IOException, InterruptedException {
      // A setup may have moved the candidate away, as gunzip does.
      Path input = last == null || Files.exists(file) ? file : Path.of("/dev/null");
      Command command =
          new Command(invocation.words(file), protocol.cwd().orElse(directory), temp, input);
      Execution execution = runner.run(command, time, limits.memory());
      last = new Trial(Outcome.UNRESOLVED, invocation, command, execution);
      return execution;
    }
  }
}
