package dev.ddmin.engine;

/** An engine was stopped before it had an answer. */
public final class Stopped extends Exception {
  private static final long serialVersionUID = 1;

  private final boolean interrupted;

  Stopped(boolean interrupted) {
    super(interrupted ? "interrupted" : "out of budget");
    this.interrupted = interrupted;
  }

  /** Whether it was told to stop, or else had spent its budget. */
  public boolean interrupted() {
    return interrupted;
  }
}
