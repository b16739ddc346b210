package dev.ddmin.oracle.nearby;

import dev.ddmin.oracle.workspace.Disk;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** What a run gets in place of something of the user's. */
public record NearbyFile(Kind kind, Path source) {
  private static final long WORTH_LINKING = 1 << 20;
  private static final int ELF = 0x7f454c46;

  /**
   * The source of a link is its target, a directory starts empty, and a tree has all that is in it.
   */
  public enum Kind {
    COPY,
    DIRECTORY,
    TREE,
    LINK
  }

  /** Sockets and pipes are linked, and large programs until something writes to them. */
  static NearbyFile of(Path source) throws IOException {
    Path real = source.toRealPath();
    if (Files.isDirectory(real)) {
      return new NearbyFile(Kind.DIRECTORY, real);
    }
    NearbyFile link = new NearbyFile(Kind.LINK, real);
    boolean linked =
        !Files.isRegularFile(real) || (Files.size(real) >= WORTH_LINKING && link.isElf());
    return linked ? link : link.copied();
  }

  /** A copy in place of a link to a file of the user's. */
  NearbyFile copied() {
    return source.isAbsolute() && Files.isRegularFile(source)
        ? new NearbyFile(Kind.COPY, source)
        : this;
  }

  /** A directory with all that is in it, unless that is too much. */
  NearbyFile whole() throws IOException {
    if (kind != Kind.DIRECTORY) {
      return this;
    }
    AtomicLong bytes = new AtomicLong();
    try (Stream<Path> all = Files.walk(source)) {
      return all.anyMatch(path -> bytes.addAndGet(path.toFile().length()) > Provision.MAX_BYTES)
          ? this
          : new NearbyFile(Kind.TREE, source);
    } catch (UncheckedIOException partlyUnreadable) {
      return this;
    }
  }

  /** The bytes that it costs each run. */
  long size() {
    return kind == Kind.COPY ? source.toFile().length() : 0;
  }

  void create(Path path) throws IOException {
    Files.createDirectories(path.resolveSibling(""));
    switch (kind) {
      case COPY, TREE ->
          Disk.copy(source, path, part -> !part.equals(source) && !Surroundings.isShown(part));
      case DIRECTORY -> Files.createDirectories(path);
      case LINK -> Files.createSymbolicLink(path, source);
    }
  }

  boolean isElf() {
    if (!source.isAbsolute()
        || !Files.isRegularFile(source)
        || source.toFile().length() < Integer.BYTES) {
      return false;
    }
    try (InputStream in = Files.newInputStream(source)) {
      return ByteBuffer.wrap(in.readNBytes(Integer.BYTES)).getInt() == ELF;
    } catch (IOException unreadable) {
      return false;
    }
  }
}
