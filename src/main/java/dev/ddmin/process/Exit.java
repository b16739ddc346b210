package dev.ddmin.process;

/**
 * How a command ended.
 *
 * @param number the exit status or the signal; 0 for the other kinds
 */
public record Exit(Kind kind, int number) {
  public static final Exit SUCCESS = status(0);
  public static final Exit TIMED_OUT = new Exit(Kind.TIMEOUT, 0);
  public static final Exit OUT_OF_MEMORY = new Exit(Kind.MEMORY, 0);

  /** The command ended by itself, or else was killed at one of the two limits. */
  public enum Kind {
    STATUS,
    SIGNAL,
    TIMEOUT,
    MEMORY
  }

  public static Exit status(int status) {
    return new Exit(Kind.STATUS, status);
  }

  public static Exit signal(int signal) {
    return new Exit(Kind.SIGNAL, signal);
  }

  public boolean hitLimit() {
    return kind == Kind.TIMEOUT || kind == Kind.MEMORY;
  }

  @Override
  public String toString() {
    return switch (kind) {
      case STATUS -> "exit " + number;
      case SIGNAL -> Signals.name(number);
      case TIMEOUT -> "killed at the time limit";
      case MEMORY -> "killed at the memory limit";
    };
  }
}
