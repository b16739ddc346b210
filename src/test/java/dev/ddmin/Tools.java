package dev.ddmin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What some tests need of the machine. {@code -Dddmin.requireTools=true} forbids skipping them. */
public final class Tools {
  private Tools() {}

  /** The program of this name, on PATH or in /usr/sbin. Without it, the test goes no further. */
  public static Path require(String name) {
    return Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":"))
        .map(directory -> Path.of(directory, name).toAbsolutePath())
        .filter(path -> Files.isRegularFile(path) && Files.isExecutable(path))
        .findFirst()
        .orElseGet(() -> lack(name + " is not installed; .ci/run installs it"));
  }

  /** How a program ended, and all that it printed. */
  public record Result(int status, String output) {}

  /** Runs a program in the C locale, with a text on its standard input. */
  public static Result run(String input, String... words) {
    ProcessBuilder builder = new ProcessBuilder(words).redirectErrorStream(true);
    builder.environment().put("LC_ALL", "C");
    try {
      Process process = builder.start();
      try (OutputStream in = process.getOutputStream()) {
        in.write(input.getBytes(ISO_8859_1));
      }
      String output = new String(process.getInputStream().readAllBytes(), ISO_8859_1);
      return new Result(process.onExit().join().exitValue(), output);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Skips the test and says why, or fails it where tools are required. */
  public static <T> T lack(String why) {
    if (Boolean.getBoolean("ddmin.requireTools")) {
      return fail(why);
    }
    // Maven counts the skipped tests, but keeps the reasons to its report files.
    System.err.println("Skipping a test: " + why);
    return abort(why);
  }
}
