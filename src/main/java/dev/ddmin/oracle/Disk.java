package dev.ddmin.oracle;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Predicate;

/** Copies files and directories without following a link. */
final class Disk {
  private Disk() {}

  /** Copies all but what is skipped. What is at the target already stays as it is. */
  static void copy(Path source, Path target, Predicate<Path> skipped) throws IOException {
    if (skipped.test(source)) {
      return;
    }
    try {
      if (!Files.exists(target, NOFOLLOW_LINKS) && !Files.isDirectory(source, NOFOLLOW_LINKS)) {
        Files.copy(source, target, COPY_ATTRIBUTES, NOFOLLOW_LINKS);
      } else if (Files.isDirectory(source, NOFOLLOW_LINKS) && makeDirectory(target)) {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(source)) {
          for (Path entry : entries) {
            copy(entry, target.resolve(entry.getFileName()), skipped);
          }
        }
      }
    } catch (NoSuchFileException ignored) {
      // A helper directory may hold the result, whose drafts come and go.
    }
  }

  /** Copies each helper to its place in a run's directory. */
  static void addHelpers(Map<Path, Path> helpers, Path directory) throws IOException {
    addHelpers(helpers, directory, source -> false);
  }

  static void addHelpers(Map<Path, Path> helpers, Path directory, Predicate<Path> skipped)
      throws IOException {
    for (Map.Entry<Path, Path> helper : helpers.entrySet()) {
      if (skipped.test(helper.getValue())) {
        continue;
      }
      Path target = directory;
      boolean reachable = true;
      for (Path name : helper.getKey()) {
        reachable = reachable && makeDirectory(target);
        target = target.resolve(name);
      }
      if (reachable) {
        // A helper directory may hold the scratch directory itself.
        copy(helper.getValue(), target, skipped.or(source -> source.equals(directory.getParent())));
      }
    }
  }

  /** Makes a directory if nothing has its name, and says whether it is one. */
  static boolean makeDirectory(Path path) throws IOException {
    if (!Files.exists(path, NOFOLLOW_LINKS)) {
      Files.createDirectory(path);
    }
    return Files.isDirectory(path, NOFOLLOW_LINKS);
  }
}
