package dev.ddmin.oracle.nearby;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.toSet;

import dev.ddmin.oracle.Tracer;
import dev.ddmin.process.seccomp.Access;
import dev.ddmin.process.seccomp.Access.Kind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Notes whether a run that has only the candidate looks for something that the user has. */
final class Misses extends Tracer {
  private final Surroundings surroundings;
  private final Set<Path> made = new HashSet<>();
  private final List<Path> originals = new ArrayList<>();
  private final Set<Path> listed = new HashSet<>();
  private final Set<Path> products = new HashSet<>();
  private final Set<Path> missing = new HashSet<>();

  Misses(Surroundings surroundings) {
    this.surroundings = surroundings;
  }

  /** Where it looked in vain. The top stands for any place above, and a directory for a listing. */
  synchronized Set<Path> places() {
    return missing.stream().filter(place -> !isProduct(place)).collect(toSet());
  }

  /** Whether the run built this, where an old build of the user's would be of another version. */
  synchronized boolean isProduct(Path place) {
    return surroundings.betweenVersions()
        && Stream.iterate(place, Objects::nonNull, Path::getParent).anyMatch(products::contains);
  }

  /** What it read of the user's own directory input, as by an absolute path in a setting. */
  synchronized List<Path> originals() {
    return List.copyOf(originals);
  }

  synchronized boolean wasMade(Path place) {
    return made.contains(place);
  }

  @Override
  protected void visit(Access step, Path directory) {
    Path path = step.path();
    if (!path.startsWith(directory)) {
      if (step.kind() == Kind.READ
          && surroundings.isTree()
          && !surroundings.betweenVersions()
          && surroundings.input().apply(path).isPresent()
          && Files.isRegularFile(path)) {
        originals.add(path);
      }
      if (directory.startsWith(path.resolveSibling(""))
          && Provision.needsOld(step.kind())
          && !Files.exists(path, NOFOLLOW_LINKS)
          && surroundings.hasAbove(path.getName(path.getNameCount() - 1))) {
        missing.add(Surroundings.TOP);
      }
      return;
    }
    Path place = directory.relativize(path);
    if (step.kind() == Kind.LIST) {
      if (listed.add(place)
          && surroundings.list(place).stream()
              .anyMatch(entry -> !Files.exists(directory.resolve(entry), NOFOLLOW_LINKS))) {
        missing.add(place);
      }
    } else if (!made.contains(place) && !Files.exists(path, NOFOLLOW_LINKS)) {
      if (!Provision.needsOld(step.kind())) {
        products.add(place);
      } else if (!missing.contains(place) && surroundings.find(place).isPresent()) {
        missing.add(place);
      }
      if (step.kind().writes()) {
        made.add(place);
      }
    }
  }
}
