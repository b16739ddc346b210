package dev.ddmin.oracle.workspace;

import dev.ddmin.oracle.workspace.Builds.Build;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lays out versions of a project, whose builds are too expensive to start afresh for each run.
 * Either each job has a tree that goes from version to version, or each version is set up in its
 * own. Until {@link #reuse} allows that, and again for the last checks, each run has a clean tree.
 *
 * @param <C> the candidates
 */
public final class WorkTrees<C> implements WorkspaceProvider<C> {
  private static final int KEPT_FOR_LAST_CHECKS = Runtime.getRuntime().availableProcessors() + 1;
  // How far the time of a file may lag behind the clock.
  private static final long LAG_MILLIS = 20;

  /** Gets a candidate's files. It is called from many threads. */
  @FunctionalInterface
  public interface Checkout<C> {
    TreeLayout layout(C candidate) throws IOException;

    /** Equal for candidates that can share what {@code --setup} made. */
    default Object version(C candidate) {
      return candidate;
    }

    /** Whether its run must not see what any other version left. */
    default boolean needsCleanTree(C candidate) {
      return false;
    }

    /** The one test of a suite that its run is of. */
    default Optional<String> testName(C candidate) {
      return Optional.empty();
    }
  }

  /**
   * A tree, and the version that is set up in it, if one is.
   *
   * @param untested that tree as it was before any test
   * @param bytes the room that both take, if it is one of many that are kept
   */
  private record Idle(WorkTree tree, @Nullable Object setUp, Optional<Build> untested, long bytes) {
    void remove() {
      Scratch.remove(tree.root());
      Scratch.remove(Path.of(tree.root() + ".tmp"));
      untested.map(Build::copy).ifPresent(Scratch::remove);
    }
  }

  private final Checkout<C> checkout;
  private final Fixtures fixtures;
  // The latest first.
  private final Deque<Idle> idle = new ArrayDeque<>();
  private final Set<Object> inUse = new HashSet<>();
  private final DiskRoom room = new DiskRoom();
  private final boolean buildsElsewhere;
  private volatile int keptBuilds;
  private volatile boolean reusing;
  private volatile Optional<Path> found = Optional.empty();

  /**
   * Makes no directory yet.
   *
   * @param keptBuilds how many versions keep a tree of their own; 0 for a tree for each job
   * @param buildsElsewhere whether commands run in one other directory, where each build replaces
   *     the last, so that none can be kept
   */
  public WorkTrees(
      Checkout<C> checkout, Fixtures fixtures, int keptBuilds, boolean buildsElsewhere) {
    this.checkout = checkout;
    this.fixtures = fixtures;
    this.keptBuilds = buildsElsewhere ? 0 : keptBuilds;
    this.buildsElsewhere = buildsElsewhere;
  }

  /** Says whether the next runs may see what earlier ones left. No run is in progress. */
  public void reuse(boolean allowed) {
    reusing = allowed;
  }

  @Override
  public Workspace lend(C candidate, Scratch scratch) throws IOException, InterruptedException {
    Object wanted = checkout.version(candidate);
    Optional<Idle> kept = take(wanted, checkout.needsCleanTree(candidate));
    crowdedOut().forEach(Idle::remove);
    Idle taken =
        kept.orElseGet(() -> new Idle(new WorkTree(scratch.next()), null, Optional.empty(), 0));
    Lease lease = new Lease(candidate, taken, scratch);
    try {
      lease.begin();
      return lease;
    } catch (IOException | RuntimeException e) {
      lease.close();
      throw e;
    }
  }

  /** Trees lie at no depth. With files it is this very provider, which callers go on steering. */
  @Override
  public synchronized Optional<WorkspaceProvider<C>> nested(Path depth, Optional<Path> files) {
    if (files.isEmpty()) {
      return Optional.of(new WorkTrees<>(checkout, fixtures, 0, buildsElsewhere));
    }
    idle.forEach(Idle::remove);
    idle.clear();
    found = files;
    return Optional.of(this);
  }

  @Override
  public boolean sharesBuilds() {
    return true;
  }

  @Override
  public Set<String> withheldVariables() {
    return GitVariables.LOCAL;
  }

  @Override
  public synchronized void beginLastChecks() {
    idle.forEach(Idle::remove);
    idle.clear();
    keptBuilds = Math.max(keptBuilds, KEPT_FOR_LAST_CHECKS);
    reusing = false;
  }

  private synchronized Optional<Idle> take(Object wanted, boolean clean)
      throws InterruptedException {
    // To wait for a version's tree is to spare a second build of it.
    while (!inUse.add(wanted) && keptBuilds > 0) {
      wait();
    }
    if (buildsElsewhere && (clean || !reusing)) {
      // The build that is about to run replaces theirs.
      idle.forEach(Idle::remove);
      idle.clear();
    }
    if (clean && keptBuilds == 0) {
      return Optional.empty();
    }
    Optional<Idle> found =
        idle.stream()
            .filter(old -> wanted.equals(old.setUp) && (reusing || old.untested.isPresent()))
            .findFirst()
            .or(() -> Optional.ofNullable(reusing && keptBuilds == 0 ? idle.peekFirst() : null));
    found.ifPresent(idle::remove);
    return found;
  }

  /** Takes out the oldest of the versions' trees, for as long as the disk is short of room. */
  private synchronized List<Idle> crowdedOut() {
    if (keptBuilds == 0 || idle.isEmpty()) {
      return List.of();
    }
    long free = idle.getFirst().tree.root().toFile().getUsableSpace();
    int staying = room.treesToKeep(idle.stream().map(Idle::bytes).toList(), free, inUse.size());
    List<Idle> leaving = new ArrayList<>();
    while (idle.size() > staying) {
      leaving.add(idle.removeLast());
    }
    return leaving;
  }

  /** Returns the tree that is no longer worth its room, if there is one. */
  private synchronized Optional<Idle> giveBack(Object returned, Idle tree, boolean usable) {
    inUse.remove(returned);
    notifyAll();
    if (!usable || (keptBuilds > 0 && tree.setUp == null)) {
      return Optional.of(tree);
    }
    idle.addFirst(tree);
    boolean isCrowded = keptBuilds > 0 ? idle.size() > keptBuilds : !reusing && idle.size() > 1;
    return isCrowded ? Optional.of(idle.removeLast()) : Optional.empty();
  }

  private final class Lease implements Workspace {
    private final C candidate;
    private final WorkTree tree;
    private final Site site;
    private final Scratch scratch;
    private boolean setUp;
    private Optional<Build> untested;
    // Since when a command has been at work that is not known to have ended by itself.
    private @Nullable Instant unfinished;

    Lease(C candidate, Idle taken, Scratch scratch) {
      this.candidate = candidate;
      this.scratch = scratch;
      tree = taken.tree;
      setUp = checkout.version(candidate).equals(taken.setUp);
      untested = taken.untested;
      Path root = tree.root();
      site =
          new Site(
              root,
              Path.of(root + ".tmp"),
              List.of(root.toString()),
              Site.NO_INPUT,
              false,
              word -> fixtures.locate(word, root),
              fixtures.start(),
              fixtures.variables(root));
    }

    void begin() throws IOException {
      if (!setUp) {
        untested.map(Build::copy).ifPresent(Scratch::remove);
        untested = Optional.empty();
      } else if (!reusing) {
        untested.orElseThrow().restore();
      }
      reset();
    }

    @Override
    public Site site() {
      return site;
    }

    @Override
    public Site testSite() {
      return checkout.testName(candidate).map(site::handing).orElse(site);
    }

    @Override
    public void reset() throws IOException {
      if (!setUp) {
        Scratch.remove(site.temp());
        TreeLayout layout = checkout.layout(candidate);
        if (found.isPresent()) {
          Disk.removeCopies(found.get(), tree.root());
        }
        tree.write(fixtures.withStart(layout.files()), layout.finisher());
        fixtures.addTo(tree.root());
        if (found.isPresent()) {
          Disk.copy(found.get(), tree.root(), path -> false);
        }
        unfinished = Instant.now().minusMillis(LAG_MILLIS);
      }
      Files.createDirectories(site.temp());
    }

    @Override
    public boolean isSetUp() {
      return setUp;
    }

    @Override
    public void markSetUp() {
      setUp = true;
      unfinished = null;
      if (!reusing && !buildsElsewhere) {
        untested = Build.of(site, site.directory(), scratch.next());
      }
      if (keptBuilds > 0) {
        tree.freeze();
      }
    }

    @Override
    public void markFinished() {
      unfinished = null;
    }

    @Override
    public void close() {
      // Trees that were made for one run would pile up.
      boolean usable = keptBuilds > 0 || !checkout.needsCleanTree(candidate);
      try {
        if (unfinished != null) {
          tree.rollBack(unfinished);
        }
      } catch (IOException | UncheckedIOException e) {
        usable = false;
      }
      Object held = checkout.version(candidate);
      List<Path> parts = new ArrayList<>(List.of(site.directory(), site.temp()));
      untested.map(Build::copy).ifPresent(parts::add);
      long bytes = keptBuilds > 0 ? room.measure(parts) : 0;
      giveBack(held, new Idle(tree, setUp ? held : null, untested, bytes), usable)
          .ifPresent(Idle::remove);
      crowdedOut().forEach(Idle::remove);
    }
  }
}
