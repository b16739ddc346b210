package dev.ddmin.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.ddmin.oracle.workspace.GitVariables;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * The user's {@code git}. It runs no hook, and in the user's repository it takes no lock, so a kill
 * leaves nothing behind there.
 *
 * @param options what comes before each command
 * @param variables what is added to its environment
 */
record Git(List<String> options, Map<String, String> variables) {
  private static final List<String> SETTINGS =
      List.of(
          "core.fsmonitor=",
          "core.hooksPath=/dev/null",
          "core.splitIndex=false",
          "gc.auto=0",
          "maintenance.auto=false",
          "fetch.negotiationAlgorithm=noop",
          "fetch.writeCommitGraph=false");
  private static final int INTERRUPTED = 130;

  /** Makes something of a command's output. */
  @FunctionalInterface
  interface Reader<T> {
    T read(InputStream output) throws IOException;
  }

  /** For the repository that the user stands in. */
  static final Git HERE = new Git(List.of());

  Git(List<String> options) {
    this(options, Map.of());
  }

  /** For a submodule, whose configured work tree may be gone. */
  static Git at(Path gitDirectory) {
    return new Git(List.of("--git-dir=" + gitDirectory, "--work-tree=/"));
  }

  /** For the repository whose checkout starts at this directory. */
  static Git in(Path top) {
    // Named outright, it is read even if it has another owner.
    return new Git(List.of("-C", top.toString(), "--git-dir=.git"));
  }

  /** For whichever repository git finds from a directory. */
  static Git around(Path directory) {
    return new Git(List.of("-C", directory.toString()));
  }

  /** The output, without its last line feed. */
  String text(String... arguments) throws IOException {
    return read("", out -> new String(out.readAllBytes(), UTF_8), arguments)
        .replaceFirst("\n\\z", "");
  }

  /** The output of a command whose input and output are fields that each end in NUL. */
  List<String> fields(Collection<String> input, String... arguments) throws IOException {
    String joined = input.stream().map(field -> field + "\0").collect(joining());
    String output = read(joined, out -> new String(out.readAllBytes(), UTF_8), arguments);
    return output.isEmpty()
        ? List.of()
        : List.of(output.substring(0, output.length() - 1).split("\0", -1));
  }

  /** The output, or nothing if git says no. */
  Optional<String> ask(String... arguments) throws IOException {
    try {
      return Optional.of(text(arguments));
    } catch (GitException no) {
      return Optional.empty();
    }
  }

  /** The path that {@code git rev-parse} gives for these options. */
  Path path(String... options) throws IOException {
    String[] words =
        Stream.concat(Stream.of("rev-parse"), Stream.of(options)).toArray(String[]::new);
    return Path.of(text(words)).toAbsolutePath();
  }

  <T> T read(String input, Reader<T> reader, String... arguments) throws IOException {
    return read(false, input, reader, arguments);
  }

  private <T> T read(boolean isRepeat, String input, Reader<T> reader, String... arguments)
      throws IOException {
    List<String> words = new ArrayList<>(List.of("git"));
    SETTINGS.forEach(setting -> words.addAll(List.of("-c", setting)));
    words.addAll(options);
    words.addAll(List.of(arguments));
    Process process = start(words);
    try (InputStream output = new BufferedInputStream(process.getInputStream())) {
      CompletableFuture<String> complaint = new CompletableFuture<>();
      new Thread(() -> feed(process, input)).start();
      new Thread(() -> complaint.complete(complaint(process))).start();
      T result = reader.read(output);
      int status = process.onExit().join().exitValue();
      if (status == INTERRUPTED && !isRepeat) {
        // Ctrl-C reaches git too, and must not pass for a fault of the repository.
        return read(true, input, reader, arguments);
      }
      if (status != 0) {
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
    git.environment().putAll(variables);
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
