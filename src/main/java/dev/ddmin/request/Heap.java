package dev.ddmin.request;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.message.Text;
import dev.ddmin.store.TriageLog;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the crashes in what the user has named, and leaves out what else fuzzers put there. */
public final class Heap {
  private static final String STEM = "testcase";
  // Before that of a compressed file stands the one that tells the language.
  private static final Pattern EXTENSION =
      Pattern.compile("(?<=.)\\.[A-Za-z][A-Za-z\\d+]{0,9}(?:\\.(?:gz|bz2|xz))?$");
  private static final Pattern LIBFUZZER_FINDING =
      Pattern.compile(
          "(?s).*(?:crash|leak|timeout|oom|slow-unit|minimized-from)-\\p{XDigit}{40}.*");
  private static final Pattern LIBFUZZER_CORPUS = Pattern.compile("\\p{XDigit}{40}");
  private static final Pattern LIBFUZZER_LOG = Pattern.compile("fuzz-\\d+\\.log");
  private static final Pattern AFL_FINDING = Pattern.compile("(?s)id[:_]\\d{6}.*");
  // A resumed AFL++ keeps the earlier ones under a date.
  private static final Pattern AFL_FINDINGS = Pattern.compile("(?:crashes|hangs)(?:\\..*)?");
  private static final Pattern BACKUP = Pattern.compile("(?s).*\\.~\\d+~");
  private static final String AFL_README = "Command line used to find this crash";
  private static final int NAMED = 3;

  private final Set<Path> oracleFiles = new HashSet<>();
  private final Set<Path> outputs = new HashSet<>();
  private final Set<Path> visited = new HashSet<>();
  private final List<Path> files = new ArrayList<>();
  private final List<Path> leftOut = new ArrayList<>();

  private Heap() {}

  /**
   * The crashes in these files and directories, of which there is one at least.
   *
   * @param name what each is called in its run, if the user has said
   * @param outputs the files that the command will write
   */
  public static List<Crash> read(
      List<String> arguments,
      Optional<String> name,
      OracleSpec oracle,
      List<Path> outputs,
      Consumer<String> notices) {
    try {
      Heap heap = new Heap();
      for (Path file :
          Stream.concat(oracle.programs().stream().map(Path::of), oracle.helpers().stream())
              .toList()) {
        if (Files.exists(file)) {
          heap.oracleFiles.add(file.toRealPath());
        }
      }
      for (Path output : outputs) {
        if (Files.exists(output)) {
          heap.outputs.add(output.toRealPath());
        }
      }
      for (String argument : arguments) {
        heap.add(Path.of(argument));
      }
      heap.requireSome(arguments, notices);
      heap.requireNoneIn(oracle.program());
      List<Crash> crashes = new ArrayList<>();
      for (Path file : heap.files) {
        crashes.add(Crash.of(file, name.orElseGet(() -> STEM + extension(file))));
      }
      return crashes;
    } catch (IOException e) {
      throw Problem.unreadable(e);
    }
  }

  /** Whether the fuzzer itself took it for a hang. */
  public static boolean isFiledAsHang(Crash crash) {
    return crash
        .path()
        .toString()
        .matches("(?s)(.*/)?(hangs[^/]*/[^/]+|(timeout|slow-unit)-[^/]+)");
  }

  private void add(Path path) throws IOException {
    if (Files.isDirectory(path)) {
      addDirectory(path, false);
    } else if (Files.exists(path) && !Files.isRegularFile(path)) {
      throw new Problem(
          Reason.BAD_INPUT, path + " is neither a file nor a directory; save the crash in a file");
    } else {
      addFile(path);
    }
  }

  private void addFile(Path file) throws IOException {
    // A link to another crash is a member of its own.
    Path place = file.toAbsolutePath().resolveSibling("").toRealPath().resolve(file.getFileName());
    if (!isAflReadme(file) && visited.add(place)) {
      files.add(file);
    }
  }

