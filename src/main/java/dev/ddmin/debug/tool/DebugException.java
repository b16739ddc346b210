package dev.ddmin.debug.tool;

/** Why a command of the debugger did nothing. The shell shows the message and goes on. */
public final class DebugException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public DebugException(String message) {
    super(message);
  }
}
