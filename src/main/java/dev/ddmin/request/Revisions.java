package dev.ddmin.request;

import dev.ddmin.git.Repository;
import dev.ddmin.git.Snapshots;
import dev.ddmin.oracle.workspace.Fixtures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Two commits of the user's repository, by their hashes.
 *
 * @param label differs for each search that can be resumed
 */
public record Revisions(Repository repository, String good, String bad, String label)
    implements Input {

  /** What each tree gets from the user's checkout, and what the user's paths mean in it. */
  public Fixtures fixtures(OracleSpec options) throws IOException {
    return new RevisionFixtures(this, options).find();
  }

  /** Reads revisions without what the fixtures cover. */
  public Snapshots snapshots(Fixtures fixtures) throws IOException {
    return new Snapshots(repository, List.of(good, bad), fixtures::covers);
  }

  /** Whether either end has a file or directory at this place. */
  boolean has(Path place) throws IOException {
    return repository.has(good, place) || repository.has(bad, place);
  }

  /** A program that the checkout has lost is still there for the revisions that have it. */
  @Override
  public boolean holds(String word) {
    Path file = Path.of(word).toAbsolutePath().normalize();
    try {
      return word.contains("/")
          && !Files.exists(file)
          && file.startsWith(repository.root())
          && has(repository.root().relativize(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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
