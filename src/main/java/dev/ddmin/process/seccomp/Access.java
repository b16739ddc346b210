package dev.ddmin.process.seccomp;

import java.nio.file.Path;

/**
 * What a process is about to do with a path.
 *
 * @param path absolute, and without links but perhaps its last name
 * @param relative whether the process gave it from some directory, and not from the root
 */
public record Access(Kind kind, Path path, boolean relative, long pid) {
  /** From the most harmless on. */
  public enum Kind {
    STAT,
    READ,
    EXECUTE,
    LIST,
    /** Fails if something is there. */
    CREATE,
    /** Renames something else to it, and fails if something is there. */
    RENAME,
    APPEND,
    /** Opens a file to write anywhere in it. */
    UPDATE,
    TRUNCATE,
    /** Renames something else to it. */
    REPLACE,
    REMOVE;

    public boolean writes() {
      return compareTo(CREATE) >= 0;
    }

    boolean followsLink() {
      return this != CREATE && this != RENAME && this != REPLACE && this != REMOVE;
    }
  }
}
