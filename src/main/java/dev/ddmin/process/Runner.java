package dev.ddmin.process;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
  private static final long MEMORY_POLL_NANOS = MILLISECONDS.toNanos(10);
  private static final long DRAIN_MILLIS = 100;
  private static final int NOT_RUNNABLE = 127;

  private final String id = ProcessHandle.current().pid() + "." + System.nanoTime() + ".";
  private final AtomicLong started = new AtomicLong();
  private final Map<String, String> environment = usersEnvironment();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(Daemons.named("ddmin-process"));
  private final Watchdog watchdog;

  /**
   * Starts the watchdog.
   *
   * @param litter is removed when this is closed, or when this process dies
   * @param withheld the variables of the user's that commands do not inherit
   */
  public Runner(List<Path> litter, Set<String> withheld) throws IOException {
    environment.keySet().removeAll(withheld);
    watchdog = new Watchdog(MARK + "=" + id, litter);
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
   */
  public Execution run(Command command, Duration timeLimit, long memoryLimit)
      throws IOException, InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    String mark = id + started.incrementAndGet();
    Child child;
    try {
      child = start(command, mark);
    } catch (Child.NotRunnable e) {
      return new Execution(
          Exit.status(NOT_RUNNABLE), new Output(), Output.of(e.getMessage() + ""), Duration.ZERO);
    }
    watchdog.watch(child.pid());
    CountDownLatch drained = new CountDownLatch(2);
    Output out = capture(child.out(), drained);
    Output err = capture(child.err(), drained);
    Exit exit;
    long start = System.nanoTime();
    try {
      exit = await(child, timeLimit, memoryLimit);
    } finally {
      child.kill();
      watchdog.forget(child.pid());
    }
    if (!drained.await(DRAIN_MILLIS, MILLISECONDS)) {
      for (long pid : ProcessTable.matching(pid -> ProcessTable.hasVariable(pid, MARK, mark))) {
        ProcessHandle.of(pid).ifPresent(ProcessHandle::destroyForcibly);
      }
      // A stream that is still open after this is held by a process that we cannot find.
      boolean unused = drained.await(20 * DRAIN_MILLIS, MILLISECONDS);
    }
    return new Execution(exit, out, err, Duration.ofNanos(System.nanoTime() - start));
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
    builder.environment().computeIfPresent("LC_ALL", (name, ours) -> environment.get(name));
    adjust.accept(builder.environment());
    Process client = builder.start();
    watchdog.watchClient(client.pid());
    var unused = client.onExit().thenRun(() -> watchdog.forget(client.pid()));
    return client;
  }

  @Override
  public void close() {
    threads.shutdown();
    watchdog.close();
  }

  private Child start(Command command, String mark) throws IOException {
    Map<String, String> variables = new HashMap<>(environment);
    variables.put("PWD", command.directory().toString());
    variables.put("TMPDIR", command.temp().toString());
    variables.put(MARK, mark);
    return Libc.AVAILABLE
        ? SessionChild.start(command, variables)
        : PlainChild.start(command, variables);
  }

  private Exit await(Child child, Duration timeLimit, long memoryLimit)
      throws IOException, InterruptedException {
    Future<Exit> exit = threads.submit(child::await);
    long start = System.nanoTime();
    long limit = timeLimit.isZero() ? Long.MAX_VALUE : NANOSECONDS.convert(timeLimit);
    for (long left = limit; left > 0; left = limit - (System.nanoTime() - start)) {
      try {
        return exit.get(memoryLimit > 0 ? Math.min(left, MEMORY_POLL_NANOS) : left, NANOSECONDS);
      } catch (TimeoutException stillRunning) {
        if (memoryLimit > 0
            && child.family().stream().mapToLong(ProcessTable::residentBytes).sum() > memoryLimit) {
          return Exit.OUT_OF_MEMORY;
        }
      } catch (ExecutionException e) {
        throw new IOException("lost track of a command: " + e.getMessage(), e);
      }
    }
    return Exit.TIMED_OUT;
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

  /** The launcher sets LC_ALL so that Java can open any file name. This undoes that. */
  public static Map<String, String> usersEnvironment() {
    Map<String, String> variables = new HashMap<>(System.getenv());
    String usersLocale = System.getProperty("ddmin.LC_ALL");
    if (usersLocale != null) {
      variables.compute("LC_ALL", (name, ours) -> usersLocale.isEmpty() ? null : usersLocale);
    }
    return variables;
  }
}
