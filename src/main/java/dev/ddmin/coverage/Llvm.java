package dev.ddmin.coverage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ddmin.process.Execution;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The source-based coverage of Clang and rustc, read by {@code llvm-cov}. */
final class Llvm implements Tool {
  private static final int NEWEST = 40;
  private static final int OLDEST = 11;

  private final Preload preload;
  private final Map<Path, Boolean> instrumented = new ConcurrentHashMap<>();
  // The llvm-profdata that has read a profile. Each version of LLVM has a format of its own.
  private volatile @Nullable String merger;

  Llvm(Preload preload) {
    this.preload = preload;
  }

  /** Has profiles go to a directory, and not to where the program runs. */
  static Map<String, String> writingTo(Path directory) {
    return Map.of("LLVM_PROFILE_FILE", directory + "/%p-%m.profraw");
  }

  @Override
  public String name() {
    return "llvm-cov";
  }

  @Override
  public Set<String> extensions() {
    return Preload.EXTENSIONS;
  }

  @Override
  public String advice() {
    return "With Clang, use -fprofile-instr-generate -fcoverage-mapping; with Rust,"
        + " RUSTFLAGS=-Cinstrument-coverage. Both need their own version's llvm-cov and"
        + " llvm-profdata, as from 'rustup component add llvm-tools'.";
  }

  @Override
  public void prepare(Recording run) throws IOException, InterruptedException {
    run.variables.putAll(writingTo(run.directory.resolve("llvm")));
    preload.prepare(run);
  }

  @Override
  public void read(Recording run, Execution test, Coverage.Builder coverage)
      throws IOException, InterruptedException {
    List<Path> raw = Recording.filesIn(run.directory.resolve("llvm"), ".profraw");
    raw = raw.stream().filter(file -> file.toFile().length() > 0).toList();
    if (raw.isEmpty()) {
      return;
    }
    List<Path> objects = Preload.objects(run).stream().filter(this::isInstrumented).toList();
    if (objects.isEmpty()) {
      run.troubles.add(
          "the run wrote a profile of LLVM's, but loaded no program with a coverage mapping. Link"
              + " it dynamically");
      return;
    }
    Path profile = run.directory.resolve("merged.profdata");
    Optional<String> merged = merge(raw, profile, run);
    if (merged.isEmpty()) {
      return;
    }
    String reader = merged.get().replace("llvm-profdata", "llvm-cov");
    List<String> words =
        new ArrayList<>(
            List.of(
                reader, "export", "-format=lcov", "-skip-functions", "-instr-profile=" + profile));
    words.add(objects.get(0).toString());
    objects.stream().skip(1).forEach(object -> words.add("-object=" + object));
    Optional<Path> output = run.outputOf(words);
    if (output.isPresent()) {
      Path newest =
          Collections.max(objects, Comparator.comparing(one -> one.toFile().lastModified()));
      Lcov.parse(
          Files.readAllBytes(output.get()),
          name -> {
            run.source(name).ifPresent(source -> run.compareTimes(source, newest));
            return run.source(name);
          },
          coverage);
    }
  }

  private Optional<String> merge(List<Path> raw, Path profile, Recording run)
      throws IOException, InterruptedException {
    String known = merger;
    List<String> mergers = known != null ? List.of(known) : mergers(run);
    if (mergers.isEmpty()) {
      run.troubles.add(
          "the run wrote a profile of LLVM's, but there is no llvm-profdata to read it");
    }
    for (String program : mergers) {
      List<String> words = new ArrayList<>(List.of(program, "merge", "-o", profile.toString()));
      raw.forEach(file -> words.add(file.toString()));
      if (run.outputOf(words).isPresent()) {
        merger = program;
        return Optional.of(program);
      }
    }
    return Optional.empty();
  }

  private static List<String> mergers(Recording run) throws IOException, InterruptedException {
    List<String> names = new ArrayList<>(List.of("llvm-profdata"));
    for (int version = NEWEST; version >= OLDEST; version--) {
      names.add("llvm-profdata-" + version);
    }
    if (run.sources.hasAny(Set.of("rs"))
        && Recording.firstInstalled(Stream.of("rustc")).isPresent()) {
      Optional<Path> said = run.outputOf(List.of("rustc", "--print", "target-libdir"));
      if (said.isPresent()) {
        Path libraries = Path.of(Files.readString(said.get()).strip());
        names.add(0, libraries.resolveSibling("bin/llvm-profdata").toString());
      }
    }
    return names.stream()
        .flatMap(name -> Recording.firstInstalled(Stream.of(name)).stream())
        .toList();
  }

  /** The names of an object's sections are near its end. */
  private boolean isInstrumented(Path object) {
    return instrumented.computeIfAbsent(
        object,
        any -> {
          try (RandomAccessFile file = new RandomAccessFile(object.toFile(), "r")) {
            byte[] tail = new byte[(int) Math.min(file.length(), 1 << 20)];
            file.seek(file.length() - tail.length);
            file.readFully(tail);
            return new String(tail, ISO_8859_1).contains("__llvm_covmap\0");
          } catch (IOException gone) {
            return false;
          }
        });
  }
}
