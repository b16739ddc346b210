package dev.ddmin.process;

/** What came of running a command. */
public record Execution(Exit exit, Output out, Output err) {
  /** Standard output and then standard error, read as UTF-8. */
  public String text() {
    String first = out.text();
    return first + (first.isEmpty() || first.endsWith("\n") ? "" : "\n") + err.text();
  }
}
