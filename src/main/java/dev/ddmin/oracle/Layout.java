package dev.ddmin.oracle;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import dev.ddmin.input.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Map;
import java.util.Set;

/**
 * What a command finds in its directory.
 *
 * @param name the candidate's file name
 * @param helpers where each helper goes in the directory, and the file or directory to copy there
 */
public record Layout(String name, Set<PosixFilePermission> mode, Map<Path, Path> helpers) {
  /** Makes the directory, and returns the candidate's path in it. */
  Path write(Bytes candidate, Path directory) throws IOException {
    Files.createDirectory(directory);
    Path file = directory.resolve(name);
    for (Map.Entry<Path, Path> helper : helpers.entrySet()) {
      Path target = directory.resolve(helper.getKey());
      Files.createDirectories(target.getParent());
      copy(helper.getValue(), target, file);
    }
    try (OutputStream out = Files.newOutputStream(file)) {
      candidate.writeTo(out);
    }
    Files.setPosixFilePermissions(file, mode);
    return file;
  }

  private static void copy(Path source, Path target, Path candidate) throws IOException {
    // A helper directory may hold the original, or even the scratch directory itself.
    if (target.equals(candidate) || source.equals(candidate.resolve("../..").normalize())) {
      return;
    }
    if (Files.isDirectory(source, NOFOLLOW_LINKS)) {
      Files.createDirectories(target);
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(source)) {
        for (Path entry : entries) {
          copy(entry, target.resolve(entry.getFileName()), candidate);
        }
      }
    } else if (!Files.exists(target, NOFOLLOW_LINKS)) {
      try {
        Files.copy(source, target, COPY_ATTRIBUTES, NOFOLLOW_LINKS);
      } catch (NoSuchFileException ignored) {
        // A helper directory may hold the result, whose drafts come and go.
      }
    }
  }
}
