package dev.ddmin.debug.shell;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.ddmin.debug.tool.DebugException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/** Turns whatever ends a command into a message. */
final class Failures {
  // A symbolic run recurses as deep as the user's program does.
  private static final long STACK_BYTES = 1L << 29;

  private Failures() {}

  /** Does the work on a deep stack, and waits for it. */
  static void report(Screen screen, Runnable work) {
    FutureTask<Boolean> task = new FutureTask<>(work, true);
    new Thread(null, task, "ddmin-debug", STACK_BYTES).start();
    try {
      task.get();
    } catch (ExecutionException e) {
      screen.errors().accept(describe(requireNonNull(e.getCause())));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  static String describe(Throwable thrown) {
    if (thrown instanceof UncheckedIOException && thrown.getCause() != null) {
      return describe(thrown.getCause());
    } else if (thrown instanceof NoSuchFileException) {
      return thrown.getMessage() + ": no such file or directory";
    } else if (thrown instanceof AccessDeniedException) {
      return thrown.getMessage() + ": permission denied";
    } else if (thrown instanceof DebugException
        || thrown instanceof IOException
        || thrown instanceof InvalidPathException) {
      return String.valueOf(thrown.getMessage());
    } else if (thrown instanceof VirtualMachineError) {
      return "the program is too large or too deeply nested for this command";
    }
    return "a bug in ddmin, please report it: "
        + thrown
        + Stream.of(thrown.getStackTrace())
            .limit(1)
            .map(frame -> " in " + frame)
            .collect(joining());
  }
}
