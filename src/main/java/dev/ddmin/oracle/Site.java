package dev.ddmin.oracle;

import java.nio.file.Path;
import java.util.List;

/**
 * Where a candidate is laid out, and how commands are handed it.
 *
 * @param directory their working directory, unless the user chose another
 * @param temp their {@code TMPDIR}
 * @param arguments what {@code {}} and {@code "$@"} stand for
 * @param input the file that is their standard input
 * @param prefersUsersFiles whether {@code ./script} is the user's own, if the directory has one too
 */
public record Site(
    Path directory, Path temp, List<String> arguments, Path input, boolean prefersUsersFiles) {
  public static final Path NO_INPUT = Path.of("/dev/null");
}
