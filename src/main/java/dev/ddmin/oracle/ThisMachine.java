package dev.ddmin.oracle;

import dev.ddmin.oracle.workspace.Site;
import dev.ddmin.process.Command;
import dev.ddmin.process.Execution;
import dev.ddmin.process.Runner;
import dev.ddmin.process.seccomp.Monitor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** The machine that ddmin itself runs on. */
record ThisMachine(Runner runner, Optional<Monitor> monitor) implements Machine {
  @Override
  public Execution run(Command command, Duration timeLimit, long memoryLimit)
      throws IOException, InterruptedException {
    // A setup may have moved the candidate away, as gunzip does.
    Path input = exists(command.input()) ? command.input() : Site.NO_INPUT;
    return runner.run(
        new Command(command.words(), command.directory(), command.temp(), input),
        timeLimit,
        memoryLimit,
        monitor);
  }

  @Override
  public boolean exists(Path path) {
    return Files.exists(path);
  }

  @Override
  public boolean isDirectory(Path path) {
    return Files.isDirectory(path);
  }

  @Override
  public String locate(String word) {
    return word;
  }
}
