package dev.ddmin.output;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.ddmin.input.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** A file that is only ever seen whole, or else a pipe or a device. */
public final class OutputFile implements Sink<Bytes> {
  private static final int MAX_LINKS = 40;

  private final Path path;
  private final Optional<Set<PosixFilePermission>> mode;
  private final boolean stream;
  private boolean backUp;

  private OutputFile(
      Path path, Optional<Set<PosixFilePermission>> mode, boolean stream, boolean backUp) {
    this.path = path;
    this.mode = mode;
    this.stream = stream;
    this.backUp = backUp;
  }

  /** A path that the user chose. A link there is followed, and a file there is replaced. */
  public static OutputFile chosen(Path path, Optional<Set<PosixFilePermission>> mode)
      throws IOException {
    Path target = path;
    for (int i = 0; i < MAX_LINKS && !isStream(target) && Files.isSymbolicLink(target); i++) {
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    return new OutputFile(target, mode, isStream(target), false);
  }

  /** A default name. Whatever is there at the first write is kept as a numbered backup. */
  public static OutputFile byDefault(Path path, Optional<Set<PosixFilePermission>> mode) {
    return new OutputFile(path, mode, false, true);
  }

  /** Whether the path is a pipe or a device, or stands for an open descriptor. */
  public static boolean isStream(Path path) {
    return path.toAbsolutePath().normalize().toString().matches("/dev/(std\\w+|fd/.*)|/proc/.*")
        || (Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path));
  }

  @Override
  public Path path() {
    return path;
  }

  @Override
  public boolean isStream() {
    return stream;
  }

  /** Declares that what is there now is not worth a backup. */
  public void skipBackup() {
    backUp = false;
  }

  @Override
  public void write(Bytes content) throws IOException {
    try {
      if (stream) {
        try (OutputStream out = Files.newOutputStream(path, APPEND)) {
          content.writeTo(out);
        }
      } else {
        replace(content);
      }
    } catch (IOException e) {
      if (!isClosedPipe(e)) {
        throw new IOException("cannot write " + path, e);
      }
    }
  }

  /** A reader that has gone is no error: it had what it wanted. */
  public static boolean isClosedPipe(IOException e) {
    return String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT).contains("broken pipe");
  }

  private void replace(Bytes content) throws IOException {
    Path draft = draft();
    try {
      Files.deleteIfExists(draft);
      try (OutputStream out = Files.newOutputStream(draft, CREATE_NEW)) {
        if (mode.isPresent()) {
          Files.setPosixFilePermissions(draft, mode.get());
        }
        content.writeTo(out);
      }
      if (backUp) {
        moveAside(path);
        backUp = false;
      }
      Files.move(draft, path, ATOMIC_MOVE);
    } catch (IOException e) {
      Files.deleteIfExists(draft);
      throw e;
    }
  }

  /** Keeps what is at a path, if anything, as a numbered backup. */
  static void moveAside(Path path) throws IOException {
    int number = 1;
    while (Files.exists(Path.of(path + ".~" + number + "~"), NOFOLLOW_LINKS)) {
      number++;
    }
    try {
      Files.move(path, Path.of(path + ".~" + number + "~"));
    } catch (NoSuchFileException ignored) {
      // There is nothing to keep.
    }
  }
}
