package dev.ddmin.oracle;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What all versions of a project get from the user: helpers, and the oracle's own programs.
 *
 * @param files where each goes in a tree, and the file or directory to copy there
 * @param places for a path in the user's command, the place in a tree that it stands for
 */
public record Fixtures(Map<Path, Path> files, Function<String, Optional<String>> places) {
  public static final Fixtures NONE = new Fixtures(Map.of(), word -> Optional.empty());

  /** Whether a version's own file at this path must give way. */
  public boolean covers(String path) {
    return files.keySet().stream().anyMatch(Path.of(path)::startsWith);
  }
}
