package dev.ddmin.coverage;

import static java.util.stream.Collectors.joining;

import dev.ddmin.message.Text;
import dev.ddmin.oracle.Instrument;
import dev.ddmin.oracle.Invocation;
import dev.ddmin.oracle.workspace.Site;
import dev.ddmin.process.Execution;
import dev.ddmin.process.Exit;
import dev.ddmin.process.Inherited;
import dev.ddmin.process.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** One run whose coverage is taken: its directory for that, its variables and its paths. */
final class Recording {
  private static final Map<String, String> USERS = Inherited.environment();
  private static final int COMPLAINT_CHARS = 300;

  final Sources sources;
  final Site site;
  final Path directory;
  final Map<String, String> variables = new LinkedHashMap<>();
  // What may explain a lack of coverage, or cast doubt on it.
  final Set<String> troubles = new LinkedHashSet<>();
  final Set<Path> foreign = new TreeSet<>();
  final Set<Path> newerThanBuild = new TreeSet<>();
  private final List<Path> origins;
  private final Instrument.Steps steps;
  private final Map<String, Optional<Path>> found = new HashMap<>();

  /** The origins are the user's directories that the site stands for. */
  Recording(Sources sources, List<Path> origins, Site site, Instrument.Steps steps)
      throws IOException {
    this.sources = sources;
    this.origins = origins;
    this.site = site;
    this.steps = steps;
    directory = Files.createDirectory(directoryAt(site));
  }

  /** A run may write there, whatever its confinement, and it goes with the run. */
  static Path directoryAt(Site site) {
    return site.temp().resolve(".coverage");
  }

  /** Holds the directories of all runs. */
  Path scratch() {
    return site.temp().resolveSibling("");
  }

  /** Sets a variable that is a list to the user's own, with one more entry at its start. */
  void prepend(String name, String entry, String separator) {
    String own = USERS.getOrDefault(name, "");
    variables.put(name, own.isEmpty() ? entry : entry + separator + own);
  }

  /** Writes one of this package's resources into a directory. */
  static Path install(String resource, Path directory) throws IOException {
    return Files.write(
        directory.resolve(resource),
        IOUtils.resourceToByteArray(
            "dev/ddmin/coverage/" + resource, Recording.class.getClassLoader()));
  }

  /** The files that the run has left in a directory, at any depth. */
  static List<Path> filesIn(Path directory, String suffix) throws IOException {
    if (!Files.isDirectory(directory)) {
      return List.of();
    }
    try (Stream<Path> all = Files.walk(directory)) {
      return all.filter(file -> file.toString().endsWith(suffix)).sorted().toList();
    }
  }

  /** The first of these programs that is on the user's PATH. */
  static Optional<String> firstInstalled(Stream<String> names) {
    return names
        .filter(
            name ->
                Stream.of(USERS.getOrDefault("PATH", "/usr/bin:/bin").split(":"))
                    .anyMatch(directory -> Files.isExecutable(Path.of(directory).resolve(name))))
        .findFirst();
  }

  /** Runs a reader. If that fails, what it says is a trouble. */
  Optional<Path> outputOf(List<String> words) throws IOException, InterruptedException {
    return outputOf(words.get(0), Shell.quote(words));
  }

  /** As above, for shell code. The output goes to a file, for it may be large. */
  Optional<Path> outputOf(String name, String code) throws IOException, InterruptedException {
    Path output = Files.createTempFile(Files.createDirectories(directory), "output", "");
    // In front of the code, this would hide a leading ./script from the invocation.
    String redirected = "exec >" + Shell.quote(output.toString()) + "\n";
    Execution run = steps.run(Invocation.snippet(code).after(redirected));
    if (run.exit().equals(Exit.SUCCESS)) {
      return Optional.of(output);
    }
    String said = Text.clip(run.err().text().strip(), COMPLAINT_CHARS);
    troubles.add(name + " failed (" + run.exit() + ")" + (said.isEmpty() ? "" : ": " + said));
    return Optional.empty();
  }

  /** The source that a path of the run's stands for, if it is under suspicion. */
  Optional<Path> source(String path) {
    return found.computeIfAbsent(path, this::find);
  }

  /** The copy, and the paths under which the run may find its source, with a NUL between each. */
  String substitution(Path source, Path copy) {
    return Stream.concat(
            Stream.of(copy, source),
            origins.stream()
                .map(origin -> site.directory().resolve(origin.relativize(source)).normalize()))
        .map(Path::toString)
        .collect(joining("\0"));
  }

  /** Takes note if a source has changed since a product of the build was made. */
  void compareTimes(Path source, Path product) {
    if (source.toFile().lastModified() > product.toFile().lastModified()) {
      newerThanBuild.add(source);
    }
  }

  private Optional<Path> find(String name) {
    try {
      Path path = site.directory().resolve(name).normalize();
      if (path.equals(site.input())) {
        return Optional.empty();
      }
      List<Path> places =
          path.startsWith(scratch())
              ? origins.stream()
                  .map(origin -> origin.resolve(site.directory().relativize(path)).normalize())
                  .toList()
              : List.of(path);
      for (Path place : places) {
        if (Files.exists(place)) {
          Path real = place.toRealPath();
          if (sources.contains(real)) {
            return Optional.of(real);
          }
          foreign.add(real);
          return Optional.empty();
        }
      }
      return sources.likest(path);
    } catch (IOException | InvalidPathException nowhere) {
      return Optional.empty();
    }
  }
}
