package dev.ddmin.process;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.ddmin.process.seccomp.Monitor;
import dev.ddmin.process.seccomp.Supervisor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Runs commands, from any number of threads. Nothing that they start outlives it. */
public final class Runner implements AutoCloseable {
  // Inherited by all that a command starts, so it gives away those that leave their session.
  private static final String MARK = "DDMIN_RUN";
  private static final long DRAIN_MILLIS = 100;
  private static final int NOT_RUNNABLE = 127;

  private final String id = ProcessHandle.current().pid() + "." + System.nanoTime() + ".";
  private final AtomicLong started = new AtomicLong();
  private final Map<String, String> environment = Inherited.environment();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(Daemons.named("ddmin-process"));
  private final Watchdog watchdog;
  private final Detached detached;

  /**
   * Starts the watchdog.
   *
   * @param litter is removed when this is closed, or when this process dies
   * @param withheld the variables of the user's that commands do not inherit
   */
  public Runner(List<Path> litter, Set<String> withheld) throws IOException {
    environment.keySet().removeAll(withheld);
    watchdog = new Watchdog(MARK + "=" + id, litter);
    detached = new Detached(watchdog);
  }

  /** Whether commands get a session of their own, which takes a native library. */
  public static boolean isolatesCommands() {
    return Libc.AVAILABLE;
  }

  /** How a command that this signal kills is seen to end. */
  public static Exit deathBy(int signal) {
    return isolatesCommands() ? Exit.signal(signal) : Exit.status(128 + signal);
  }

  public static boolean measuresMemory() {
    return Files.exists(Path.of("/proc/self/status"));
  }

  /**
   * Runs a command to its end or to a limit, and then kills whatever is left of it, also when the
   * thread is interrupted. A limit of zero is none.
   *
   * @param monitor only where {@link Confinement#isPossible}
   */
  public Execution run(
      Command command, Duration timeLimit, long memoryLimit, Optional<Monitor> monitor)
      throws IOException, InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    String mark = id + started.incrementAndGet();
    Child child;
    try {
      child = start(command, mark, monitor.map(one -> new Supervisor.Client(one, detached::add)));
    } catch (Child.NotRunnable e) {
      return new Execution(
          Exit.status(NOT_RUNNABLE), new Output(), Output.of(e.getMessage() + ""), Duration.ZERO);
    }
    watchdog.watch(child.pid());
    CountDownLatch drained = new CountDownLatch(2);
    Output out = capture(child.out(), drained);
    Output err = capture(child.err(), drained);
    Child.End end;
    Stopwatch clock = new Stopwatch();
    try {
      end = await(child, clock, timeLimit, memoryLimit);
    } finally {
      child.kill();
      watchdog.forget(child.pid());
      monitor.ifPresent(any -> Supervisor.forget(child.pid()));
      detached.forgetEmpty();
    }
    if (!drained.await(DRAIN_MILLIS, MILLISECONDS)) {
      for (long pid :
          ProcessTable.matching(pid -> mark.equals(ProcessTable.environment(pid).get(MARK)))) {
        ProcessHandle.of(pid).ifPresent(ProcessHandle::destroyForcibly);
      }
      // A stream that is still open after this is held by a process that we cannot find.
      boolean unused = drained.await(20 * DRAIN_MILLIS, MILLISECONDS);
    }
    return new Execution(
        end.exit(), out, err, Duration.ofNanos(clock.nanos()), end.processorTime());
  }

  /**
   * Starts a client such as {@code ssh}, which has no terminal and is to end with its standard
   * input. If it outlives this process by some seconds, it gets TERM.
   *
   * @param adjust changes its copy of the user's environment
   */
  public Process startClient(List<String> words, Consumer<Map<String, String>> adjust)
      throws IOException {
    ProcessBuilder builder = new ProcessBuilder(Watchdog.detached(words));
    builder.environment().keySet().retainAll(environment.keySet());
    environment.forEach(
        (name, value) -> {
          // Java keeps the bytes of a variable only as long as that is not set again.
          if (name.equals("LC_ALL") || !builder.environment().containsKey(name)) {
            builder.environment().put(name, value);
          }
        });
    if (Libc.AVAILABLE) {
      ResourceLimits.allowAllOpenFiles();
    }
    adjust.accept(builder.environment());
    Process client = builder.start();
    watchdog.watchClient(client.pid());
    var unused = client.onExit().thenRun(() -> watchdog.forget(client.pid()));
    return client;
  }

  /** Starts a client such as {@code gdb}. It and all that it starts are killed when this ends. */
  public Process startTool(List<String> words, Map<String, String> variables) throws IOException {
    return startClient(
        words,
        inherited -> {
          inherited.putAll(variables);
          inherited.put(MARK, id + started.incrementAndGet());
        });
  }

  @Override
  public void close() {
    threads.shutdown();
    detached.forgetEmpty();
    watchdog.close();
  }

  private Child start(Command command, String mark, Optional<Supervisor.Client> client)
      throws IOException {
    Map<String, String> variables = new LinkedHashMap<>(environment);
    variables.put("PWD", command.directory().toString());
    variables.put("TMPDIR", command.temp().toString());
    variables.put(MARK, mark);
    return Libc.AVAILABLE
        ? SessionChild.start(command, variables, client)
        : PlainChild.start(command, variables);
  }

  private Child.End await(Child child, Stopwatch clock, Duration timeLimit, long memoryLimit)
      throws IOException, InterruptedException {
    Future<Child.End> exit = threads.submit(child::await);
    long limit = timeLimit.isZero() ? Long.MAX_VALUE : NANOSECONDS.convert(timeLimit);
    MemoryWatch memory = new MemoryWatch(memoryLimit);
    for (long left = limit; left > 0; left = limit - clock.nanos()) {
      try {
        return exit.get(Math.min(left, memory.pause()), NANOSECONDS);
      } catch (TimeoutException stillRunning) {
        detached.forgetEmpty();
        if (memory.isExceededBy(child)) {
          return new Child.End(Exit.OUT_OF_MEMORY, Duration.ZERO);
        }
      } catch (ExecutionException e) {
        throw new IOException("lost track of a command: " + e.getMessage(), e);
      }
    }
    return new Child.End(Exit.TIMED_OUT, Duration.ZERO);
  }

  private Output capture(InputStream stream, CountDownLatch drained) {
    Output output = new Output();
    threads.execute(
        () -> {
          try {
            output.drain(stream);
          } catch (IOException ignored) {
            // The JDK closes the streams of a process that it kills. What was read stands.
          } finally {
            drained.countDown();
          }
        });
    return output;
  }
}
