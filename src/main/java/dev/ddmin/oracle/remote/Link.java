package dev.ddmin.oracle.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.ddmin.oracle.remote.Channel.Reply;
import dev.ddmin.process.ByteText;
import dev.ddmin.process.Daemons;
import dev.ddmin.process.Output;
import dev.ddmin.process.Shell;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.IOUtils;

/** A conversation with {@code worker.sh}, through a client's streams, for one thread at a time. */
final class Link implements AutoCloseable {
  static final ThreadFactory THREADS = Daemons.named("ddmin-worker");
  static final Duration FOREVER = Duration.ofNanos(Long.MAX_VALUE);
  private static final Reply GONE = new Reply("gone", "", 0);
  // For a worker to clean up, or to finish what it is doing when a run is cancelled.
  private static final int GRACE_SECONDS = 3;
  private static final int LAST_WORDS = 2;
  // A worker's shell gives a sign of life at each pulse, whatever it is doing.
  private static final int PULSES_OF_A_GAP = 3;
  private static final int PULSES_OF_A_LOSS = 15;

  private final Process client;
  private final BlockingQueue<Reply> replies = new LinkedBlockingQueue<>();
  private final CountDownLatch silent = new CountDownLatch(1);
  private final Channel out;
  private final Channel err;
  // A write may block for as long as the network likes, and cannot be interrupted.
  private final Executor writer =
      new ThreadPoolExecutor(0, 1, 1, SECONDS, new LinkedBlockingQueue<>(), THREADS);
  private final AtomicInteger missedPulses = new AtomicInteger();
  private final AtomicInteger gaps = new AtomicInteger();
  private volatile boolean closed;
  private volatile boolean greeted;
  private int processors = 1;
  private String node = "";
  private Path home = Path.of("");

  /** The client runs a shell that reads its standard input. */
  Link(Process client) throws IOException {
    this.client = client;
    String token = "\001" + UUID.randomUUID() + " ";
    out = new Channel(token, this::hear);
    err = new Channel(token, replies::add);
    THREADS
        .newThread(
            () -> {
              out.drain(client.getInputStream());
              closed = true;
              replies.add(GONE);
            })
        .start();
    THREADS
        .newThread(
            () -> {
              err.drain(client.getErrorStream());
              silent.countDown();
            })
        .start();
    // In braces, it is read whole before it runs. It is not an argument, so ps shows no token.
    String script = IOUtils.resourceToString("/dev/ddmin/oracle/remote/worker.sh", UTF_8);
    tell("{\n" + script + order("serve", token) + "; }");
  }

  /** Waits for the shell, and has it make its directory. */
  void greet(Duration patience, Duration pulse) throws WorkerLost, InterruptedException {
    Reply first = poll(patience).orElseThrow(() -> abandon("it does not answer"));
    greeted = true;
    String[] hello = first.rest().split(" ", 2);
    processors = hello[0].matches("[1-9]\\d{0,5}") ? Integer.parseInt(hello[0]) : 1;
    node = hello.length > 1 ? hello[1] : "";
    tell(
        order(
            "settle",
            UUID.randomUUID(),
            BigDecimal.valueOf(pulse.toMillis(), 3).stripTrailingZeros().toPlainString()));
    watch(pulse);
    home = Path.of(await().rest());
  }

  int processors() {
    return processors;
  }

  /** The name that Slurm has for the machine. */
  String node() {
    return node;
  }

  /** The shell's own directory, which goes when it does. */
  Path home() {
    return home;
  }

  Output out() {
    return out.output();
  }

  Output err() {
    return err.output();
  }

  boolean isOpen() {
    return !closed;
  }

  /** How often the worker has been silent for a while. */
  int gaps() {
    return gaps.get();
  }

  /** One line of shell code, in which each part is one word of text. */
  static String order(Object... words) {
    return order(List.of(words));
  }

