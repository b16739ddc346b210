package dev.ddmin.oracle.workspace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Decides how many built trees a disk can keep, so that no build fails for the sake of another. */
final class DiskRoom {
  private static final long BLOCK = 4096;
  // A build needs more at its peak than it leaves, and the next may be larger.
  private static final int MARGIN = 3;

  private final AtomicLong largest = new AtomicLong();

  /** The bytes that the directories of one tree take. */
  long measure(List<Path> directories) {
    long bytes = directories.stream().mapToLong(DiskRoom::bytes).sum();
    largest.accumulateAndGet(bytes, Math::max);
    return bytes;
  }

  /**
   * How many of the kept trees can stay. They leave as much free as they take, and room for the
   * builds in progress.
   *
   * @param kept their sizes, the most wanted first
   */
  int treesToKeep(List<Long> kept, long free, int builds) {
    long all = free + kept.stream().mapToLong(Long::longValue).sum();
    long allowed = Math.min(all / 2, all - MARGIN * largest.get() * builds);
    int count = 0;
    for (long taken = 0; count < kept.size() && taken + kept.get(count) <= allowed; count++) {
      taken += kept.get(count);
    }
    return count;
  }

  private static long bytes(Path path) {
    try {
      BasicFileAttributes seen =
          Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
      long bytes = (seen.size() / BLOCK + 1) * BLOCK;
      if (seen.isDirectory()) {
        try (Stream<Path> entries = Files.list(path)) {
          bytes += entries.mapToLong(DiskRoom::bytes).sum();
        }
      }
      return bytes;
    } catch (IOException | UncheckedIOException unreadable) {
      return BLOCK;
    }
  }
}
