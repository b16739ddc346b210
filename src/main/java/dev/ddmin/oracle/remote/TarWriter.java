package dev.ddmin.oracle.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.compress.archivers.tar.TarConstants.LF_DIR;
import static org.apache.commons.compress.archivers.tar.TarConstants.LF_NORMAL;
import static org.apache.commons.compress.archivers.tar.TarConstants.LF_SYMLINK;

import dev.ddmin.oracle.workspace.Disk;
import java.io.BufferedOutputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Writes a tar archive in POSIX's pax format, with modes, times and links as they are. */
final class TarWriter implements AutoCloseable {
  private static final int UNDECODED = 0xfffd;
  private static final int OWNERS_RIGHTS = 0700;

  private final TarArchiveOutputStream tar;
  private final boolean writable;
  private final Set<Path> names = new HashSet<>();

  /**
   * Starts an archive.
   *
   * @param writable whether its directories are to take more files later, whatever their modes
   */
  TarWriter(Path file, boolean writable) throws IOException {
    this.writable = writable;
    tar =
        new TarArchiveOutputStream(
            new BufferedOutputStream(Files.newOutputStream(file)), UTF_8.name());
    tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
    // This also keeps the fractions of a second, on which a build may depend.
    tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
  }

  /** Adds a file or a directory under a name, without what is skipped or is there already. */
  void add(Path source, Path name, Predicate<Path> skipped) throws IOException {
    Files.walkFileTree(
        source,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes)
              throws IOException {
            return visit(path, attributes)
                ? FileVisitResult.CONTINUE
                : FileVisitResult.SKIP_SUBTREE;
          }

          @Override
          public FileVisitResult visitFile(Path path, BasicFileAttributes attributes)
              throws IOException {
            visit(path, attributes);
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path path, IOException e) throws IOException {
            // A helper directory may hold the result, whose drafts come and go.
            if (e instanceof NoSuchFileException) {
              return FileVisitResult.CONTINUE;
            }
            throw e;
          }

          private boolean visit(Path path, BasicFileAttributes attributes) throws IOException {
            Path entry = name.resolve(source.relativize(path));
            boolean wanted = !attributes.isOther() && !skipped.test(path);
            if (wanted && names.add(entry)) {
              checkName(path, path);
              write(path, "./" + entry, attributes);
            }
            return wanted;
          }
        });
  }

  /** Refuses a name that would arrive as another, because Java cannot decode it. */
  static void checkName(Path name, Path file) throws CharConversionException {
    String text = name.toString();
    try {
      if (text.indexOf(UNDECODED) < 0 || Path.of(text).equals(name)) {
        return;
      }
    } catch (InvalidPathException ignored) {
      // The locale cannot encode it either.
    }
    throw new CharConversionException(
        file + " cannot go to a worker: its name, or its target's, is not UTF-8. Rename it.");
  }

  @Override
  public void close() throws IOException {
    tar.close();
  }

  private void write(Path path, String name, BasicFileAttributes attributes) throws IOException {
    boolean directory = attributes.isDirectory();
    byte type = directory ? LF_DIR : attributes.isSymbolicLink() ? LF_SYMLINK : LF_NORMAL;
    TarArchiveEntry entry = new TarArchiveEntry(name, type);
    entry.setMode(Disk.mode(path) | (directory && writable ? OWNERS_RIGHTS : 0));
    entry.setLastModifiedTime(attributes.lastModifiedTime());
    entry.setSize(attributes.isRegularFile() ? attributes.size() : 0);
    if (attributes.isSymbolicLink()) {
      Path target = Files.readSymbolicLink(path);
      checkName(target, path);
      entry.setLinkName(target.toString());
    }
    tar.putArchiveEntry(entry);
    if (entry.getSize() > 0) {
      Files.copy(path, tar);
    }
    tar.closeArchiveEntry();
  }
}
