package dev.ddmin.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognises the directories in which build tools keep, and replace, what they can make again. */
final class BuildCaches {
  private static final List<Path> NAMES =
      Stream.of(".ccache", ".m2/repository", ".gradle", ".npm", ".ivy2", "pkg/mod")
          .map(Path::of)
          .toList();
  private static final Pattern VARIABLE = Pattern.compile("(?!XDG_)\\w*CACHE\\w*|GRADLE_USER_HOME");
  private static final Path HERE = Path.of("").toAbsolutePath();

  private BuildCaches() {}

  /** The outermost cache that holds a file which this process writes. */
  static Optional<Path> holding(Path file, long pid) {
    Map<String, String> variables = ProcessTable.environment(pid);
    Path home = real(variables.getOrDefault("HOME", "/"));
    Path caches = real(variables.getOrDefault("XDG_CACHE_HOME", home + "/.cache"));
    List<Path> named =
        variables.keySet().stream()
            .filter(VARIABLE.asMatchPredicate())
            .map(name -> real(variables.getOrDefault(name, "")))
            .toList();
    Path cache = null;
    for (Path above = file.getParent(); above != null; above = above.getParent()) {
      if (HERE.startsWith(above) || home.startsWith(above)) {
        break;
      }
      if (named.contains(above)
          || caches.equals(above.getParent())
          || NAMES.stream().anyMatch(above::endsWith)
          || Files.exists(above.resolve("CACHEDIR.TAG"))) {
        cache = above;
      }
    }
    return Optional.ofNullable(cache);
  }

  private static Path real(String path) {
    try {
      return Path.of(path).toRealPath();
    } catch (IOException | InvalidPathException e) {
      return HERE;
    }
  }
}
