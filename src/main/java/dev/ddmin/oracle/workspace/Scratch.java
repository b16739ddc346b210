package dev.ddmin.oracle.workspace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HexFormat;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;

/** One private directory that holds the directories of all runs. It is locked while in use. */
public final class Scratch implements AutoCloseable {
  private static final String PREFIX = "ddmin-scratch-";
  private static final String LOCK = "ddmin.lock";
  private static final String ENOSPC = "No space left on device";
  private static final long NO_ROOM = 16 << 10;
  private static final long LITTLE_ROOM = 64 << 20;
  private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");
  private static final Set<PosixFilePermission> PRIVATE =
      PosixFilePermissions.fromString("rwx------");
  // The names of this process's roots. Closing any channel to a file drops the process's lock on
  // it, so a sweep must not even open theirs.
  private static final Set<String> OWN = ConcurrentHashMap.newKeySet();

  private final Path root;
  private final FileChannel lock;
  // Names of one length, since the length of a path can move a crash.
  private final AtomicLong names = new AtomicLong(10_000_000);

  /** Makes the root, and removes those beside it whose owners have died. */
  public Scratch(Path root) throws IOException {
    this.root = Files.createDirectory(root, PosixFilePermissions.asFileAttribute(PRIVATE));
    OWN.add(root.toFile().getName());
    sweep();
    // It gets its name only once it is locked, so that no other sweep takes it for abandoned.
    lock = FileChannel.open(root.resolve("new"), CREATE_NEW, WRITE);
    if (lock.tryLock() != null) {
      Files.move(root.resolve("new"), root.resolve(LOCK));
    }
  }

  /** A path for a root. It is known first so that its removal can be arranged before it exists. */
  public static Path newRoot() throws IOException {
    String temp = System.getenv().getOrDefault("TMPDIR", "");
    Path parent = Path.of(temp.isEmpty() ? "/tmp" : temp);
    String name = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    return parent.toRealPath().resolve(PREFIX + name);
  }

  public Path root() {
    return root;
  }

  /** Whether the run that has just ended, with this output, may have found the disk full. */
  public boolean mayHaveStarved(Supplier<String> output) {
    long room = room();
    return room < NO_ROOM || (room < LITTLE_ROOM && output.get().contains(ENOSPC));
  }

  /** Call it after such a run is cleaned up. */
  public void requireRoom() throws IOException {
    if (room() < LITTLE_ROOM) {
      throw full();
    }
  }

  /** Names the cause of a failed write. */
  public IOException explain(IOException e) {
    return String.valueOf(e.getMessage()).contains(ENOSPC) ? full() : e;
  }

  /** A path that has not been used. */
  public Path next() {
    return root.resolve(Long.toString(names.incrementAndGet()));
  }

  @Override
  public void close() {
    remove(root);
    IOUtils.closeQuietly(lock);
    OWN.remove(root.toFile().getName());
  }

  /** Removes all that it can, whatever the permissions. It follows no link. */
  public static void remove(Path path) {
    if (path.toFile().delete() || !Files.isDirectory(path, NOFOLLOW_LINKS)) {
      return;
    }
    try {
      Files.setPosixFilePermissions(path, PRIVATE);
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
        entries.forEach(Scratch::remove);
      }
      Files.delete(path);
    } catch (IOException | DirectoryIteratorException ignored) {
      // No search should end over this. The watchdog tries again at the end.
    }
  }

  private long room() {
    File directory = root.toFile();
    // Root may use the blocks that are reserved, and some file systems tell no size at all.
    long room = IS_ROOT ? directory.getFreeSpace() : directory.getUsableSpace();
    return room == 0 && directory.getTotalSpace() == 0 ? Long.MAX_VALUE : room;
  }

  private IOException full() {
    return new IOException("TMPDIR (" + root.getParent() + ") is full: " + ENOSPC);
  }

  private void sweep() {
    try (DirectoryStream<Path> all = Files.newDirectoryStream(root.resolve(".."), PREFIX + "*")) {
      for (Path other : all) {
        if (!OWN.contains(other.toFile().getName()) && isAbandoned(other)) {
          remove(other);
        }
      }
    } catch (IOException | DirectoryIteratorException ignored) {
      // A temporary directory may be writable and yet not readable.
    }
  }

  private boolean isAbandoned(Path other) {
    try {
      if (!Files.isDirectory(other, NOFOLLOW_LINKS)
          || !Files.getOwner(other, NOFOLLOW_LINKS).equals(Files.getOwner(root))) {
        return false;
      }
      try (FileChannel theirs = FileChannel.open(other.resolve(LOCK), WRITE, NOFOLLOW_LINKS)) {
        return theirs.tryLock() != null;
      }
    } catch (IOException | OverlappingFileLockException e) {
      return false;
    }
  }
}
