package dev.ddmin.oracle.workspace;

import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.ddmin.input.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.Set;

/**
 * What a fresh directory gets for each kind of candidate.
 *
 * @param <C> the candidates
 */
@FunctionalInterface
public interface Contents<C> {
  /** Writes the candidate into the empty directory. */
  Site write(C candidate, Path directory, Path temp) throws IOException;

  /** Whether this file is a part of the input, which no helper may bring back. */
  default boolean supplies(Path file) {
    return false;
  }

  /** The variables of the user's that would lead a command out of its directory. */
  default Set<String> withheldVariables() {
    return Set.of();
  }

  /** One file, which is also the argument and standard input. */
  static Contents<Bytes> file(String name, Set<PosixFilePermission> mode) {
    return (candidate, directory, temp) -> {
      Path file = directory.resolve(name);
      try (OutputStream out = Files.newOutputStream(file, CREATE_NEW)) {
        candidate.writeTo(out);
      }
      Files.setPosixFilePermissions(file, mode);
      return new Site(directory, temp, List.of(file.toString()), file, false);
    };
  }
}
