package dev.ddmin.process;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;

/** A command that has started. */
interface Child {
  /** The processor time is zero if it is not known. */
  record End(Exit exit, Duration processorTime) {}

  long pid();

  InputStream out();

  InputStream err();

  /** Blocks until the command itself has ended. Call it once. */
  End await() throws IOException, InterruptedException;

  /** The command and all that it started, as far as they can be found. */
  List<Long> family();

  /** Kills the family. */
  void kill();

  /** The program is missing or is no program. That is the command's fault, not the machine's. */
  final class NotRunnable extends IOException {
    private static final long serialVersionUID = 1;

    NotRunnable(String message) {
      super(message);
    }
  }
}
