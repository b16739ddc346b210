package dev.ddmin.output;

import dev.ddmin.oracle.workspace.Disk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * Who may read all of an input, beside the user, and so may read what is made from it.
 *
 * @param group the id of a group whose members may
 */
record Readers(boolean everybody, OptionalInt group) {
  static final Readers EVERYBODY = new Readers(true, OptionalInt.empty());
  private static final Readers NOBODY = new Readers(false, OptionalInt.empty());

  /** Those who can get to an input and read it, among those who can get to an output. */
  static Readers of(Path input, Path output) {
    try {
      if (!Files.isRegularFile(input) && !Files.isDirectory(input)) {
        return EVERYBODY;
      }
      Path real = input.toRealPath();
      Path place = PathChecks.real(output);
      Readers readers = own(real);
      for (Path above = real.getParent();
          above != null && !place.startsWith(above);
          above = above.getParent()) {
        readers = readers.and(own(above));
      }
      return readers;
    } catch (IOException e) {
      return NOBODY;
    }
  }

  /** Those who may read everything in a directory. */
  static Readers within(Path directory) {
    try (Stream<Path> all = Files.walk(directory.toRealPath())) {
      return all.filter(path -> !Files.isSymbolicLink(path))
          .map(Readers::own)
          .reduce(EVERYBODY, Readers::and);
    } catch (IOException | UncheckedIOException e) {
      return NOBODY;
    }
  }

  /** Those whom the mode of a file lets read it, or that of a directory lets through. */
  static Readers own(Path path) {
    try {
      int mode = (Integer) Files.getAttribute(path, "unix:mode");
      int right = Files.isDirectory(path) ? 01 : 04;
      if ((mode & right << 3) == 0) {
        return NOBODY;
      }
      return (mode & right) != 0
          ? EVERYBODY
          : new Readers(false, OptionalInt.of((Integer) Files.getAttribute(path, "unix:gid")));
    } catch (IOException e) {
      return NOBODY;
    }
  }

  Readers and(Readers other) {
    if (everybody || equals(other)) {
      return other;
    }
    return other.everybody ? this : NOBODY;
  }

  /** The bits of a mode that give nothing to anybody else. */
  int mask() {
    return everybody ? 07777 : group.isPresent() ? 07770 : 07700;
  }

  /** Keeps all others out of a new file or directory. Call it while that is still empty. */
  void admitTo(Path path) throws IOException {
    boolean sharesGroup = group.isEmpty() || Ownership.give(path, "unix:gid", group.getAsInt());
    int mode = Disk.mode(path);
    int allowed = mode & (sharesGroup ? mask() : NOBODY.mask());
    if (allowed != mode) {
      Files.setAttribute(path, "unix:mode", allowed);
    }
  }
}
