package dev.ddmin.workflow.reduce;

import static java.util.stream.Collectors.joining;

import dev.ddmin.input.Bytes;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.oracle.workspace.Scratch;
import dev.ddmin.oracle.workspace.Site;
import dev.ddmin.process.Command;
import dev.ddmin.process.Execution;
import dev.ddmin.process.Exit;
import dev.ddmin.process.Runner;
import dev.ddmin.process.Shell;
import dev.ddmin.request.FileInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;

/**
 * What a compiler makes of a source and its headers.
 *
 * @param marked has line markers, which tell it where system headers are and so what not to warn of
 * @param version the first line that the compiler prints of itself
 */
record Preprocessed(Bytes plain, Bytes marked, String version) {
  private static final Duration TIME_LIMIT = Duration.ofMinutes(5);

  static Preprocessed by(CompileCommand command) throws IOException {
    Path root = Scratch.newRoot();
    try (Runner runner = new Runner(List.of(root), Set.of());
        Scratch scratch = new Scratch(root)) {
      Path temp = Files.createDirectory(scratch.next());
      String compiler = command.compiler();
      Execution macros = run(runner, temp, List.of(compiler, "-E", "-dM", "-x", "c", "-"));
      if (!macros.out().text().matches("(?s).*#define __(GNUC|clang)__ .*")) {
        throw new Problem(
            Reason.BAD_ORACLE,
            "--standalone needs a compile command of GCC or Clang, and "
                + Shell.quote(compiler)
                + " does not run as either. Copy the compiler's line from a verbose build, such as"
                + " make VERBOSE=1.");
      }
      Execution version = run(runner, temp, List.of(compiler, "--version"));
      return new Preprocessed(
          text(runner, temp, command, List.of("-E", "-P")),
          text(runner, temp, command, List.of("-E")),
          version.text().lines().findFirst().orElse(compiler));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }

  private static Bytes text(Runner runner, Path temp, CompileCommand command, List<String> stage)
      throws IOException, InterruptedException {
    Path file = temp.resolve("preprocessed");
    List<String> words = new ArrayList<>(List.of(command.compiler()));
    command.options().stream()
        .filter(option -> !CompileCommand.isStage(option))
        .forEach(words::addAll);
    words.addAll(stage);
    // With -Werror, Clang would stop at each option that -E leaves unused.
    words.addAll(List.of("-w", command.source(), "-o", file.toString()));
    Execution run = run(runner, temp, words);
    if (!run.exit().equals(Exit.SUCCESS) || !Files.isRegularFile(file)) {
      throw new Problem(
          Reason.BAD_ORACLE,
          "cannot preprocess "
              + command.source()
              + " ("
              + run.exit()
              + "). Run ddmin where the build runs the command. If the failure is the"
              + " preprocessor's, reduce the directory without --standalone.\n"
              + run.text().lines().limit(10).collect(joining("\n")));
    }
    return FileInput.read(file.toString()).bytes();
  }

  private static Execution run(Runner runner, Path temp, List<String> words)
      throws IOException, InterruptedException {
    Command command = new Command(words, Path.of("").toAbsolutePath(), temp, Site.NO_INPUT);
    return runner.run(command, TIME_LIMIT, 0, Optional.empty());
  }
}
