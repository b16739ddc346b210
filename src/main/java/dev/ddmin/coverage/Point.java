package dev.ddmin.coverage;

import java.nio.file.Path;

/**
 * Something in a program that a run can pass through.
 *
 * @param file its real path
 * @param branch 0 for the line as a whole, or else a number for one way through it or out of it
 */
public record Point(Path file, int line, int branch) {
  static final int LARGEST_BRANCH = (1 << 24) - 1;

  /** A branch from this number on is a jump, to the line that is so far above the number. */
  public static final int JUMP = 1 << 23;

  public boolean isLine() {
    return branch == 0;
  }
}
