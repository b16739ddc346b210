package dev.ddmin.request;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ddmin.git.Repository;
import dev.ddmin.oracle.workspace.Fixtures;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Two commits of the user's repository, by their hashes.
 *
 * @param label differs for each search that can be resumed
 */
public record Revisions(Repository repository, String good, String bad, String label)
    implements Input {
  private static final int SNIFFED_BYTES = 256;

  /** What each tree gets from the user's checkout instead: helpers, and the oracle's programs. */
  public Fixtures fixtures(OracleSpec options) throws IOException {
    Path root = repository.root().toRealPath();
    Map<Path, Path> files = new LinkedHashMap<>();
    for (Map.Entry<Path, Path> helper : options.helperPlaces(this).entrySet()) {
      // A link keeps its own name, wherever it leads.
      Path named = helper.getKey().toAbsolutePath();
      Path file = helper.getValue();
      Path home = Files.exists(named) && Files.isSameFile(named, file) ? named : file;
      files.put(home.startsWith(root) ? root.relativize(home) : helper.getKey(), file);
    }
    // A program's copy runs, since a script that goes to its own directory must not end up in the
    // user's checkout.
    Map<Path, String> programs = new HashMap<>();
    Map<Path, Path> spares = new LinkedHashMap<>();
    for (String word : options.programs()) {
      Path file = absolute(word);
      if (!file.startsWith(root) || !Files.isRegularFile(file)) {
        continue;
      }
      Path place = root.relativize(file);
      boolean isCommitted = repository.has(good, place) || repository.has(bad, place);
      if (isCommitted || !isInstalled(file)) {
        // What is not committed may be a stale copy of what the setup makes.
        (isCommitted || !options.hasSetup() ? files : spares).put(place, file.toRealPath());
        programs.put(file, place.toString());
      }
    }
    return new Fixtures(
        files,
        spares,
        word -> Optional.ofNullable(word.contains("/") ? programs.get(absolute(word)) : null));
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

  private static Path absolute(String word) {
    return Path.of(word).toAbsolutePath().normalize();
  }

  @Override
  public Optional<Path> path() {
    return Optional.empty();
  }

  @Override
  public String name() {
    return repository.root().toFile().getName();
  }

  @Override
  public boolean isNamedBy(String word) {
    return false;
  }
}
