package dev.ddmin.session;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.culprit.Finding;
import dev.ddmin.git.Repository.Span;
import dev.ddmin.input.Candidate;
import java.util.Optional;

/** What a command has established on its way, and so is known even if it ends without a result. */
public sealed interface Milestone {
  /** A reduction starts from this. */
  record InputRead(Candidate original) implements Milestone {}

  /** The hashes that the names of two revisions stand for. */
  record RevisionsResolved(String good, String bad) implements Milestone {}

  /** The original has failed. There is a signature if the failure is learned. */
  record Reproduced(Optional<String> signature) implements Milestone {}

  /** The result's message is not the original's, word for word. */
  record MessageChanged(String original, String result) implements Milestone {}

  /** The outcome that the given arguments bring about. */
  record EffectKnown(Outcome effect) implements Milestone {}

  /** The good end is no ancestor of the bad one, so a bisection starts here. */
  record Parted(String mergeBase) implements Milestone {}

  /** What a bisection's metric reads at its ends. */
  record Measured(double good, double bad) implements Milestone {}

  /** A bisection has ended, with a culprit or without. */
  record Bisected(Span span, Finding finding) implements Milestone {}
}
