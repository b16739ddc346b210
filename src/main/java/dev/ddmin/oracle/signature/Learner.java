package dev.ddmin.oracle.signature;

import dev.ddmin.input.Candidate;
import dev.ddmin.oracle.Criterion;
import dev.ddmin.process.Execution;
import java.util.List;
import java.util.Optional;

/** A criterion that learns the failure from the first run that it sees fail: the original's. */
public interface Learner extends Criterion {
  /** What a failure was said to be at first, and what the result says. */
  record Messages(String original, String result) {}

  /** What the runs are for. */
  enum Phase {
    /** Those of the ends, and of the result. */
    CHECKS,
    /** They are all of the original, which has failed. */
    REPEATS,
    SEARCH
  }

  /** No run is in progress. At first they are checks. */
  default void enter(Phase next) {}

  /** The failure in one line, once it is known. */
  Optional<String> description();

  /** Whether another run of the original could show that something varies by chance. */
  boolean wantsRepeat();

  /** Why the original does not fail after all, if it turns out so. */
  Optional<String> objection();

  /** What the user should know about the original's run. */
  default Optional<String> warning() {
    return Optional.empty();
  }

  /** Whether this candidate teaches something, and so must be run even if its outcome is known. */
  default boolean learnsFrom(Candidate candidate) {
    return false;
  }

  /** The messages of the original and of a run that failed, if they differ. */
  default Optional<Messages> changedMessages(Candidate result, Execution execution) {
    return Optional.empty();
  }

  /** What the two sides did, if it compares two: the rest of a line, or further lines. */
  default Optional<String> comparison(Execution own, Execution other) {
    return Optional.empty();
  }

  /** The crashes that are not the one sought, in the order they were met. */
  default List<SameFailure.Other> others() {
    return List.of();
  }
}
