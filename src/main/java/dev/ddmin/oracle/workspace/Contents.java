package dev.ddmin.oracle.workspace;

import dev.ddmin.input.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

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

  /** These contents for a directory that stands for the user's, with as many above it. */
  default Contents<C> amongUsersFiles() {
    return this;
  }

  /** The same for candidates that are written as another kind, as an archive's files are. */
  default <D> Contents<D> taking(Function<D, C> written) {
    Contents<C> plain = this;
    return new Contents<>() {
      @Override
      public Site write(D candidate, Path directory, Path temp) throws IOException {
        return plain.write(written.apply(candidate), directory, temp);
      }

      @Override
      public Contents<D> amongUsersFiles() {
        return plain.amongUsersFiles().taking(written);
      }
    };
  }

  /**
   * One file, which is also the argument and standard input.
   *
   * @param home the way from the user's directory to that of the input
   */
  static Contents<Bytes> file(String name, Set<PosixFilePermission> mode, Path home) {
    return new Contents<>() {
      @Override
      public Site write(Bytes candidate, Path directory, Path temp) throws IOException {
        return site(directory, temp, create(candidate, directory));
      }

      /** What a program finds from the input's path is then what it would find by hand. */
      @Override
      public Contents<Bytes> amongUsersFiles() {
        return home.toString().isEmpty()
            ? this
            : (candidate, directory, temp) -> {
              Path there = Files.createDirectories(directory.resolve(home).normalize());
              if (!there.equals(directory)) {
                create(candidate, directory);
              }
              return site(directory, temp, create(candidate, there));
            };
      }

      private Path create(Bytes candidate, Path directory) throws IOException {
        Path file = directory.resolve(name);
        Disk.createFile(file, candidate);
        return Files.setPosixFilePermissions(file, mode);
      }

      private Site site(Path directory, Path temp, Path file) {
        return new Site(directory, temp, List.of(file.toString()), file, false);
      }
    };
  }
}
