package dev.ddmin;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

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
