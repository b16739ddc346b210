package dev.ddmin.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ddmin.oracle.workspace.GitVariables;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * The user's {@code git}. It is only ever asked to read, with plumbing that runs no hook and takes
 * no lock, so a kill leaves nothing behind in the repository.
 *
 * @param options what comes before each command
 */
record Git(List<String> options) {
  /** Makes something of a command's output. */
  @FunctionalInterface
  interface Reader<T> {
    T read(InputStream output) throws IOException;
  }

  /** For the repository that the user stands in. */
  static final Git HERE = new Git(List.of());

  /** For a submodule, whose configured work tree may be gone. */
  static Git at(Path gitDirectory) {
    return new Git(List.of("--git-dir=" + gitDirectory, "--work-tree=/"));
  }

  /** For the repository whose checkout starts at this directory. */
  static Git in(Path top) {
    // Named outright, it is read even if it has another owner.
    return new Git(List.of("-C", top.toString(), "--git-dir=.git"));
  }

  /** The output, without its last line feed. */
  String text(String... arguments) throws IOException {
    return read("", out -> new String(out.readAllBytes(), UTF_8), arguments)
        .replaceFirst("\n\\z", "");
  }

  /** The output, or nothing if git says no. */
  Optional<String> ask(String... arguments) throws IOException {
    try {
      return Optional.of(text(arguments));
    } catch (GitException no) {
      return Optional.empty();
    }
  }

  <T> T read(String input, Reader<T> reader, String... arguments) throws IOException {
    List<String> words = new ArrayList<>(List.of("git", "-c", "core.fsmonitor="));
    words.addAll(options);
    words.addAll(List.of(arguments));
    Process process = start(words);
    try (InputStream output = new BufferedInputStream(process.getInputStream())) {
      CompletableFuture<String> complaint = new CompletableFuture<>();
      new Thread(() -> feed(process, input)).start();
      new Thread(() -> complaint.complete(complaint(process))).start();
      T result = reader.read(output);
      if (process.onExit().join().exitValue() != 0) {
        throw new GitException("git " + arguments[0] + ": " + complaint.join());
      }
      return result;
    } finally {
      process.destroy();
    }
  }

  private Process start(List<String> words) throws GitException {
    ProcessBuilder git = new ProcessBuilder(words);
    git.environment().keySet().removeIf(name -> name.matches("GIT_\\w+_PATHSPECS"));
    if (!equals(HERE)) {
      git.environment().keySet().removeAll(GitVariables.LOCAL);
    }
    try {
      return git.start();
    } catch (IOException e) {
      throw new GitException("cannot start git; install it, and see that it is on PATH");
    }
  }

  private static void feed(Process process, String input) {
    try (OutputStream in = process.getOutputStream()) {
      in.write(input.getBytes(UTF_8));
    } catch (IOException ignored) {
      // It has ended early, and its status will say why.
    }
  }

  private static String complaint(Process process) {
    try (InputStream err = process.getErrorStream()) {
      return new String(err.readAllBytes(), UTF_8).strip();
    } catch (IOException e) {
      return "it failed";
    }
  }
}
