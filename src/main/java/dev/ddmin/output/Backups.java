package dev.ddmin.output;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * Keeps what is in a result's way as numbered backups, such as {@code bug.min.c.~1~}, and says so.
 */
record Backups(Consumer<String> notices) {
  /** Moves aside what was at a path before the search, if anything. */
  void keepEarlier(Path path) throws IOException {
    keep(path, path, "was there already");
  }

  /**
   * Moves aside what somebody else has put at a path since, and is now at another or still there.
   */
  void keepEdited(Path path, Path now) throws IOException {
    keep(path, now, "was changed by something else during the search");
  }

  /** The first name that is free. */
  static Path next(Path path) {
    int number = 1;
    while (Files.exists(Path.of(path + ".~" + number + "~"), NOFOLLOW_LINKS)) {
      number++;
    }
    return Path.of(path + ".~" + number + "~");
  }

  private void keep(Path path, Path now, String why) throws IOException {
    if (Files.exists(now, NOFOLLOW_LINKS)) {
      notices.accept(path + " " + why + ", and is kept as " + Files.move(now, next(path)));
    }
  }
}
