package dev.ddmin.debug.tool;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ddmin.process.Command;
import dev.ddmin.process.Execution;
import dev.ddmin.process.Runner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts the compiler, gdb and z3. Neither they nor the scratch directory outlive this. */
public final class Toolchain implements AutoCloseable {
  private static final Duration COMPILE_LIMIT = Duration.ofSeconds(60);

  private final Path scratch;
  private final Runner runner;
  private @Nullable Gdb gdb;

  public Toolchain() throws IOException {
    scratch = Files.createTempDirectory("ddmin-debug").toAbsolutePath();
    runner = new Runner(List.of(scratch), Set.of());
  }

  /** What to tell a user who lacks one of the programs. */
  public static Optional<String> missing() {
    List<String> path = List.of(System.getenv().getOrDefault("PATH", "").split(":", -1));
    List<String> absent =
        Stream.of("cc", "gdb", "z3")
            .filter(name -> path.stream().noneMatch(at -> Files.isExecutable(Path.of(at, name))))
            .toList();
    return absent.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "debug needs %s on PATH. On Debian or Ubuntu: apt-get install %s"
                .formatted(
                    String.join(" and ", absent), String.join(" ", absent).replace("cc", "gcc")));
  }

  /** A path in the scratch directory. */
  public Path file(String name) {
    return scratch.resolve(name);
  }

  /** Writes a scratch file, with one byte for each char. */
  public Path write(String name, String text) {
    try {
      return Files.writeString(file(name), text, ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs {@code cc} in the user's directory. */
  public Execution cc(List<String> arguments) {
    List<String> words = Stream.concat(Stream.of("cc"), arguments.stream()).toList();
    Command command =
        new Command(words, Path.of("").toAbsolutePath(), scratch, Path.of("/dev/null"));
    try {
      return runner.run(command, COMPILE_LIMIT, 0, Optional.empty());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Deadline.Passed();
    }
  }

  /** The one gdb, which is started when it is first needed. */
  public Gdb gdb() {
    if (gdb == null || !gdb.isAlive()) {
      gdb = new Gdb(connect(Gdb.COMMAND, Gdb.VARIABLES));
    }
    return gdb;
  }

  /** A new solver, which the caller closes. */
  public Z3 z3(Deadline deadline) {
    return new Z3(connect(Z3.COMMAND, Map.of()), deadline);
  }

  private Connection connect(List<String> words, Map<String, String> variables) {
    try {
      return new Connection(words.get(0), runner.startTool(words, variables));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    if (gdb != null) {
      gdb.close();
    }
    runner.close();
  }
}
