package dev.ddmin.oracle.workspace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/**
 * What all versions of a project get from the user: helpers, and the oracle's own programs. They
 * are read once, for the first run.
 */
public final class Fixtures {
  private final Map<Path, Path> files;
  private final Map<Path, Path> spares;
  private final Function<String, Optional<String>> places;
  // Its scratch directory has the copies, also for a search that starts within the first.
  private final AtomicReference<Path> firstTree = new AtomicReference<>();

  /**
   * Reads nothing yet.
   *
   * @param files where each goes in a tree, and the file or directory to copy there
   * @param spares likewise, the programs that a tree gets only if it has not built them in time
   * @param places for a path in the user's command, the place in a tree that it stands for
   */
  public Fixtures(
      Map<Path, Path> files, Map<Path, Path> spares, Function<String, Optional<String>> places) {
    this.files = files;
    this.spares = spares;
    this.places = places;
  }

  public static Fixtures none() {
    return new Fixtures(Map.of(), Map.of(), word -> Optional.empty());
  }

  /** Whether a version's own file at this path must give way. */
  public boolean covers(String path) {
    return files.keySet().stream().anyMatch(Path.of(path)::startsWith);
  }

  /** Gives a tree its files, and undoes what runs did to those that it has. */
  void addTo(Path tree) throws IOException {
    firstTree.compareAndSet(null, tree);
    snapshot(spares, "spares");
    Path copies = snapshot(files, "fixtures");
    removeAltered(copies, tree, "");
    Disk.copy(copies, tree, path -> false);
  }

  /**
   * The place that a word stands for, which gets its spare if nothing is there. Ask just before a
   * command starts, when a setup has had its chance to build it.
   */
  Optional<String> locate(String word, Path tree) {
    Optional<String> found = places.apply(word);
    Optional<Path> spare = found.map(Path::of).filter(spares::containsKey);
    try {
      if (spare.isPresent()) {
        Disk.place(snapshot(spares, "spares").resolve(spare.get()), tree, spare.get(), p -> false);
      }
      return found;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path snapshot(Map<Path, Path> sources, String name) throws IOException {
    return Disk.snapshot(
        sources, Objects.requireNonNull(firstTree.get()).resolveSibling(name), path -> false);
  }

  private void removeAltered(Path copies, Path directory, String prefix) throws IOException {
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(copies)) {
      for (Path copy : entries) {
        Path path = directory.resolve(copy.getFileName());
        String name = prefix + copy.getFileName();
        if (Files.isDirectory(copy, NOFOLLOW_LINKS) && Files.isDirectory(path, NOFOLLOW_LINKS)) {
          removeAltered(copy, path, name + "/");
        } else if (Files.exists(path, NOFOLLOW_LINKS)
            && !look(path).equals(look(copy))
            && covers(name)) {
          Disk.within(directory, () -> Scratch.remove(path));
        }
      }
    }
  }

  private static List<Object> look(Path path) throws IOException {
    BasicFileAttributes seen =
        Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
    return seen.isSymbolicLink()
        ? List.of(Files.readSymbolicLink(path))
        : List.of(Disk.mode(path), seen.size(), seen.lastModifiedTime().toMillis());
  }
}
