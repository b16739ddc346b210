package dev.ddmin.oracle.nearby;

import dev.ddmin.oracle.workspace.Disk;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/** What a run gets in place of something of the user's. */
public record NearbyFile(Kind kind, Path source) {
  private static final long WORTH_LINKING = 1 << 20;
  private static final int ELF = 0x7f454c46;

  /** The source of a link is its target, and a directory starts empty. */
  public enum Kind {
    COPY,
    DIRECTORY,
    LINK
  }

  /** For a file or directory. Large programs are linked, since nothing writes to them. */
  static NearbyFile of(Path source) throws IOException {
    Path real = source.toRealPath();
    if (Files.isDirectory(real)) {
      return new NearbyFile(Kind.DIRECTORY, real);
    }
    return new NearbyFile(isLargeProgram(real) ? Kind.LINK : Kind.COPY, real);
  }

  /** The bytes that it costs each run. */
  long size() {
    return kind == Kind.COPY ? source.toFile().length() : 0;
  }

  void create(Path path) throws IOException {
    Files.createDirectories(path.resolveSibling(""));
    switch (kind) {
      case COPY -> Disk.copy(source, path, any -> false);
      case DIRECTORY -> Files.createDirectories(path);
      case LINK -> Files.createSymbolicLink(path, source);
    }
  }

  private static boolean isLargeProgram(Path file) throws IOException {
    if (Files.size(file) < WORTH_LINKING) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return ByteBuffer.wrap(in.readNBytes(Integer.BYTES)).getInt() == ELF;
    }
  }
}
