package dev.ddmin.process;

import java.time.Duration;

/** What came of running a command, and how long it ran. */
public record Execution(Exit exit, Output out, Output err, Duration time) {
  /** Standard output and then standard error, read as UTF-8. */
  public String text() {
    String first = out.text();
    return first + (first.isEmpty() || first.endsWith("\n") ? "" : "\n") + err.text();
  }
}
