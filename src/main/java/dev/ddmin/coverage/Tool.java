package dev.ddmin.coverage;

import dev.ddmin.process.Execution;
import java.io.IOException;
import java.util.Set;

/** One kind of coverage. It is called from many threads. */
interface Tool {
  /** What the user knows it as. */
  String name();

  /** The extensions of the sources that it may cover. */
  Set<String> extensions();

  /** How to get its coverage, for a user who has got none. */
  String advice();

  /** Whether it counts nothing but lines with code, so that any other shows a stale build. */
  default boolean countsOnlyCode() {
    return false;
  }

  /** Writes what it needs into the run's directory, and sets the variables of the test. */
  void prepare(Recording run) throws IOException, InterruptedException;

  /** Adds what the test has left there. */
  void read(Recording run, Execution test, Coverage.Builder coverage)
      throws IOException, InterruptedException;
}
