package dev.ddmin.cli.bisect;

import dev.ddmin.git.Repository.Span;
import dev.ddmin.git.Revision;
import dev.ddmin.git.Snapshots;
import dev.ddmin.input.FileTree;
import dev.ddmin.oracle.layout.WorkTrees;
import java.io.IOException;

/**
 * The kinds of run in a bisection. Each has serials of its own, so that no run answers for one of
 * another kind, and a journal tells them apart.
 */
@SuppressWarnings("EnumOrdinal")
enum Series {
  /** The search, in trees that are used again. */
  USED(false),
  /** The search, once it needs a clean tree for each run. */
  CLEAN(true),
  // These two find out whether it does.
  USED_TRIAL(false),
  CLEAN_TRIAL(true),
  /** Runs that explain what is wrong with an end. */
  CHECK(true);

  private final boolean clean;

  Series(boolean clean) {
    this.clean = clean;
  }

  /** The run with this number in the series. One that verifies shares no other commit's tree. */
  Revision revision(Span span, int commit, int number, boolean verifies) {
    int serial = number * values().length + ordinal();
    return new Revision(span.commits().get(commit), commit, serial, clean || verifies);
  }

  /** Gives the runs of a clean series a tree each, and so a {@code --setup} each. */
  static WorkTrees.Checkout<Revision> checkout(Snapshots snapshots) {
    return new WorkTrees.Checkout<>() {
      @Override
      public FileTree files(Revision revision) throws IOException {
        return snapshots.files(revision);
      }

      @Override
      public Object version(Revision revision) {
        int serial = revision.serial();
        boolean alone = serial >= 0 && values()[serial % values().length].clean;
        return alone ? revision : snapshots.version(revision);
      }

      @Override
      public boolean needsCleanTree(Revision revision) {
        return snapshots.needsCleanTree(revision);
      }
    };
  }
}
