package dev.ddmin.request;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ddmin.git.TrackedFiles;
import dev.ddmin.oracle.Invocation;
import dev.ddmin.oracle.workspace.Fixtures;
import dev.ddmin.oracle.workspace.Fixtures.Fixture;
import dev.ddmin.oracle.workspace.Fixtures.Rank;
import dev.ddmin.process.Inherited;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Decides which of the files that a command names are the user's, and which each revision's. */
final class RevisionFixtures {
  private static final int SNIFFED_BYTES = 256;
  private static final Pattern SEARCH_PATH =
      Pattern.compile(
          "(|C|CLASS|C_INCLUDE_|CPLUS_INCLUDE_|LD_LIBRARY_|LIBRARY_|NODE_|PYTHON)PATH|(PERL5|RUBY)LIB");

  private final Revisions ends;
  private final OracleSpec options;
  private final Path root;
  private final Path start;
  private final Map<Path, Fixture> files = new LinkedHashMap<>();
  // For a word of the command, the place in a tree, or the absolute path, that it stands for.
  private final Map<String, String> places = new HashMap<>();

  RevisionFixtures(Revisions ends, OracleSpec options) throws IOException {
    this.ends = ends;
    this.options = options;
    root = ends.repository().root().toRealPath();
    start = ends.repository().subdirectory();
  }

  Fixtures find() throws IOException {
    for (Map.Entry<Path, Path> helper : options.helperPlaces(ends).entrySet()) {
      addHelper(helper.getKey(), helper.getValue());
    }
    for (String word : options.programs()) {
      addProgram(word);
    }
    for (String word : options.program().stream().skip(1).toList()) {
      addArgument(word);
      addArgument(word.replaceFirst("^([\\w.-]+=|@|-[IL])", ""));
    }
    // Each tree has a repository of its own.
    files.remove(Path.of(".git"));
    return new Fixtures(files, word -> Optional.ofNullable(places.get(word)), start, searchPaths());
  }

  /** Those of the user's that would find the checkout's programs and modules at every revision. */
  private Map<String, List<String>> searchPaths() throws IOException {
    Map<String, List<String>> paths = new HashMap<>();
    for (Map.Entry<String, String> variable : Inherited.environment().entrySet()) {
      if (!SEARCH_PATH.matcher(variable.getKey()).matches()) {
        continue;
      }
      List<String> entries = List.of(variable.getValue().split(":", -1));
      for (String entry : entries) {
        if (entry.startsWith("/") && new File(entry).isDirectory()) {
          addArgument(entry);
          if (places.containsKey(entry)) {
            paths.put(variable.getKey(), entries);
          }
        }
      }
    }
    return paths;
  }

  private void addHelper(Path name, Path file) throws IOException {
    // A link keeps its own name, wherever it leads.
    Path named = name.toAbsolutePath();
    Path home = Files.exists(named) && Files.isSameFile(named, file) ? named : file;
    Path place = home.startsWith(root) ? root.relativize(home) : start.resolve(name);
    files.put(place, new Fixture(file, Rank.PINNED));
  }

  /** A copy runs, since a script that goes to its own directory must not end up in the checkout. */
  private void addProgram(String word) throws IOException {
    Path file = real(absolute(word));
    if (!file.startsWith(root) || !Files.isRegularFile(file)) {
      return;
    }
    Path place = root.relativize(file);
    boolean isTracked = ends.has(place) || TrackedFiles.contains(file);
    if (!isTracked && isInstalled(file)) {
      return;
    }
    Rank rank = isJudge(word) ? Rank.PINNED : Rank.FALLBACK;
    files.merge(
        place,
        isTracked ? new Fixture(file.toRealPath(), rank) : untracked(file),
        (old, other) -> old.rank() == Rank.PINNED ? old : other);
    places.put(word.contains("/") ? word : "./" + word, place.toString());
    places.put(Path.of(word).toAbsolutePath().toString(), place.toString());
  }

  /** It may be a stale copy of what the setup makes. */
  private Fixture untracked(Path file) throws IOException {
    return new Fixture(file.toRealPath(), options.hasSetup() ? Rank.SPARE : Rank.PINNED);
  }

  /** Whether it is a script that judges revisions, and so must be the same for them all. */
  private boolean isJudge(String word) {
    return Stream.of(options.test(), options.valid())
        .flatMap(Stream::ofNullable)
        .anyMatch(code -> Invocation.leadingPath(code).orElse(code).equals(word));
  }

  /** Has an argument lead to what it would in a checkout of the revision. */
  private void addArgument(String word) throws IOException {
    if (word.isEmpty() || !new File(word).exists()) {
      return;
    }
    Path file = real(absolute(word));
    if (!file.startsWith(root)) {
      if (word.startsWith("../") && !options.sharesDirectory()) {
        places.put(word, absolute(word).toString());
      }
      return;
    }
    Path place = root.relativize(file);
    if (ends.has(place)) {
      if (!absolute(word).equals(file) || word.startsWith("/")) {
        places.put(word, place + (word.endsWith("/") && !file.equals(root) ? "/." : ""));
      }
    } else if (!word.startsWith("/")
        && Files.isRegularFile(file)
        && !isInstalled(file)
        && ends.repository().isUntracked(place)) {
      // Such as the script in "sh test.sh". What is ignored or binary may be a stale build.
      files.putIfAbsent(place, new Fixture(file.toRealPath(), Rank.PINNED));
    }
  }

  /** Whether it may work only where it is, as .venv/bin/python and node_modules/.bin/jest do. */
  private static boolean isInstalled(Path program) throws IOException {
    if (!Files.isReadable(program)
        || (Files.isSymbolicLink(program) && program.toString().matches("(?s).*/\\.?bin/[^/]+"))) {
      return true;
    }
    try (InputStream in = Files.newInputStream(program)) {
      return new String(in.readNBytes(SNIFFED_BYTES), ISO_8859_1).contains("\0");
    }
  }

  /** The user's {@code $PWD} may lead to the checkout through a link. */
  private Path real(Path file) throws IOException {
    for (Path top = file; top != null; top = top.getParent()) {
      if (Files.exists(top) && Files.isSameFile(top, root)) {
        return root.resolve(top.relativize(file));
      }
    }
    return file;
  }

  private static Path absolute(String word) {
    return Path.of(word).toAbsolutePath().normalize();
  }
}
