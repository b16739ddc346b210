package dev.ddmin.process.seccomp;

/** Hears of the system calls of a command and all that it starts. Each call waits for it. */
public interface Monitor {
  /** False makes the call fail with EACCES. */
  boolean allows(Access access);

  /** Whether it also hears of calls that only read, which slows the command down. */
  default boolean traces() {
    return false;
  }

  /**
   * The lookup of a path has come this far, and will see what is put there now. The directories on
   * the way are accesses of the kind {@code STAT}.
   */
  default void visits(Access step) {}

  /** A call went ahead unseen, since its process may not be inspected. */
  default void missed() {}
}
