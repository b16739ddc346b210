package dev.ddmin.git;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Tells whether git tracks a path, in whichever repository that lies. */
public final class TrackedFiles {
  private TrackedFiles() {}

  /**
   * Whether the path is a tracked file or link, or a directory with one in it. A link at its end is
   * not followed. It is false where there is no repository, or no git.
   */
  public static boolean contains(Path path) {
    if (!Files.exists(path, NOFOLLOW_LINKS)) {
      return false;
    }
    try {
      Path full = path.toAbsolutePath();
      Path real =
          Files.isSymbolicLink(full)
              ? full.resolveSibling("").toRealPath().resolve(full.getFileName())
              : full.toRealPath();
      // A submodule, or any other repository inside another, has an index of its own.
      for (Path top = real; top != null; top = top.getParent()) {
        if (Files.exists(top.resolve(".git")) && lists(Git.in(top), real)) {
          return true;
        }
      }
      return List.of("GIT_DIR", "GIT_INDEX_FILE").stream().anyMatch(System.getenv()::containsKey)
          && lists(Git.HERE, real);
    } catch (IOException e) {
      return false;
    }
  }

  private static boolean lists(Git git, Path path) throws IOException {
    return !git.ask("ls-files", "--", ":(literal)" + path).orElse("").isEmpty();
  }
}
