package dev.ddmin.core.culprit;

import java.util.List;

/**
 * How a {@link Bisection} ended.
 *
 * @param blamed the culprit, or the commits of the range in order; empty for every other kind
 * @param confidence the probability that the culprit is among the blamed, or, if none is blamed,
 *     that there is no culprit. It errs low if the test has lied. It assumes that the test behaves
 *     alike throughout, so it says nothing of {@link Kind#ENVIRONMENT}.
 * @param runnersUp up to five of the other commits, the likeliest first
 * @param goodFailRate the share of the resolved runs of good commits that failed; if none is
 *     blamed, of all commits; if the ends are reversed, of the good end
 * @param badFailRate the same for bad commits
 * @param goodRuns how many runs the first of these rates is from
 * @param badRuns the same for the second
 */
public record Finding(
    Kind kind,
    List<Integer> blamed,
    double confidence,
    List<Suspect> runnersUp,
    double goodFailRate,
    double badFailRate,
    int goodRuns,
    int badRuns) {

  /** What ended the search. */
  public enum Kind {
    /** One commit is to blame, and that was verified. */
    CULPRIT,
    /** The culprit is one of several commits, and those that would tell are unresolved. */
    RANGE,
    /** The test fails now and then, whatever the commit. */
    FLAKE,
    /** No run failed, not even at the bad end. */
    NEVER_FAILS,
    /** No run passed, not even at the good end. */
    ALWAYS_FAILS,
    /** The good end fails and the bad end passes. */
    REVERSED,
    /** From some run on, all failed or all passed: the failure depends on time or environment. */
    ENVIRONMENT,
    /** The good end is unresolved, time after time. */
    GOOD_UNRESOLVED,
    /** The bad end is unresolved, time after time. */
    BAD_UNRESOLVED,
    /** Thousands of runs did not reach the confidence. */
    INCONCLUSIVE
  }

  /** A commit, and the probability that it is the culprit. */
  public record Suspect(int commit, double probability) {}

  /** Whether no run contradicts the blame. */
  public boolean isSteady() {
    return goodFailRate == 0 && badFailRate == 1;
  }

  /** What it says of a test whose passes and failures were swapped for the search. */
  public Finding inverted() {
    Kind opposite =
        switch (kind) {
          case NEVER_FAILS -> Kind.ALWAYS_FAILS;
          case ALWAYS_FAILS -> Kind.NEVER_FAILS;
          case GOOD_UNRESOLVED -> Kind.BAD_UNRESOLVED;
          case BAD_UNRESOLVED -> Kind.GOOD_UNRESOLVED;
          default -> kind;
        };
    return new Finding(
        opposite,
        blamed,
        confidence,
        runnersUp,
        1 - goodFailRate,
        1 - badFailRate,
        goodRuns,
        badRuns);
  }

  /** The same, once it is known that the blame cannot be verified. */
  public Finding withdrawn() {
    return new Finding(
        Kind.INCONCLUSIVE, List.of(), 0, List.of(), goodFailRate, badFailRate, goodRuns, badRuns);
  }

  /** Copies the lists. */
  public Finding {
    blamed = List.copyOf(blamed);
    runnersUp = List.copyOf(runnersUp);
  }
}
