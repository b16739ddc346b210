package dev.ddmin.message;

import dev.ddmin.engine.Outage;
import dev.ddmin.git.GitException;
import dev.ddmin.oracle.nearby.Discovery;
import dev.ddmin.oracle.remote.NoWorkers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Locale;
import java.util.stream.Stream;

/** Why a command has no result. The message names the cause and the fix. */
public final class Problem extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Scripts see these names, and the exit statuses. */
  public enum Reason {
    NOT_REPRODUCED(1),
    EMPTY_FAILS(1),
    PASSING_FAILS(1),
    PASSING_UNRESOLVED(1),
    REVERSED(1),
    NO_CULPRIT(1),
    UNRESOLVED_RANGE(1),
    ENVIRONMENT(1),
    NO_COVERAGE(1),
    STALE_BUILD(1),
    NO_PASSING_INPUT(1),
    USAGE(2),
    BAD_INPUT(2),
    BAD_OUTPUT(2),
    BAD_ORACLE(2),
    CANNOT_RESUME(2),
    IO(3),
    WORKERS_LOST(3),
    OUT_OF_MEMORY(3),
    INTERNAL(3);

    public final int exitStatus;

    Reason(int exitStatus) {
      this.exitStatus = exitStatus;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  public final Reason reason;

  public Problem(Reason reason, String message) {
    super(message);
    this.reason = reason;
  }

  public static Problem usage(String message) {
    return new Problem(Reason.USAGE, message);
  }

  public static Problem unreadable(IOException e) {
    return new Problem(
        Reason.BAD_INPUT, "cannot read " + describe(e) + "; check the path and its permissions");
  }

  public static Problem from(Throwable thrown) {
    if (thrown instanceof Problem problem) {
      return problem;
    }
    if (thrown instanceof UncheckedIOException && thrown.getCause() instanceof IOException cause) {
      return from(cause);
    }
    if (thrown instanceof GitException e) {
      return new Problem(Reason.BAD_INPUT, describe(e));
    }
    if (thrown instanceof Discovery.TooLarge e) {
      return new Problem(Reason.NOT_REPRODUCED, describe(e));
    }
    if (thrown instanceof Outage e) {
      return new Problem(
          Reason.NOT_REPRODUCED,
          e.getMessage()
              + ". Is something down that the test needs, or does one run spoil the next?\n"
              + "The best so far is kept. Once the original fails again, --resume goes on and"
              + " repeats the runs of this spell.\n"
              + "If the failure is that rare, have the oracle repeat the test.");
    }
    if (thrown instanceof NoWorkers e) {
      return new Problem(
          Reason.WORKERS_LOST,
          "no worker is left.\n"
              + e.getMessage()
              + "\nFix that, or name others; --resume then goes on.");
    }
    if (thrown instanceof IOException e) {
      return new Problem(
          Reason.IO,
          describe(e)
              + "\nCheck free space and permissions, there and in TMPDIR; --resume then goes on.");
    }
    if (thrown instanceof OutOfMemoryError) {
      return new Problem(
          Reason.OUT_OF_MEMORY,
          "out of memory. Allow more, as in DDMIN_JAVA_OPTIONS=-Xmx8g, or lower -j;"
              + " --resume then goes on.");
    }
    StackTraceElement[] stack = thrown.getStackTrace();
    String place = stack.length == 0 ? "" : " in " + stack[0];
    if (thrown instanceof StackOverflowError
        && Stream.of(stack).anyMatch(frame -> frame.getClassName().startsWith("java.util.regex"))) {
      return usage(
          "a regular expression ran out of stack. Write (?s).* for a repeated group like (.|\\n)*");
    }
    return new Problem(Reason.INTERNAL, "a bug in ddmin, please report it: " + thrown + place);
  }

  /** The JDK leaves the cause out of the message of its commonest exceptions. */
  public static String describe(IOException e) {
    if (e.getCause() instanceof IOException cause) {
      return e.getMessage() + ": " + describe(cause);
    }
    if (e instanceof NoSuchFileException) {
      return e.getMessage() + ": no such file or directory";
    }
    return e.getMessage() + (e instanceof AccessDeniedException ? ": permission denied" : "");
  }

  public String message() {
    return String.valueOf(getMessage());
  }
}