  /** Where a fuzzer has worked, only its findings count. */
  private void addDirectory(Path directory, boolean inFuzzerDirectory) throws IOException {
    if (!visited.add(directory.toRealPath())) {
      return;
    }
    List<Path> entries = list(directory);
    if (Files.isDirectory(directory.resolve("queue")) && isAflOutput(directory)) {
      entries.removeIf(entry -> !is(AFL_FINDINGS, entry));
    }
    boolean hasFindings = entries.stream().anyMatch(entry -> is(LIBFUZZER_FINDING, entry));
    boolean findingsOnly = inFuzzerDirectory || isFuzzerDirectory(entries, hasFindings);
    for (Path entry : entries) {
      if (Files.isDirectory(entry)) {
        if (!TriageLog.isIn(entry) && !oracleFiles.contains(entry.toRealPath())) {
          addDirectory(entry, findingsOnly || (hasFindings && isCorpus(entry)));
        }
      } else if (is(LIBFUZZER_FINDING, entry) || is(AFL_FINDING, entry)) {
        addFile(entry);
      } else if (findingsOnly || (hasFindings && is(LIBFUZZER_CORPUS, entry)) || isNoCrash(entry)) {
        leftOut.add(entry);
      } else {
        addFile(entry);
      }
    }
  }

  private boolean isNoCrash(Path file) throws IOException {
    return !Files.isRegularFile(file)
        || is(BACKUP, file)
        || oracleFiles.contains(file.toRealPath())
        || outputs.contains(file.toRealPath());
  }

  /** libFuzzer leaves its findings where it was started, beside its logs and the program. */
  private boolean isFuzzerDirectory(List<Path> entries, boolean hasFindings) throws IOException {
    for (Path entry : entries) {
      if (is(LIBFUZZER_LOG, entry)
          || (hasFindings && Files.exists(entry) && oracleFiles.contains(entry.toRealPath()))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isCorpus(Path directory) throws IOException {
    return list(directory).stream().anyMatch(entry -> is(LIBFUZZER_CORPUS, entry));
  }

  private static boolean isAflOutput(Path directory) {
    return Stream.of("crashes", "hangs", "fuzzer_stats")
        .map(directory::resolve)
        .anyMatch(Files::exists);
  }

  private static boolean isAflReadme(Path file) throws IOException {
    if (!file.endsWith("README.txt")) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(AFL_README.length()), ISO_8859_1).equals(AFL_README);
    }
  }

  private void requireSome(List<String> arguments, Consumer<String> notices) {
    if (!leftOut.isEmpty()) {
      notices.accept(
          "left out, as no crashes: "
              + leftOut.stream().limit(NAMED).map(Path::toString).collect(joining(", "))
              + (leftOut.size() > NAMED ? " and " + (leftOut.size() - NAMED) + " more" : "")
              + ". Name a file to have it run.");
    }
    if (files.isEmpty()) {
      throw new Problem(
          Reason.BAD_INPUT,
          "there is no crash in "
              + Text.clip(String.join(", ", arguments), 200)
              + ": the heap is empty. Give the files that fail, a directory of them, or the output"
              + " directory of a fuzzer that has found some.");
    }
  }

  /** All runs would read that one file, and so fail alike. */
  private void requireNoneIn(List<String> program) throws IOException {
    for (String word : program) {
      if (!new File(word).isFile()) {
        continue;
      }
      for (Path file : files) {
        if (Files.isSameFile(file, Path.of(word))) {
          throw Problem.usage(
              "the command names "
                  + word
                  + ", which is one of the crashes. Write {} where each crash goes; or if that"
                  + " file is part of the test, add --with "
                  + word);
        }
      }
    }
  }

  /** In order, without hidden ones. */
  private static List<Path> list(Path directory) throws IOException {
    try (Stream<Path> all = Files.list(directory)) {
      return new ArrayList<>(all.filter(path -> !name(path).startsWith(".")).sorted().toList());
    }
  }

  private static String extension(Path file) {
    return EXTENSION.matcher(name(file)).results().map(MatchResult::group).findFirst().orElse("");
  }

  private static boolean is(Pattern kind, Path path) {
    return kind.matcher(name(path)).matches();
  }

  private static String name(Path path) {
    return String.valueOf(path.getFileName());
  }
}
