package dev.ddmin.oracle;

import dev.ddmin.oracle.workspace.Site;
import dev.ddmin.process.seccomp.Access;
import dev.ddmin.process.seccomp.Monitor;
import java.nio.file.Path;

/** Follows the paths that one run looks up, and leaves it to another monitor what is allowed. */
public abstract class Tracer {
  private boolean ended;

  /** A lookup in a run that has this directory has come this far. */
  protected abstract void visit(Access step, Path directory);

  final synchronized Monitor begin(Site site, Monitor confinement) {
    ended = false;
    return new Monitor() {
      @Override
      public boolean allows(Access access) {
        return confinement.allows(access);
      }

      @Override
      public boolean traces() {
        return true;
      }

      @Override
      public void visits(Access step) {
        synchronized (Tracer.this) {
          if (!ended) {
            visit(step, site.directory());
          }
        }
      }

      @Override
      public void missed() {
        confinement.missed();
      }
    };
  }

  /** A daemon may go on looking. */
  final synchronized void end() {
    ended = true;
  }
}
