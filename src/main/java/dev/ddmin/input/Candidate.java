package dev.ddmin.input;

import java.util.stream.Stream;

/** Something that an oracle tests: bytes, a file tree, arguments, a revision. It never changes. */
public interface Candidate {
  /**
   * All that it consists of. Candidates with the same parts are taken for the same one, and a name
   * that occurs in a part is no part of a failure's signature.
   */
  Stream<Bytes> parts();

  /** How many of its units it has. */
  long size();

  /** What its size counts, in the singular. */
  default String unit() {
    return "byte";
  }
}
