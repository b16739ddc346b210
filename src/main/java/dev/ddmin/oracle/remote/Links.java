package dev.ddmin.oracle.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.ddmin.process.Runner;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;

/** All the clients that are running, so that they can be ended together. */
final class Links implements AutoCloseable {
  private static final int SECONDS_TO_END = 5;
  private static final Duration PULSE = Duration.ofSeconds(2);

  private final Runner runner;
  private final Set<Link> open = ConcurrentHashMap.newKeySet();
  private boolean closed;

  Links(Runner runner) {
    this.runner = runner;
  }

  /** Starts a client that runs a shell, and waits for that to answer. */
  Link open(List<String> client, Consumer<Map<String, String>> environment, Duration patience)
      throws IOException, InterruptedException {
    Link link = start(client, environment);
    try {
      link.greet(patience, PULSE);
      return link;
    } catch (InterruptedException e) {
      link.close();
      throw e;
    }
  }

  /** What a command that ends by itself prints, if it is there and succeeds. */
  Optional<String> ask(List<String> words) throws InterruptedException {
    Process process;
    try {
      process = runner.startClient(words, environment -> {});
    } catch (IOException missing) {
      return Optional.empty();
    }
    // That ends the reading too.
    CompletableFuture.delayedExecutor(SECONDS_TO_END, SECONDS).execute(process::destroyForcibly);
    try {
      process.getOutputStream().close();
      String output = IOUtils.toString(process.getInputStream(), UTF_8);
      return process.waitFor() == 0 ? Optional.of(output) : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** Returns when the workers have cleaned up. */
  @Override
  public synchronized void close() {
    closed = true;
    open.forEach(Link::close);
    CompletableFuture.allOf(open.stream().map(Link::end).toArray(CompletableFuture[]::new))
        .completeOnTimeout(null, SECONDS_TO_END, SECONDS)
        .join();
  }

  private synchronized Link start(List<String> client, Consumer<Map<String, String>> environment)
      throws IOException, InterruptedException {
    if (closed) {
      throw new InterruptedException();
    }
    Link link = new Link(runner.startClient(client, environment));
    open.add(link);
    var unused = link.end().thenRun(() -> open.remove(link));
    return link;
  }
}
