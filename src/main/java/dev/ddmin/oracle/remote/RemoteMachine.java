package dev.ddmin.oracle.remote;

import dev.ddmin.oracle.Machine;
import dev.ddmin.oracle.remote.Channel.Reply;
import dev.ddmin.process.Command;
import dev.ddmin.process.Execution;
import dev.ddmin.process.Exit;
import dev.ddmin.process.Runner;
import dev.ddmin.process.Signals;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/**
 * The machine at the other end of a link. It has no memory limit.
 *
 * @param slowness by how much a time limit is stretched there
 */
record RemoteMachine(Link link, OracleFiles.Depot depot, double slowness) implements Machine {
  private static final int SIGKILL = 9;
  private static final Duration TICK = Duration.ofMillis(200);
  // A worker that does not react for so long is lost. One whose run is cancelled gets less.
  private static final int PATIENCE_TICKS = 150;
  private static final int CANCELLED_TICKS = 15;
  private static final int UNFINDABLE_TICKS = 25;

  @Override
  public Execution run(Command command, Duration timeLimit, long memoryLimit)
      throws WorkerLost, InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    link.tell(
        Link.order("run", depot.home(), command.directory(), command.temp(), command.input())
            + " "
            + Link.order(command.words().stream().map(depot::locate).toList()));
    Watch watch = new Watch();
    try {
      return watch.follow(
          timeLimit.isZero()
              ? Link.FOREVER
              : Duration.ofNanos(Math.round(timeLimit.toNanos() * slowness)));
    } catch (WorkerLost e) {
      if (watch.cancelled) {
        throw new InterruptedException();
      }
      throw e;
    }
  }

  @Override
  public boolean exists(Path path) {
    return test("-e", path);
  }

  @Override
  public boolean isDirectory(Path path) {
    return test("-d", path);
  }

  @Override
  public String locate(String word) {
    return depot.locate(word);
  }

  // The command that follows meets the same trouble, and reports it.
  private boolean test(String flag, Path path) {
    try {
      return link.ask("test", flag, path);
    } catch (WorkerLost e) {
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** Follows one command: each stream begins and ends, and between those it exits. */
  private final class Watch {
    private Optional<Reply> begin = Optional.empty();
    private Optional<Reply> exit = Optional.empty();
    private final int gaps = link.gaps();
    private int ends;
    private boolean cancelled;

    Execution follow(Duration limit) throws WorkerLost, InterruptedException {
      // The clock runs from the worker's word, so neither a queue nor the network counts.
      boolean inTime = true;
      while (exit.isEmpty() && inTime && !cancelled) {
        inTime = take(begin.map(first -> limit.minus(since(first))).orElse(Link.FOREVER));
      }
      awaitEnd();
      link.tell("over");
      if (cancelled) {
        throw new InterruptedException();
      }
      Exit told = parse(exit.orElseThrow().rest());
      Duration time = Duration.ofNanos(exit.get().nanos() - begin.orElseThrow().nanos());
      // It may have been the news that was late, and not the command.
      boolean killed = !inTime && told.equals(Runner.deathBy(SIGKILL));
      if (killed && link.gaps() != gaps) {
        // A machine that stood still has not given the command its time.
        throw link.abandon("it was silent during a run that timed out");
      }
      return new Execution(killed ? Exit.TIMED_OUT : told, link.out(), link.err(), time);
    }

    private void awaitEnd() throws WorkerLost {
      int ticks = 0;
      while (exit.isEmpty() || ends < 2) {
        if (exit.isEmpty()) {
          link.tell("halt");
        }
        if (take(TICK)) {
          continue;
        }
        if (++ticks > (cancelled ? CANCELLED_TICKS : PATIENCE_TICKS)) {
          throw link.abandon("it does not answer");
        }
        if (exit.isPresent()) {
          boolean hopeless = since(exit.get()).compareTo(TICK.multipliedBy(UNFINDABLE_TICKS)) > 0;
          link.tell(hopeless ? "release copy" : "release command");
        }
      }
    }

    /** Takes in the next reply. It is false if the time passed without any. */
    private boolean take(Duration patience) throws WorkerLost {
      try {
        Optional<Reply> reply = link.poll(patience);
        switch (reply.map(Reply::word).orElse("")) {
          case "begin" -> begin = begin.or(() -> reply);
          case "exit" -> exit = reply;
          case "end" -> ends++;
          default -> {}
        }
        return reply.isPresent();
      } catch (InterruptedException e) {
        cancelled = true;
        return true;
      }
    }

    private Exit parse(String told) throws WorkerLost {
      String[] words = told.split(" ", 3);
      return switch (words[0]) {
        case "status" -> Exit.status(Integer.parseInt(words[1]));
        // Systems number their signals differently.
        case "signal" -> Runner.deathBy(Signals.parse(words[2]).orElse(Integer.parseInt(words[1])));
        default -> throw link.abandon("it cannot start a command:" + told.replaceFirst("\\w+", ""));
      };
    }
  }

  private static Duration since(Reply reply) {
    return Duration.ofNanos(System.nanoTime() - reply.nanos());
  }
}
