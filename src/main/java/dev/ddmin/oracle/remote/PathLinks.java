package dev.ddmin.oracle.remote;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** What lies between the names that the user gave and the files that they lead to. */
final class PathLinks {
  /** Each symbolic link, in its real directory, and its target. */
  final Map<Path, Path> links = new LinkedHashMap<>();

  /** Those that hold a link, or that a path leaves by {@code ..}. */
  final Set<Path> directories = new LinkedHashSet<>();

  /** Follows an absolute path that leads to something. */
  void add(Path path) throws IOException {
    Path reached = path.getRoot();
    for (Path part : path) {
      Path next = reached.resolve(part);
      if (part.toString().equals("..")) {
        directories.add(reached);
      } else if (Files.isSymbolicLink(next) && !links.containsKey(next)) {
        Path target = Files.readSymbolicLink(next);
        TarWriter.checkName(next, next);
        TarWriter.checkName(target, next);
        directories.add(reached);
        links.put(next, target);
        add(reached.resolve(target));
      }
      reached = next.toRealPath();
    }
  }
}
