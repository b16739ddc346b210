package dev.ddmin.output;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The owner, group and mode of a file, which it keeps when it is replaced in place. */
record Ownership(int user, int group, int mode) {
  private static final int SET_IDS = 06000;

  static Ownership of(Path path) throws IOException {
    Map<String, Object> seen = Files.readAttributes(path, "unix:uid,gid,mode");
    return new Ownership(
        (Integer) requireNonNull(seen.get("uid")),
        (Integer) requireNonNull(seen.get("gid")),
        (Integer) requireNonNull(seen.get("mode")) & 07777);
  }

  /** Gives a file as much of this as the user may, and opens it to no other group. */
  void giveTo(Path path) throws IOException {
    int allowed = give(path, "unix:gid", group) ? mode : mode & ~SET_IDS & ~070;
    allowed &= give(path, "unix:uid", user) ? mode : ~SET_IDS;
    Files.setAttribute(path, "unix:mode", allowed);
  }

  /**
   * Puts a draft in a file's place. Only root can give a draft away, so a file that would change
   * hands is overwritten instead, which is not atomic.
   */
  static void replace(Path file, Path draft) throws IOException {
    if (Files.isRegularFile(file, NOFOLLOW_LINKS)
        && Files.isRegularFile(draft, NOFOLLOW_LINKS)
        && Files.isWritable(file)
        && !of(file).hasOwnersOf(of(draft))) {
      try (OutputStream out = Files.newOutputStream(file, WRITE, TRUNCATE_EXISTING)) {
        Files.copy(draft, out);
      }
      Files.delete(draft);
    } else {
      Files.move(draft, file, ATOMIC_MOVE);
    }
  }

  /** Sets the owner or the group, and says whether that was allowed. */
  static boolean give(Path path, String attribute, int id) {
    try {
      if (!Files.getAttribute(path, attribute).equals(id)) {
        Files.setAttribute(path, attribute, id);
      }
      return true;
    } catch (IOException notAllowed) {
      return false;
    }
  }

  private boolean hasOwnersOf(Ownership other) {
    return user == other.user && group == other.group;
  }
}
