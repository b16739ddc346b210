package dev.ddmin.oracle.nearby;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.ddmin.oracle.Tracer;
import dev.ddmin.process.seccomp.Access;
import dev.ddmin.process.seccomp.Access.Kind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** Notes whether a run that has only the candidate looks for something that the user has. */
final class Misses extends Tracer {
  private final Surroundings surroundings;
  private final Set<Path> made = new HashSet<>();
  private final Set<Path> listed = new HashSet<>();
  private boolean missed;

  Misses(Surroundings surroundings) {
    this.surroundings = surroundings;
  }

  synchronized boolean any() {
    return missed;
  }

  synchronized boolean wasMade(Path place) {
    return made.contains(place);
  }

  @Override
  protected void visit(Access step, Path directory) {
    Path path = step.path();
    if (!path.startsWith(directory)) {
      missed =
          missed
              || (directory.startsWith(path.resolveSibling(""))
                  && Provision.needsOld(step.kind())
                  && !Files.exists(path, NOFOLLOW_LINKS)
                  && surroundings.hasAbove(path.getName(path.getNameCount() - 1)));
      return;
    }
    Path place = directory.relativize(path);
    if (step.kind() == Kind.LIST) {
      missed =
          missed
              || (listed.add(place)
                  && surroundings.list(place).stream()
                      .anyMatch(entry -> !Files.exists(directory.resolve(entry), NOFOLLOW_LINKS)));
    } else if (!made.contains(place) && !Files.exists(path, NOFOLLOW_LINKS)) {
      missed =
          missed
              || (Provision.needsOld(step.kind())
                  && surroundings.find(place, step.relative()).isPresent());
      if (step.kind().writes()) {
        made.add(place);
      }
    }
  }
}
