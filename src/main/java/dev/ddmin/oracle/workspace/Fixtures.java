package dev.ddmin.oracle.workspace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.joining;

import dev.ddmin.input.FileTree;
import dev.ddmin.input.FileTree.Entry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/**
 * What all versions of a project get from the user: helpers, and the oracle's own programs. They
 * are read once, for the first run.
 */
public final class Fixtures {

  /** When a tree gets the user's file. */
  public enum Rank {
    /** Always, in place of the version's own. */
    PINNED,
    /** If the version has none. */
    FALLBACK,
    /** If none is there when a command needs it, since the setup may build one. */
    SPARE
  }

  /** A file or directory of the user's. */
  public record Fixture(Path source, Rank rank) {}

  private final Map<Path, Fixture> files;
  private final List<Path> pinned;
  private final Function<String, Optional<String>> places;
  private final Path start;
  private final Map<String, List<String>> searchPaths;
  // Its scratch directory has the copies, also for a search that starts within the first.
  private final AtomicReference<Path> firstTree = new AtomicReference<>();

  /**
   * Reads nothing yet.
   *
   * @param files by their places in a tree
   * @param places for a path in the user's command, the place in a tree that it stands for
   * @param start the directory of a tree where the user stands
   * @param searchPaths variables such as {@code PATH} that lead into the project, and their
   *     entries, of which {@code places} knows those that do
   */
  public Fixtures(
      Map<Path, Fixture> files,
      Function<String, Optional<String>> places,
      Path start,
      Map<String, List<String>> searchPaths) {
    this.searchPaths = searchPaths;
    this.files = files;
    this.places = places;
    this.start = start;
    pinned = List.copyOf(sources(Rank.PINNED).keySet());
  }

  /** Whether a version's own file at this path must give way. */
  public boolean covers(String path) {
    return pinned.stream().anyMatch(Path.of(path)::startsWith);
  }

  Path start() {
    return start;
  }

  /**
   * The search paths for the commands in a tree. What the version lacks is still found at the
   * user's.
   */
  Map<String, String> variables(Path tree) {
    Map<String, String> variables = new TreeMap<>();
    searchPaths.forEach(
        (name, entries) ->
            variables.put(
                name,
                entries.stream()
                    .map(
                        entry ->
                            places
                                .apply(entry)
                                .map(place -> tree.resolve(place) + ":" + entry)
                                .orElse(entry))
                    .collect(joining(":"))));
    return variables;
  }

  /** A version with the directory where the user stands, which may be newer or not committed. */
  FileTree withStart(FileTree version) {
    SortedMap<String, Entry> missing = new TreeMap<>();
    for (Path path = start; path != null && !path.toString().isEmpty(); path = path.getParent()) {
      Entry entry = version.entries().get(path.toString());
      if (entry == null) {
        missing.put(path.toString(), FileTree.PLAIN_DIRECTORY);
      } else if (!entry.isDirectory()) {
        return version;
      }
    }
    return new FileTree(missing).plus(version);
  }

  /** Gives a tree its files, and undoes what runs did to those that are pinned. */
  void addTo(Path tree) throws IOException {
    firstTree.compareAndSet(null, tree);
    snapshot(Rank.SPARE);
    Path copies = snapshot(Rank.PINNED);
    removeAltered(copies, tree, "");
    Disk.copy(copies, tree, path -> false);
    Disk.copy(snapshot(Rank.FALLBACK), tree, path -> false);
  }

  /**
   * The place that a word stands for, which gets its spare if nothing is there. Ask just before a
   * command starts, when a setup has had its chance to build it.
   */
  Optional<String> locate(String word, Path tree) {
    Optional<String> found = places.apply(word);
    Optional<Path> spare = found.map(Path::of).filter(sources(Rank.SPARE)::containsKey);
    try {
      if (spare.isPresent()) {
        Disk.place(snapshot(Rank.SPARE).resolve(spare.get()), tree, spare.get(), p -> false);
      }
      return found;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Map<Path, Path> sources(Rank rank) {
    Map<Path, Path> sources = new LinkedHashMap<>();
    files.forEach(
        (place, file) -> {
          if (file.rank == rank) {
            sources.put(place, file.source);
          }
        });
    return sources;
  }

  private Path snapshot(Rank rank) throws IOException {
    Path copies = Objects.requireNonNull(firstTree.get()).resolveSibling(rank.name());
    return Disk.snapshot(sources(rank), copies, path -> false);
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

  static List<Object> look(Path path) throws IOException {
    BasicFileAttributes seen =
        Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
    return seen.isSymbolicLink()
        ? List.of(Files.readSymbolicLink(path))
        : List.of(Disk.mode(path), seen.size(), seen.lastModifiedTime().toMillis());
  }
}
