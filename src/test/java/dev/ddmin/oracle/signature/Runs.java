package dev.ddmin.oracle.signature;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ddmin.process.Execution;
import dev.ddmin.process.Exit;
import dev.ddmin.process.Output;
import java.time.Duration;

/** Made-up runs of a program. */
final class Runs {
  private Runs() {}

  static Execution run(int status, String out, String err) {
    return new Execution(Exit.status(status), output(out), output(err), Duration.ZERO);
  }

  private static Output output(String text) {
    Output output = new Output();
    byte[] bytes = text.getBytes(UTF_8);
    output.add(bytes, bytes.length);
    return output;
  }
}
