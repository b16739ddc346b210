package dev.ddmin.oracle;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What all versions of a project get from the user: helpers, and the oracle's own programs. They
 * are read once, for the first run.
 *
 * @param files where each goes in a tree, and the file or directory to copy there
 * @param spares likewise, the programs that a tree gets only if it has not built them when they run
 * @param places for a path in the user's command, the place in a tree that it stands for
 */
public record Fixtures(
    Map<Path, Path> files, Map<Path, Path> spares, Function<String, Optional<String>> places) {
  public static final Fixtures NONE = new Fixtures(Map.of(), Map.of(), word -> Optional.empty());

  /** Whether a version's own file at this path must give way. */
  public boolean covers(String path) {
    return files.keySet().stream().anyMatch(Path.of(path)::startsWith);
  }

  /** Gives a tree its files, and undoes what runs did to those that it has. */
  void addTo(Path tree) throws IOException {
    spareCopies(tree);
    Path copies = Disk.snapshot(files, tree.resolveSibling("fixtures"), path -> false);
    removeAltered(copies, tree, "");
    Disk.copy(copies, tree, path -> false);
  }

  /** Gives a tree the spare for a place, if there is one and nothing else is there. */
  void addSpare(Path tree, Path place) throws IOException {
    if (spares.containsKey(place)) {
      Disk.place(spareCopies(tree).resolve(place), tree, place, path -> false);
    }
  }

  private Path spareCopies(Path tree) throws IOException {
    return Disk.snapshot(spares, tree.resolveSibling("spares"), path -> false);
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
