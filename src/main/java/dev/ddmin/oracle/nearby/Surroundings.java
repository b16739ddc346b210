package dev.ddmin.oracle.nearby;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.commons.io.FilenameUtils;

/**
 * What the user's command would see around it. A <i>place</i> is a path from a run's directory.
 *
 * @param origins the real directories that a run's stands for, the likeliest first
 * @param input for a path of the user's that leads into the input, the place of that in a run
 * @param isTree whether the input is all that a listing of a run's directory should show
 * @param betweenVersions whether runs build versions of a project, in trees with nothing above them
 */
public record Surroundings(
    List<Path> origins,
    Function<Path, Optional<String>> input,
    String inputName,
    boolean isTree,
    boolean betweenVersions) {
  static final Path TOP = Path.of("");
  private static final int LISTED = 5000;
  private static final Pattern HIDDEN =
      Pattern.compile(
          "\\.(git|hg|svn|bzr|jj|pijul|ddmin-.*)|_darcs|__pycache__|\\.pytest_cache|ddmin-scratch-.*");
  private static final Pattern RESULT_TAG =
      Pattern.compile("(\\.[^.]*)?\\.(min|orig|pass|fail)\\b.*");

  /** The names under which a run's directory lies, so that each {@code ..} has its own. */
  Path depth() {
    Path deepest = Collections.max(origins, Comparator.comparingInt(Path::getNameCount));
    return betweenVersions ? TOP : Path.of("/").relativize(deepest);
  }

  /** The place of a file's directory, if that is not the user's. */
  Optional<Path> wayToInput() {
    return isTree || origins.size() == 1
        ? Optional.empty()
        : Optional.of(origins.get(0).relativize(origins.get(1)));
  }

  /** What belongs at a place, if the user has something there. */
  Optional<NearbyFile> find(Path place) {
    for (Path origin : origins) {
      Path source = origin.resolve(place).normalize();
      if (StreamSupport.stream(place.spliterator(), false).allMatch(Surroundings::isShown)
          && Files.exists(source)) {
        try {
          return standIn(place, source);
        } catch (IOException unreadable) {
          return Optional.empty();
        }
      }
    }
    return Optional.empty();
  }

  /** Whether some directory above the user has an entry of this name. */
  boolean hasAbove(Path name) {
    return !betweenVersions
        && isShown(name)
        && origins.stream()
            .flatMap(
                origin -> Stream.iterate(origin.getParent(), Objects::nonNull, Path::getParent))
            .anyMatch(above -> Files.exists(above.resolve(name)));
  }

  /** The places in a directory; of very many beside the user, those with names like the input's. */
  List<Path> list(Path directory) {
    if (isTree && directory.equals(TOP)) {
      return List.of();
    }
    String extension = FilenameUtils.getExtension(inputName);
    return origins.stream()
        .map(origin -> origin.resolve(directory).normalize())
        .filter(source -> input.apply(source).isEmpty())
        .flatMap(source -> Stream.ofNullable(source.toFile().list()).flatMap(Stream::of))
        .filter(name -> !HIDDEN.matcher(name).matches() && !isResult(name))
        .distinct()
        .sorted(
            Comparator.comparing((String name) -> !name.endsWith("." + extension))
                .thenComparing(name -> name.contains("."))
                .thenComparing(Comparator.naturalOrder()))
        .limit(directory.equals(TOP) ? LISTED : Long.MAX_VALUE)
        .map(directory::resolve)
        .toList();
  }

  /** Whether a file of this name may be what ddmin made of the input. */
  public boolean isResult(String name) {
    String stem = FilenameUtils.removeExtension(inputName);
    return name.startsWith(".ddmin-")
        || (name.startsWith(stem) && RESULT_TAG.matcher(name.substring(stem.length())).matches());
  }

  private Optional<NearbyFile> standIn(Path place, Path source) throws IOException {
    Path directory = place.resolveSibling("");
    Optional<Path> inInput = input.apply(source.toRealPath()).map(Path::of);
    if (inInput.isPresent()) {
      // A way back into the input leads to the candidate, which may well lack that part.
      Path here = Path.of("/").resolve(depth());
      Path way = here.resolve(directory).normalize().relativize(here.resolve(inInput.get()));
      return Optional.of(new NearbyFile(NearbyFile.Kind.LINK, way.equals(TOP) ? Path.of(".") : way))
          .filter(link -> !inInput.get().equals(place));
    }
    if (Files.isSymbolicLink(source)) {
      Path target = Files.readSymbolicLink(source);
      // Programs find their own files from where such a link leads, as in node_modules/.bin.
      if (!target.isAbsolute() && !directory.resolve(target).normalize().startsWith("..")) {
        return Optional.of(new NearbyFile(NearbyFile.Kind.LINK, target));
      }
    }
    return Optional.of(NearbyFile.of(source));
  }

  /** Repositories and what tools keep for themselves are not. */
  public static boolean isShown(Path path) {
    return !HIDDEN.matcher(String.valueOf(path.getFileName())).matches();
  }
}
