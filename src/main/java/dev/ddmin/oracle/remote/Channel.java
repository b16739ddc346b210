package dev.ddmin.oracle.remote;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ddmin.process.Output;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;

/** One stream from a worker's shell. It tells the replies from what commands and others print. */
final class Channel {
  /**
   * A line from the shell.
   *
   * @param nanos when it came
   */
  record Reply(String word, String rest, long nanos) {}

  private final byte[] token;
  private final Consumer<Reply> listener;
  // What login scripts, the client and the shell itself say outside of commands.
  private final Output noise = new Output();
  private final ByteArrayOutputStream data = new ByteArrayOutputStream();
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private volatile Output output = new Output();
  private volatile boolean inCommand;
  private int matched;

  /** The token starts each reply, and holds its first character only once. */
  Channel(String token, Consumer<Reply> listener) {
    this.token = token.getBytes(US_ASCII);
    this.listener = listener;
  }

  /** Reads to the end. */
  void drain(InputStream stream) {
    try (stream) {
      byte[] buffer = new byte[1 << 15];
      for (int n = stream.read(buffer); n >= 0; n = stream.read(buffer)) {
        take(buffer, n);
      }
    } catch (IOException ignored) {
      // The JDK closes the streams of a process that it kills. That is an end too.
    }
  }

  /** What the latest command printed. */
  Output output() {
    return output;
  }

  /** Where the last words before an end are. */
  String latestText() {
    return (inCommand ? output : noise).text();
  }

  private void take(byte[] bytes, int length) {
    // The bytes from here up to the one in hand are data.
    int from = 0;
    for (int i = 0; i < length; i++) {
      if (matched == 0 && bytes[i] != token[0]) {
        continue;
      }
      data.write(bytes, from, i - from);
      from = i + 1;
      if (matched == token.length && bytes[i] == '\n') {
        reply();
      } else if (matched == token.length) {
        line.write(bytes[i]);
      } else if (bytes[i] == token[matched]) {
        matched++;
      } else {
        data.write(token, 0, matched);
        matched = bytes[i] == token[0] ? 1 : 0;
        from = i + matched;
      }
    }
    data.write(bytes, from, length - from);
    flush();
  }

  private void reply() {
    flush();
    String[] parts = line.toString(UTF_8).split(" ", 2);
    line.reset();
    matched = 0;
    if (parts[0].equals("begin")) {
      output = new Output();
      inCommand = true;
    } else if (parts[0].equals("end")) {
      inCommand = false;
    }
    listener.accept(new Reply(parts[0], parts.length > 1 ? parts[1] : "", System.nanoTime()));
  }

  private void flush() {
    (inCommand ? output : noise).add(data.toByteArray(), data.size());
    data.reset();
  }
}
