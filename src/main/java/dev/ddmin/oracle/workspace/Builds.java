package dev.ddmin.oracle.workspace;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What {@code --setup} made of the candidates that are likeliest to be tested again. */
final class Builds<C> {
  // Of failing candidates and of others: one for each job, and one that was answered just now.
  private static final int KEPT = Runtime.getRuntime().availableProcessors() + 1;
  private static final Duration COARSEST_TICK = Duration.ofSeconds(2);

  /**
   * A copy of a site, taken before any test ran there. Its directory is the top, or lies in that.
   *
   * @param settled a file that is newer may change again, and keep its time
   */
  record Build(Site site, Path top, Path copy, Instant settled) {
    /** Nothing if it cannot be copied, which only costs another build. */
    static Optional<Build> of(Site site, Path top, Path copy) {
      Instant settled = Instant.now().minus(COARSEST_TICK);
      try {
        Files.createDirectory(copy);
        Disk.copy(top, copy.resolve("directory"), path -> false);
        Disk.copy(site.temp(), copy.resolve("temp"), path -> false);
        return Optional.of(new Build(site, top, copy, settled));
      } catch (IOException e) {
        Scratch.remove(copy);
        return Optional.empty();
      }
    }

    /** Only what tests have changed is copied again, since a build may be large. */
    Site restore() throws IOException {
      Disk.removeChanged(copy.resolve("directory"), top, settled);
      Disk.removeChanged(copy.resolve("temp"), site.temp(), settled);
      Disk.copy(copy.resolve("directory"), top, path -> false);
      Disk.copy(copy.resolve("temp"), site.temp(), path -> false);
      return site;
    }
  }

  private record Kept<C>(C candidate, Build build, boolean failing) {}

  // Oldest first.
  private final List<Kept<C>> kept = new ArrayList<>();

  /** The caller has the build, and its paths, to itself until it is kept again. */
  synchronized Optional<Build> take(C candidate) {
    for (int i = kept.size() - 1; i >= 0; i--) {
      if (kept.get(i).candidate.equals(candidate)) {
        return Optional.of(kept.remove(i).build);
      }
    }
    return Optional.empty();
  }

  void keep(C candidate, Build build, boolean failing) {
    add(new Kept<>(candidate, build, failing)).ifPresent(old -> Scratch.remove(old.copy));
  }

  private synchronized Optional<Build> add(Kept<C> newest) {
    kept.add(newest);
    List<Kept<C>> alike = kept.stream().filter(other -> other.failing == newest.failing).toList();
    if (alike.size() <= KEPT) {
      return Optional.empty();
    }
    Build oldest = alike.get(0).build;
    kept.removeIf(other -> other.build.equals(oldest));
    return Optional.of(oldest);
  }
}