  static String order(List<?> words) {
    return Shell.quote(words.stream().map(Object::toString).toList()).replace("\n", "'\"$nl\"'");
  }

  /** Sends a line. If that order fails, the shell ends. */
  void tell(String order) {
    write(stream -> stream.write(ByteText.encode(order + "\n")));
  }

  /** Unpacks a tar archive into a directory there. */
  void send(Path archive, Path directory) throws IOException, InterruptedException {
    tell(order("receive", Files.size(archive), directory));
    write(stream -> Files.copy(archive, stream));
    await();
  }

  /** Whether a command succeeds there. */
  boolean ask(Object... words) throws WorkerLost, InterruptedException {
    tell("ask " + order(words));
    return await().rest().equals("yes");
  }

  /** The next reply, if it comes in time. */
  Optional<Reply> poll(Duration patience) throws WorkerLost, InterruptedException {
    Reply reply = replies.poll(NANOSECONDS.convert(patience), NANOSECONDS);
    if (GONE.equals(reply)) {
      replies.add(GONE);
      throw abandon(missedPulses.get() >= PULSES_OF_A_LOSS ? "it does not answer" : lastWords());
    }
    return Optional.ofNullable(reply);
  }

  /** The next reply. An interruption waits a little for it, so that the link stays of use. */
  Reply await() throws WorkerLost, InterruptedException {
    try {
      return poll(FOREVER).orElseThrow();
    } catch (InterruptedException cancelled) {
      Optional<Reply> reply = poll(Duration.ofSeconds(GRACE_SECONDS));
      if (reply.isEmpty()) {
        close();
        throw cancelled;
      }
      Thread.currentThread().interrupt();
      return reply.get();
    }
  }

  /** Closes the link, and gives the exception to throw. */
  WorkerLost abandon(String why) {
    close();
    return new WorkerLost(why);
  }

  /** Ends the input, upon which the shell cleans up. It does not wait for that. */
  @Override
  public void close() {
    closed = true;
    write(OutputStream::close);
    // TERM makes srun kill its step, so it comes at once only while there is nothing to remove.
    ProcessHandle handle = client.toHandle();
    CompletableFuture.delayedExecutor(greeted ? GRACE_SECONDS : 0, SECONDS)
        .execute(handle::destroy);
  }

  /** Is complete when the client has ended, and should have after {@link #close}. */
  CompletableFuture<?> end() {
    return client.onExit();
  }

  private void hear(Reply reply) {
    missedPulses.set(0);
    if (!reply.word().equals("pulse")) {
      replies.add(reply);
    }
  }

  /** Ends every wait on a silent worker. It counts, since the clock runs on while ddmin sleeps. */
  private void watch(Duration pulse) {
    int missed = missedPulses.incrementAndGet();
    gaps.addAndGet(missed == PULSES_OF_A_GAP ? 1 : 0);
    if (missed >= PULSES_OF_A_LOSS) {
      close();
      replies.add(GONE);
    } else if (!replies.contains(GONE)) {
      CompletableFuture.delayedExecutor(pulse.toNanos(), NANOSECONDS, Runnable::run)
          .execute(() -> watch(pulse));
    }
  }

  private String lastWords() {
    try {
      boolean unused = silent.await(1, SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    List<String> lines = err.latestText().lines().filter(line -> !line.isBlank()).toList();
    return lines.isEmpty()
        ? "the connection ended"
        : String.join(" ", lines.subList(Math.max(0, lines.size() - LAST_WORDS), lines.size()));
  }

  private interface Writing {
    void to(OutputStream stream) throws IOException;
  }

  private void write(Writing writing) {
    writer.execute(
        () -> {
          try {
            writing.to(client.getOutputStream());
            client.getOutputStream().flush();
          } catch (IOException e) {
            // Half a message must not wait for its rest. The reader then sees the end.
            IOUtils.closeQuietly(client.getOutputStream());
          }
        });
  }
}
