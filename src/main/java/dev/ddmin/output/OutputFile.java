package dev.ddmin.output;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.ddmin.input.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import org.apache.commons.io.FileUtils;

/** A file that is only ever seen whole, or else a pipe or a device. */
public final class OutputFile implements Sink<Bytes> {
  private static final int MAX_LINKS = 40;

  /** What becomes of a file that is at the path at the first write. */
  enum Earlier {
    BACKED_UP,
    REPLACED,
    /** Replaced without a word. */
    SUPERSEDED
  }

  /** Who gets at the file. */
  private sealed interface Access {}

  /** A new file has a mode, less what the umask and the readers of the input rule out. */
  private record Made(Set<PosixFilePermission> mode, Supplier<Readers> readers) implements Access {}

  /** The input, or its copy, stays as it was. */
  private record Kept(Ownership ownership) implements Access {}

  private final Path path;
  private final Access access;
  private final Earlier earlier;
  private final Backups backups;
  private final boolean stream;
  // Of what was last written. A file's time is too coarse to show every edit.
  private OptionalLong checksum = OptionalLong.empty();

  private OutputFile(Path path, Access access, Earlier earlier, Backups backups) {
    this.path = path;
    this.access = access;
    this.earlier = earlier;
    this.backups = backups;
    stream = earlier != Earlier.BACKED_UP && isStream(path);
  }

  static OutputFile made(
      Path path,
      Set<PosixFilePermission> mode,
      Supplier<Readers> readers,
      Earlier earlier,
      Backups backups) {
    return new OutputFile(path, new Made(mode, readers), earlier, backups);
  }

  static OutputFile like(Path path, Ownership ownership, Backups backups) {
    return new OutputFile(path, new Kept(ownership), Earlier.BACKED_UP, backups);
  }

  /** Where the links at a path lead. */
  static Path followed(Path path) throws IOException {
    Path target = path;
    for (int i = 0; i < MAX_LINKS && !isStream(target) && Files.isSymbolicLink(target); i++) {
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    return target;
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

  /** Declares that what is there now is not worth a backup, unless it is changed. */
  public void skipBackup() {
    checksum = checksumOnDisk();
  }

  /** Takes this for what was last written: it needs no backup, and anything else there does. */
  public void expect(Bytes content) {
    Checksum written = new CRC32C();
    written.update(content.buffer());
    checksum = OptionalLong.of(written.getValue());
  }

  /** Whether something else has changed or removed it since it was written. */
  public boolean wasChanged() {
    return checksum.isPresent() && !isIntact();
  }

  @Override
  public boolean isIntact() {
    return stream || (checksum.isPresent() && checksum.equals(checksumOnDisk()));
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
      fill(draft, content);
      makeWay();
      if (access instanceof Kept) {
        Ownership.replace(path, draft);
      } else {
        Files.move(draft, path, ATOMIC_MOVE);
      }
    } finally {
      Files.deleteIfExists(draft);
    }
    expect(content);
  }

  private void fill(Path draft, Bytes content) throws IOException {
    Set<PosixFilePermission> mode =
        access instanceof Made made ? made.mode : PosixFilePermissions.fromString("rw-------");
    try (OutputStream out =
        Channels.newOutputStream(
            Files.newByteChannel(
                draft, Set.of(CREATE_NEW, WRITE), PosixFilePermissions.asFileAttribute(mode)))) {
      if (access instanceof Made made) {
        // A file that the user has made ready, as with mktemp, stays as private as it is.
        boolean isPrepared = earlier != Earlier.BACKED_UP && Files.exists(path);
        made.readers.get().and(isPrepared ? Readers.own(path) : Readers.EVERYBODY).admitTo(draft);
      }
      content.writeTo(out);
    }
    if (access instanceof Kept kept) {
      kept.ownership.giveTo(draft);
    }
  }

  private void makeWay() throws IOException {
    if (checksum.isPresent()) {
      if (!isIntact()) {
        backups.keepEdited(path, path);
      }
    } else if (earlier == Earlier.BACKED_UP) {
      backups.keepEarlier(path);
    } else if (earlier == Earlier.REPLACED && path.toFile().length() > 0) {
      backups.notices().accept("replacing the earlier " + path);
    }
  }

  private OptionalLong checksumOnDisk() {
    try {
      return Files.isRegularFile(path, NOFOLLOW_LINKS)
          ? OptionalLong.of(FileUtils.checksum(path.toFile(), new CRC32C()).getValue())
          : OptionalLong.empty();
    } catch (IOException e) {
      return OptionalLong.empty();
    }
  }
}
