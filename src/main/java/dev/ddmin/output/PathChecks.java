package dev.ddmin.output;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.oracle.workspace.Disk;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** Finds out before the first run that a path could not be written. */
final class PathChecks {
  private PathChecks() {}

  /** It must be possible to make the path, and a backup of what is there. */
  static void requireCreatable(Path path) throws IOException {
    Path parent = path.toAbsolutePath().resolveSibling("");
    if (!Files.isDirectory(parent)) {
      throw refusal(path, "there is no directory " + parent);
    }
    if (!Files.isWritable(parent)) {
      throw refusal(path, "the directory " + parent + " is not writable");
    }
    requireShortEnough(path);
  }

  static void requireShortEnough(Path path) throws IOException {
    if (isTooLong(path)) {
      throw refusal(path, "the name is too long");
    }
  }

  static void requireRoomForBackup(Path path) throws IOException {
    if (Files.exists(path, NOFOLLOW_LINKS) && isTooLong(Backups.next(path))) {
      throw refusal(path, "it is there already, and the name is too long for a numbered backup");
    }
  }

  /** A directory that is replaced as a whole is neither a mount point, nor where the user is. */
  static void requireMovable(Path path) throws IOException {
    if (Files.isDirectory(path, NOFOLLOW_LINKS)
        && (Path.of("").toRealPath().startsWith(real(path))
            || !onOneDevice(path, path.resolve("..")))) {
      throw refusal(
          path, "it is replaced as a whole, so you cannot be in it, nor can it be a mount point");
    }
  }

  /** Refuses a directory in the input whose files {@code --in-place} could not replace. */
  static void requireChangeable(Path root, Path path) throws IOException {
    if (!Files.isDirectory(path, NOFOLLOW_LINKS)) {
      return;
    }
    if (!onOneDevice(path, root)) {
      throw refusal(path, "it is on another file system than the rest of the input");
    }
    if (!Files.isWritable(path)) {
      try {
        // Only the owner may, and it changes nothing.
        Files.setAttribute(path, "unix:mode", Disk.mode(path));
      } catch (IOException e) {
        throw refusal(path, "it is neither writable nor yours");
      }
    }
  }

  static boolean overlap(Path a, Path b) throws IOException {
    return real(a).startsWith(real(b))
        || real(b).startsWith(real(a))
        || (Files.exists(a) && Files.exists(b) && Files.isSameFile(a, b));
  }

  /** The path without links, as far as it exists. */
  static Path real(Path path) throws IOException {
    Path full = path.toAbsolutePath();
    Path parent = full.getParent();
    if (OutputFile.isStream(full)) {
      return full;
    }
    return parent == null || Files.exists(full)
        ? full.toRealPath()
        : real(parent).resolve(full.getFileName());
  }

  static Problem refusal(Path path, String why) {
    return new Problem(
        Reason.BAD_OUTPUT,
        "cannot write " + path + ": " + why + ". Choose another path; -o sets the result's.");
  }

  private static boolean onOneDevice(Path a, Path b) throws IOException {
    return Files.getAttribute(a, "unix:dev").equals(Files.getAttribute(b, "unix:dev"));
  }

  /** Each file system has its own limit, which it applies to a mere look-up too. */
  private static boolean isTooLong(Path path) throws IOException {
    try {
      Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
      return false;
    } catch (NoSuchFileException | AccessDeniedException e) {
      return false;
    } catch (FileSystemException e) {
      return true;
    }
  }
}
