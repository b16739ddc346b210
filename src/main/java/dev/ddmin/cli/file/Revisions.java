package dev.ddmin.cli.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ddmin.cli.option.OracleOptions;
import dev.ddmin.cli.session.Context;
import dev.ddmin.git.Repository;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.oracle.layout.Fixtures;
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

  public static Revisions resolve(String good, String bad, Context context) throws IOException {
    String label = good + ".." + bad;
    context.summary().put("input", label);
    Repository repository = Repository.here();
    context.outputs().spare(repository);
    Revisions ends =
        new Revisions(repository, repository.resolve(good), repository.resolve(bad), label);
    context.summary().put("good", ends.good).put("bad", ends.bad);
    if (ends.good.equals(ends.bad)) {
      throw new Problem(
          Reason.BAD_INPUT,
          "--good and --bad are the same commit. Changes that are not committed do not count;"
              + " to test them, give --bad \"$(git stash create)\".");
    }
    return ends;
  }

  /** What each tree gets from the user's checkout instead: helpers, and the oracle's programs. */
  public Fixtures fixtures(OracleOptions options) throws IOException {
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
