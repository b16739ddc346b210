package dev.ddmin.oracle.workspace;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Where a candidate is laid out, and how commands are handed it.
 *
 * @param directory holds the candidate
 * @param temp their {@code TMPDIR}
 * @param arguments what {@code {}} and {@code "$@"} stand for
 * @param input the file that is their standard input
 * @param prefersUsersFiles whether {@code ./script} is the user's own, if the directory has one too
 * @param places for a path of the user's that leads into the input, its place in the directory
 * @param start where in the directory they start, unless the user chose another
 * @param variables the search paths of the user's that they get otherwise
 */
public record Site(
    Path directory,
    Path temp,
    List<String> arguments,
    Path input,
    boolean prefersUsersFiles,
    Function<String, Optional<String>> places,
    Path start,
    Map<String, String> variables) {
  public static final Path NO_INPUT = Path.of("/dev/null");

  /** A site where commands start at the top. */
  public Site(
      Path directory,
      Path temp,
      List<String> arguments,
      Path input,
      boolean prefersUsersFiles,
      Function<String, Optional<String>> places) {
    this(directory, temp, arguments, input, prefersUsersFiles, places, Path.of(""), Map.of());
  }

  /** A site where the user's paths stay as they are. */
  public Site(
      Path directory, Path temp, List<String> arguments, Path input, boolean prefersUsersFiles) {
    this(directory, temp, arguments, input, prefersUsersFiles, word -> Optional.empty());
  }

  /** The run's own copy of what a path of the user's leads to. */
  public Optional<String> copyOf(String path) {
    return places.apply(path).map(place -> directory.resolve(place).toString());
  }

  /** The same site, with this for the argument of commands. */
  Site handing(String argument) {
    return new Site(
        directory, temp, List.of(argument), input, prefersUsersFiles, places, start, variables);
  }

  public Path workingDirectory() {
    return directory.resolve(start);
  }
}
