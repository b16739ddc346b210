package dev.ddmin.oracle;

import dev.ddmin.process.Command;
import dev.ddmin.process.Execution;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/** The computer on which a run's files lie and its commands run. */
public interface Machine {
  /** As {@link dev.ddmin.process.Runner#run}. An input that is missing is empty. */
  Execution run(Command command, Duration timeLimit, long memoryLimit)
      throws IOException, InterruptedException;

  boolean exists(Path path);

  boolean isDirectory(Path path);

  /** For shell code, which {@link #run} cannot see into: where a program of the user's is there. */
  String locate(String word);
}
