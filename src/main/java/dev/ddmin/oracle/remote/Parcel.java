package dev.ddmin.oracle.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ddmin.oracle.layout.Disk;
import java.io.BufferedOutputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Writes a tar archive in POSIX's pax format, with modes, times and links as they are. */
final class Parcel implements AutoCloseable {
  private static final int BLOCK = 512;
  private static final int UNDECODED = 0xfffd;
  private static final int NAME_BYTES = 100;
  private static final int OWNERS_RIGHTS = 0700;

  private final OutputStream tar;
  private final boolean writable;
  private final Set<Path> names = new HashSet<>();

  /**
   * Starts an archive.
   *
   * @param writable whether its directories are to take more files later, whatever their modes
   */
  Parcel(Path file, boolean writable) throws IOException {
    this.writable = writable;
    tar = new BufferedOutputStream(Files.newOutputStream(file));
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
    try (tar) {
      tar.write(new byte[2 * BLOCK]);
    }
  }

  private void write(Path path, String name, BasicFileAttributes attributes) throws IOException {
    boolean directory = attributes.isDirectory();
    int mode = Disk.mode(path) | (directory && writable ? OWNERS_RIGHTS : 0);
    String target = attributes.isSymbolicLink() ? Files.readSymbolicLink(path).toString() : "";
    if (attributes.isSymbolicLink()) {
      checkName(Files.readSymbolicLink(path), path);
    }
    long size = attributes.isRegularFile() ? attributes.size() : 0;
    Instant time = attributes.lastModifiedTime().toInstant();
    // What the old header has no room for. A build may hang on a fraction of a second.
    String extension =
        (utf8(name).length > NAME_BYTES ? record("path", name) : "")
            + (utf8(target).length > NAME_BYTES ? record("linkpath", target) : "")
            + record("size", Long.toString(size))
            + record("mtime", time.getEpochSecond() + "." + digits(time.getNano(), 10, 9));
    tar.write(header("extension", 'x', mode, utf8(extension).length, 0, ""));
    tar.write(utf8(extension));
    pad(utf8(extension).length);
    char type = directory ? '5' : attributes.isSymbolicLink() ? '2' : '0';
    tar.write(header(name, type, mode, size, time.getEpochSecond(), target));
    if (size > 0 && Files.copy(path, tar) != size) {
      throw new IOException(path + " changed while it was read");
    }
    pad(size);
  }

  private void pad(long length) throws IOException {
    tar.write(new byte[Math.floorMod(-length, BLOCK)]);
  }

  /** It starts with its own length. */
  private static String record(String key, String value) {
    String rest = " " + key + "=" + value + "\n";
    int length = utf8(rest).length;
    return (length + ("" + (length + ("" + length).length())).length()) + rest;
  }

  private static byte[] header(
      String name, char type, int mode, long size, long seconds, String target) {
    byte[] header = new byte[BLOCK];
    put(header, 0, name);
    put(header, 100, octal(mode, 7) + octal(0, 7) + octal(0, 7));
    put(header, 124, octal(size, 11) + octal(seconds, 11) + " ".repeat(8) + type);
    put(header, 157, target);
    put(header, 257, "ustar");
    put(header, 263, "00");
    put(header, 148, octal(IntStream.range(0, BLOCK).map(i -> header[i] & 0xff).sum(), 6));
    return header;
  }

  private static void put(byte[] header, int offset, String text) {
    byte[] bytes = utf8(text);
    System.arraycopy(bytes, 0, header, offset, Math.min(bytes.length, NAME_BYTES));
  }

  private static String octal(long number, int width) {
    return digits(Math.max(0, Math.min(number, (1L << (3 * width)) - 1)), 8, width) + "\0";
  }

  private static String digits(long number, int radix, int width) {
    String digits = Long.toString(number, radix);
    return "0".repeat(width - digits.length()) + digits;
  }

  private static byte[] utf8(String text) {
    return text.getBytes(UTF_8);
  }
}
