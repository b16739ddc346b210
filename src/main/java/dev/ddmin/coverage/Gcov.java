package dev.ddmin.coverage;

import dev.ddmin.process.Execution;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Programs built with {@code --coverage}, read by {@code gcov}. */
record Gcov(Preload preload) implements Tool {
  private static final int FILES_AT_ONCE = 200;

  /** Has counts go to a directory, and not beside the user's object files. */
  static Map<String, String> writingTo(Path directory) {
    return Map.of("GCOV_PREFIX", directory.toString(), "GCOV_PREFIX_STRIP", "0");
  }

  @Override
  public String name() {
    return "gcov";
  }

  @Override
  public Set<String> extensions() {
    return Preload.EXTENSIONS;
  }

  @Override
  public String advice() {
    return "With GCC, compile and link with --coverage -O0, and keep the .gcno files where they"
        + " are.";
  }

  @Override
  public boolean countsOnlyCode() {
    return true;
  }

  @Override
  public void prepare(Recording run) throws IOException, InterruptedException {
    run.variables.putAll(writingTo(run.directory.resolve("gcov")));
    preload.prepare(run);
  }

  @Override
  public void read(Recording run, Execution test, Coverage.Builder coverage)
      throws IOException, InterruptedException {
    Path top = run.directory.resolve("gcov");
    List<Path> data = new ArrayList<>();
    for (Path counts : Recording.filesIn(top, ".gcda")) {
      Path notes = Path.of("/").resolve(top.relativize(notesOf(counts)));
      if (Files.isReadable(notes)) {
        Files.createSymbolicLink(notesOf(counts), notes);
        data.add(counts);
      } else {
        run.troubles.add(notes + " is missing, which the compiler wrote and gcov needs");
      }
    }
    for (int from = 0; from < data.size(); from += FILES_AT_ONCE) {
      List<String> words =
          new ArrayList<>(List.of(readerOf(data.get(from)), "--json-format", "--stdout", "-b"));
      data.stream().skip(from).limit(FILES_AT_ONCE).map(Path::toString).forEach(words::add);
      Optional<Path> output = run.outputOf(words);
      if (output.isPresent()) {
        for (GcovJson.Unit unit : GcovJson.parse(Files.readAllBytes(output.get()))) {
          add(unit, run, coverage);
        }
      }
    }
  }

  private static void add(GcovJson.Unit unit, Recording run, Coverage.Builder coverage) {
    unit.files()
        .forEach(
            (name, counts) ->
                run.source(Path.of(unit.directory()).resolve(name).toString())
                    .ifPresent(
                        source -> {
                          coverage.of(source).addAll(counts);
                          run.compareTimes(source, notesOf(Path.of(unit.data())));
                        }));
  }

  private static Path notesOf(Path counts) {
    return Path.of(counts.toString().replaceFirst("da$", "no"));
  }

  /** Each GCC has its own. The file has the version after its magic, as in B22* for 12.2. */
  private static String readerOf(Path counts) throws IOException {
    try (InputStream in = Files.newInputStream(counts)) {
      byte[] head = Arrays.copyOf(in.readNBytes(8), 8);
      int major = 10 * (head[7] - 'A') + head[6] - '0';
      return Recording.firstInstalled(Stream.of("gcov-" + major)).orElse("gcov");
    }
  }
}
