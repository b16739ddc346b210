package dev.ddmin.output;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.ddmin.engine.Digest;
import dev.ddmin.oracle.workspace.Scratch;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.IOUtils;

/**
 * Keeps searches that run at the same time from writing to one path. The locks are in {@code /tmp},
 * where searches meet whatever their environment, and no run comes across them.
 */
final class Reservations implements AutoCloseable {
  private final Map<Path, FileChannel> held = new HashMap<>();

  /** False if another search has this path, which is without links. */
  boolean reserve(Path real) {
    String name = Digest.of(System.getProperty("user.name") + ":" + real).hash();
    Path lock = Path.of("/tmp", "ddmin-output-" + name + ".lock");
    if (held.containsKey(lock)) {
      return true;
    }
    FileChannel channel = null;
    try {
      channel = FileChannel.open(lock, CREATE, READ, WRITE, NOFOLLOW_LINKS);
      if (channel.tryLock() == null) {
        return false;
      }
      held.put(lock, channel);
      return true;
    } catch (OverlappingFileLockException e) {
      return false;
    } catch (IOException noLocks) {
      // Each search still backs up what the other wrote.
      return true;
    } finally {
      if (!held.containsKey(lock)) {
        IOUtils.closeQuietly(channel);
      }
    }
  }

  Set<Path> files() {
    return held.keySet();
  }

  @Override
  public void close() {
    held.forEach(
        (lock, channel) -> {
          Scratch.remove(lock);
          IOUtils.closeQuietly(channel);
        });
    held.clear();
  }
}
