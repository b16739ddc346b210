package dev.ddmin.process;

import java.time.Duration;

/**
 * What came of running a command.
 *
 * @param time how long it ran
 * @param processorTime its own, and that of all it has waited for; zero if that is not known
 */
public record Execution(Exit exit, Output out, Output err, Duration time, Duration processorTime) {
  public Execution(Exit exit, Output out, Output err, Duration time) {
    this(exit, out, err, time, Duration.ZERO);
  }

  /** Standard output and then standard error, read as UTF-8. */
  public String text() {
    String first = out.text();
    return first + (first.isEmpty() || first.endsWith("\n") ? "" : "\n") + err.text();
  }
}
