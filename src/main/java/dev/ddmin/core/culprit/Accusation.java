package dev.ddmin.core.culprit;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The case against a commit.
 *
 * @param commits that commit, and those that only untestable ones could tell from it
 * @param checks the runs that verify it, in order: its parents pass, it fails, the good end passes.
 *     With the failure between two passes, no lasting change of the environment can fake them.
 */
record Accusation(List<Integer> commits, List<Run> checks) {
  static Accusation of(History history, BitSet untestable, int culprit) {
    List<Integer> witnesses = witnesses(history, untestable, culprit);
    BitSet cleared = cleared(history, untestable, culprit);
    List<Integer> commits =
        IntStream.rangeClosed(1, witnesses.get(0))
            .filter(c -> !cleared.get(c))
            .filter(c -> witnesses.stream().allMatch(witness -> history.contains(witness, c)))
            .boxed()
            .toList();
    List<Run> checks = new ArrayList<>();
    commits.stream()
        .flatMap(commit -> history.parents(commit).stream())
        .filter(parent -> !untestable.get(parent) && !history.contains(parent, culprit))
        .distinct()
        .forEach(parent -> checks.add(new Run(parent, PASS)));
    if (checks.isEmpty()) {
      checks.add(new Run(History.GOOD, PASS));
    }
    checks.add(new Run(witnesses.get(0), FAIL));
    checks.add(new Run(History.GOOD, PASS));
    return new Accusation(commits, List.copyOf(checks));
  }

  /** The first testable commits that contain the culprit. */
  private static List<Integer> witnesses(History history, BitSet untestable, int culprit) {
    if (!untestable.get(culprit)) {
      return List.of(culprit);
    }
    List<Integer> witnesses = new ArrayList<>();
    for (int c = culprit; c < history.size(); c = untestable.nextClearBit(c + 1)) {
      int commit = c;
      if (!untestable.get(commit)
          && history.contains(commit, culprit)
          && witnesses.stream().noneMatch(witness -> history.contains(commit, witness))) {
        witnesses.add(commit);
      }
    }
    return witnesses;
  }

  /** What can be tested without the culprit. */
  private static BitSet cleared(History history, BitSet untestable, int culprit) {
    BitSet cleared = new BitSet();
    for (int commit = history.bad(); commit > History.GOOD; commit--) {
      if (!untestable.get(commit) && !history.contains(commit, culprit)) {
        cleared.set(commit);
      } else if (!cleared.get(commit)) {
        continue;
      }
      history.parents(commit).forEach(cleared::set);
    }
    return cleared;
  }
}
