package dev.ddmin.debug.tool;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ddmin.process.Daemons;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.IOUtils;

/** A child process that is spoken to in lines. */
final class Connection implements AutoCloseable {
  private static final int POLL_MILLIS = 20;

  private final String name;
  private final Process process;
  private final Writer in;
  // An empty one marks the end.
  private final BlockingQueue<Optional<String>> lines = new LinkedBlockingQueue<>();

  Connection(String name, Process process) {
    this.name = name;
    this.process = process;
    this.in = process.outputWriter(UTF_8);
    Daemons.named("ddmin-" + name).newThread(this::collect).start();
    Daemons.named("ddmin-" + name).newThread(this::discardErrors).start();
  }

  private void collect() {
    try (BufferedReader out = process.inputReader(UTF_8)) {
      for (String line = out.readLine(); line != null; line = out.readLine()) {
        lines.add(Optional.of(line));
      }
    } catch (IOException ignored) {
      // The JDK closes the streams of a process that it kills.
    }
    lines.add(Optional.empty());
  }

  private void discardErrors() {
    try {
      IOUtils.consume(process.getErrorStream());
    } catch (IOException ignored) {
      // As above.
    }
  }

  void send(CharSequence line) {
    try {
      in.append(line).append('\n').flush();
    } catch (IOException e) {
      throw ended();
    }
  }

  String receive(Deadline deadline) {
    try {
      while (true) {
        deadline.check();
        Optional<String> line = lines.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
        if (line != null) {
          return line.orElseThrow(this::ended);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Deadline.Passed();
    }
  }

  boolean isAlive() {
    return process.isAlive();
  }

  private DebugException ended() {
    close();
    return new DebugException(name + " has ended unexpectedly. It is started anew when needed");
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }
}
