package dev.ddmin.core.culprit;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static dev.ddmin.core.Outcome.UNRESOLVED;

import dev.ddmin.core.Outcome;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/** The runs of a bisection so far, in order. */
record Evidence(List<Run> runs) {
  /** How some runs came out. */
  record Tally(int fails, int passes, int unresolved) {
    static final Tally NONE = new Tally(0, 0, 0);

    static Tally of(Outcome outcome) {
      return new Tally(
          outcome == FAIL ? 1 : 0, outcome == PASS ? 1 : 0, outcome == UNRESOLVED ? 1 : 0);
    }

    Tally plus(Tally other) {
      return new Tally(fails + other.fails, passes + other.passes, unresolved + other.unresolved);
    }

    int resolved() {
      return fails + passes;
    }

    double failRate() {
      return (double) fails / Math.max(1, resolved());
    }
  }

  Evidence plus(List<Run> more) {
    List<Run> all = new ArrayList<>(runs);
    all.addAll(more);
    return new Evidence(all);
  }

  Tally tally(IntPredicate commits) {
    Tally tally = Tally.NONE;
    for (Run run : runs) {
      if (commits.test(run.commit())) {
        tally = tally.plus(Tally.of(run.outcome()));
      }
    }
    return tally;
  }

  Tally total() {
    return tally(commit -> true);
  }

  SortedMap<Integer, Tally> byCommit() {
    SortedMap<Integer, Tally> tallies = new TreeMap<>();
    runs.forEach(run -> tallies.merge(run.commit(), Tally.of(run.outcome()), Tally::plus));
    return tallies;
  }

  /** The commits not worth another run. The ends, and any that once gave an answer, get retries. */
  BitSet untestable(History history) {
    BitSet untestable = new BitSet();
    byCommit()
        .forEach(
            (commit, tally) -> {
              int credit = commit == History.GOOD || commit == history.bad() ? 1 : 0;
              untestable.set(commit, tally.unresolved > 3 * (tally.resolved() + credit));
            });
    return untestable;
  }

  /** Whether some commit both failed and passed. */
  boolean isMixed() {
    return byCommit().values().stream().anyMatch(tally -> tally.fails > 0 && tally.passes > 0);
  }

  /** The runs before the last ones, which all failed or all passed. */
  Evidence beforeStreak() {
    int start = runs.size();
    Tally streak = Tally.NONE;
    for (; start > 0; start--) {
      streak = streak.plus(Tally.of(runs.get(start - 1).outcome()));
      if (streak.fails > 0 && streak.passes > 0) {
        break;
      }
    }
    return new Evidence(runs.subList(0, start));
  }
}
