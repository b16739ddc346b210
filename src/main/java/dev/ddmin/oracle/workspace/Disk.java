package dev.ddmin.oracle.workspace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.util.concurrent.TimeUnit.MICROSECONDS;

import dev.ddmin.input.Bytes;
import dev.ddmin.process.Volumes;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Makes and copies files and directories exactly, and without following a link. */
public final class Disk {
  static final int WORTH_CLONING = 1 << 16;
  static final int OWNERS_RIGHTS = 0700;

  // Java drops a slash from "src/" and "a//b", except in a path that it has read from a link.
  private static final Map<Bytes, Path> ODD_TARGETS = new ConcurrentHashMap<>();

  /** A change to the entries of a directory. */
  @FunctionalInterface
  public interface Change {
    void make() throws IOException;
  }

  private Disk() {}

  /** The permissions, with the setuid, setgid and sticky bits. */
  public static int mode(Path path) throws IOException {
    return (Integer) Files.getAttribute(path, "unix:mode", NOFOLLOW_LINKS) & 07777;
  }

  static void setMode(Path path, int mode) throws IOException {
    Files.setAttribute(path, "unix:mode", mode);
  }

  /** Makes the change, even if the directory's mode forbids it. The mode stays. */
  public static void within(Path directory, Change change) throws IOException {
    if (Files.isWritable(directory)) {
      change.make();
      return;
    }
    int mode = mode(directory);
    setMode(directory, mode | OWNERS_RIGHTS);
    try {
      change.make();
    } finally {
      setMode(directory, mode);
    }
  }

  static void createFile(Path path, Bytes content) throws IOException {
    try (OutputStream out = Files.newOutputStream(path, CREATE_NEW)) {
      content.writeTo(out);
    }
  }

  static void createLink(Path path, Bytes target) throws IOException {
    String text = target.toString();
    Path exact = ODD_TARGETS.getOrDefault(target, Path.of(text));
    if (exact.toString().equals(text)) {
      Files.createSymbolicLink(path, exact);
      return;
    }
    ProcessBuilder ln = new ProcessBuilder("ln", "-s", "--", text, path.toString());
    if (ln.redirectError(Redirect.DISCARD).start().onExit().join().exitValue() != 0) {
      throw new IOException("cannot make the link " + path);
    }
    ODD_TARGETS.put(target, Files.readSymbolicLink(path));
  }

  /** Makes a file that shares its blocks with another where it can, or else makes nothing. */
  static boolean createClone(Path path, Path source, long length) throws IOException {
    boolean filled = Volumes.fill(Files.createFile(path), source, length);
    if (!filled) {
      Files.delete(path);
    }
    return filled;
  }

  /** Copies all but what is skipped. What is at the target already stays as it is. */
  public static void copy(Path source, Path target, Predicate<Path> skipped) throws IOException {
    if (skipped.test(source)) {
      return;
    }
    try {
      BasicFileAttributes seen =
          Files.readAttributes(source, BasicFileAttributes.class, NOFOLLOW_LINKS);
      if (seen.isDirectory()) {
        copyDirectory(source, target, skipped);
      } else if (Files.exists(target, NOFOLLOW_LINKS)) {
        return;
      } else if (seen.size() >= WORTH_CLONING && createClone(target, source, seen.size())) {
        Files.setLastModifiedTime(target, seen.lastModifiedTime());
        setMode(target, mode(source));
      } else {
        Files.copy(source, target, COPY_ATTRIBUTES, NOFOLLOW_LINKS);
      }
    } catch (NoSuchFileException ignored) {
      // A helper directory may hold the result, whose drafts come and go.
    }
  }

  /**
   * Puts the user's files at their places under a root, unless that has been done. An edit during
   * the search then changes no test.
   *
   * @param root lies in the scratch directory
   */
  static synchronized Path snapshot(Map<Path, Path> files, Path root, Predicate<Path> skipped)
      throws IOException {
    if (Files.exists(root)) {
      return root;
    }
    Path draft = Path.of(root + ".new");
    Scratch.remove(draft);
    Files.createDirectory(draft);
    for (Map.Entry<Path, Path> file : files.entrySet()) {
      if (!skipped.test(file.getValue())) {
        // A helper directory may hold the scratch directory itself.
        place(file.getValue(), draft, file.getKey(), skipped.or(p -> p.equals(root.getParent())));
      }
    }
    return Files.move(draft, root);
  }

  /** Removes each file under the target that the source has otherwise. It follows no link. */
  static void removeCopies(Path source, Path target) throws IOException {
    if (!Files.isDirectory(source, NOFOLLOW_LINKS)) {
      if (Files.exists(target, NOFOLLOW_LINKS)
          && !Fixtures.look(source).equals(Fixtures.look(target))) {
        Scratch.remove(target);
      }
    } else if (Files.isDirectory(target, NOFOLLOW_LINKS)) {
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(source)) {
        for (Path entry : entries) {
          removeCopies(entry, target.resolve(entry.getFileName()));
        }
      }
    }
  }

  /**
   * Removes all under the target that may not be as in the source: what looks otherwise, and files
   * that were not yet settled. It follows no link.
   */
  static void removeChanged(Path source, Path target, Instant settled) throws IOException {
    if (!Files.exists(target, NOFOLLOW_LINKS)) {
      return;
    }
    if (Files.isDirectory(source, NOFOLLOW_LINKS)
        && Files.isDirectory(target, NOFOLLOW_LINKS)
        && mode(source) == mode(target)
        && Files.isWritable(target)) {
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(target)) {
        for (Path entry : entries) {
          removeChanged(source.resolve(entry.getFileName()), entry, settled);
        }
      }
    } else if (!Files.isRegularFile(source, NOFOLLOW_LINKS)
        || !Files.isRegularFile(target, NOFOLLOW_LINKS)
        || Files.getLastModifiedTime(source).toInstant().isAfter(settled)
        || !stamp(source).equals(stamp(target))) {
      Scratch.remove(target);
    }
  }

  /** A copy has its source's time to the microsecond. */
  private static List<Object> stamp(Path file) throws IOException {
    return List.of(mode(file), Files.size(file), Files.getLastModifiedTime(file).to(MICROSECONDS));
  }

  /** Copies to a place under a root, if only directories are on the way. */
  static void place(Path source, Path root, Path place, Predicate<Path> skipped)
      throws IOException {
    Path next = root.resolve(place.getName(0));
    if (place.getNameCount() == 1) {
      within(root, () -> copy(source, next, skipped));
      return;
    }
    if (!Files.exists(next, NOFOLLOW_LINKS)) {
      within(root, () -> Files.createDirectory(next));
    }
    if (Files.isDirectory(next, NOFOLLOW_LINKS)) {
      place(source, next, place.subpath(1, place.getNameCount()), skipped);
    }
  }

  private static void copyDirectory(Path source, Path target, Predicate<Path> skipped)
      throws IOException {
    boolean isNew = !Files.exists(target, NOFOLLOW_LINKS);
    if (isNew) {
      Files.createDirectory(target);
    }
    if (Files.isDirectory(target, NOFOLLOW_LINKS)) {
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(source)) {
        within(
            target,
            () -> {
              for (Path entry : entries) {
                copy(entry, target.resolve(entry.getFileName()), skipped);
              }
            });
      }
    }
    if (isNew) {
      setMode(target, mode(source));
    }
  }
}
