package dev.ddmin.coverage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A small library that every native program of a run loads. It has one that crashes write its
 * coverage first, and lists the programs and libraries that were run. The user's compiler builds
 * it.
 */
final class Preload {
  static final Set<String> EXTENSIONS =
      Set.of(
          "c", "h", "cc", "cpp", "cxx", "c++", "hh", "hpp", "hxx", "m", "mm", "rs", "f90", "swift");

  private boolean tried;
  private byte @Nullable [] library;

  void prepare(Recording run) throws IOException, InterruptedException {
    Path file = run.directory.resolve("preload.so");
    // The variable has no way to quote these.
    if (Files.exists(file) || file.toString().matches("(?s).*[\\s:].*")) {
      return;
    }
    byte[] built = build(run);
    if (built != null) {
      Files.write(file, built);
      run.prepend("LD_PRELOAD", file.toString(), ":");
      // AddressSanitizer insists on being loaded first.
      run.prepend("ASAN_OPTIONS", "verify_asan_link_order=0", ":");
      run.variables.put("DDMIN_LOADED", loaded(run).toString());
    }
  }

  /** The programs and libraries of the run. */
  static List<Path> objects(Recording run) throws IOException {
    return Files.exists(loaded(run))
        ? new String(Files.readAllBytes(loaded(run)), UTF_8)
            .lines()
            .distinct()
            .map(Path::of)
            .toList()
        : List.of();
  }

  private static Path loaded(Recording run) {
    return run.directory.resolve("loaded");
  }

  private synchronized byte @Nullable [] build(Recording run)
      throws IOException, InterruptedException {
    if (!tried) {
      String compiler = Recording.firstInstalled(Stream.of("cc", "gcc", "clang")).orElse("cc");
      String source = Recording.install("preload.c", run.directory).toString();
      Path output = run.directory.resolve("built.so");
      List<String> words = List.of(compiler, "-shared", "-fPIC", "-o", output.toString(), source);
      library = run.outputOf(words).isPresent() ? Files.readAllBytes(output) : null;
      tried = true;
    }
    return library;
  }
}
