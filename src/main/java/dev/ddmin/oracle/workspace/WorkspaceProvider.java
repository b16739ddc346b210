package dev.ddmin.oracle.workspace;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Puts candidates where commands can find them. It is called from many threads.
 *
 * @param <C> the candidates
 */
public interface WorkspaceProvider<C> {
  /** A site that holds one candidate, and belongs to one run until it is closed. */
  interface Workspace extends AutoCloseable {
    Site site();

    /** The site as the test is handed it, after the steps that prepare it. */
    default Site testSite() {
      return site();
    }

    /** The directories that hold all that its run may change, if that is not all of scratch. */
    default Optional<List<Path>> roots() {
      return Optional.empty();
    }

    /** Undoes what a command did there, so that the next finds the candidate at the same paths. */
    void reset() throws IOException, InterruptedException;

    /** Whether the site holds what {@code --setup} made of this very candidate. */
    boolean isSetUp();

    /** Takes note that {@code --setup} has just succeeded there. */
    void markSetUp() throws IOException;

    /** Takes note that the candidate fails, and so is likely to be tested again. */
    default void markFailing() {}

    /** Takes note that the run ended by itself, and so left nothing half written. */
    default void markFinished() {}

    /** Gives the site back, in any state: its run may have been killed. */
    @Override
    void close();
  }

  /**
   * Lays a candidate out.
   *
   * @param scratch has room for directories, and is removed when the search is over
   */
  Workspace lend(C candidate, Scratch scratch) throws IOException, InterruptedException;

  /** Whether runs build on what others left, so that a quick one says nothing of the next. */
  default boolean sharesBuilds() {
    return false;
  }

  /**
   * This provider, for sites that are sent to where the helpers are already. It may leave them in.
   */
  default WorkspaceProvider<C> withoutHelpers() {
    return this;
  }

  /**
   * A provider like this one that has built nothing yet, if its sites can take files from beside
   * the user. Each lies so deep in a directory of its own, which leaves room for {@code ../name}.
   *
   * @param files a directory to copy into that outer one, if any
   */
  default Optional<WorkspaceProvider<C>> nested(Path depth, Optional<Path> files) {
    return Optional.empty();
  }

  /** The variables of the user's that would lead a command out of its site. */
  default Set<String> withheldVariables() {
    return Set.of();
  }

  /** From now on, no site may hold what another candidate left. No run is in progress. */
  default void beginLastChecks() {}
}
