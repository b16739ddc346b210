package dev.ddmin.cli;

import dev.ddmin.cli.Problem.Reason;
import dev.ddmin.git.Repository;
import dev.ddmin.git.Snapshots;
import dev.ddmin.oracle.Criterion;
import dev.ddmin.oracle.Invocation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Two commits of the user's repository, by their hashes.
 *
 * @param label differs for each search that can be resumed
 */
record Revisions(Repository repository, String good, String bad, String label) implements Input {
  static Revisions resolve(String good, String bad, Context context) throws IOException {
    Repository repository = Repository.here();
    Revisions ends =
        new Revisions(
            repository, repository.resolve(good), repository.resolve(bad), good + ".." + bad);
    context.summary().put("input", ends.label).put("good", ends.good).put("bad", ends.bad);
    if (ends.good.equals(ends.bad)) {
      throw new Problem(
          Reason.BAD_INPUT,
          "--good and --bad are the same commit. Changes that are not committed do not count;"
              + " to test them, give --bad \"$(git stash create)\".");
    }
    return ends;
  }

  /** What each tree gets from the user's checkout instead: helpers, and the oracle's own files. */
  Map<Path, Path> helpers(OracleOptions options) throws IOException {
    Path root = repository.root().toRealPath();
    Path here = Path.of("").toAbsolutePath();
    Map<Path, Path> helpers = new LinkedHashMap<>();
    options
        .helperPlaces(this)
        .forEach(
            (place, file) ->
                helpers.put(file.startsWith(root) ? root.relativize(file) : place, file));
    for (Invocation invocation : options.protocol(this, Criterion.script()).invocations()) {
      Optional<Path> file = invocation.file().map(Path::normalize).filter(f -> f.startsWith(here));
      if (file.isPresent()) {
        Path place = here.relativize(file.get());
        // What is not committed may be a stale copy of what the setup builds.
        if (!options.hasSetup() || repository.has(good, place) || repository.has(bad, place)) {
          helpers.put(place, file.get().toRealPath());
        }
      }
    }
    return helpers;
  }

  Snapshots snapshots(Map<Path, Path> helpers) {
    return new Snapshots(
        repository, path -> helpers.keySet().stream().anyMatch(Path.of(path)::startsWith));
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
