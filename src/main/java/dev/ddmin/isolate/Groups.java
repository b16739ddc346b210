package dev.ddmin.isolate;

import dev.ddmin.input.Patch;
import dev.ddmin.input.TreeDiff;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** The steps of a patch, gathered by file, by hunk or not at all. Groups are numbered in order. */
final class Groups {
  /** How much one group holds. */
  enum Level {
    FILE,
    HUNK,
    STEP
  }

  private final Patch patch;
  private final int[] steps;
  // Where each group starts among the steps.
  private final int[] starts;
  // For each step of the changeset; -1 if the patch lacks it.
  private final int[] groupOf;

  Groups(Patch patch, Level level) {
    this.patch = patch;
    steps = patch.steps().stream().toArray();
    starts =
        IntStream.rangeClosed(0, steps.length)
            .filter(i -> i == 0 || i == steps.length || !together(level, steps[i - 1], steps[i]))
            .toArray();
    groupOf = new int[patch.changes().size()];
    Arrays.fill(groupOf, -1);
    for (int group = 0; group < size(); group++) {
      for (int i = starts[group]; i < starts[group + 1]; i++) {
        groupOf[steps[i]] = group;
      }
    }
  }

  int size() {
    return starts.length - 1;
  }

  Patch select(BitSet groups) {
    BitSet chosen = new BitSet();
    groups.stream()
        .flatMap(group -> Arrays.stream(steps, starts[group], starts[group + 1]))
        .forEach(chosen::set);
    return patch.with(chosen);
  }

  /** These groups and all that they need. */
  BitSet closure(BitSet groups, Needs needs) {
    BitSet closed = (BitSet) groups.clone();
    int[] queue = Arrays.copyOf(groups.stream().toArray(), size());
    for (int next = 0, end = groups.cardinality(); next < end; next++) {
      for (int i = starts[queue[next]]; i < starts[queue[next] + 1]; i++) {
        for (int needed : needs.of(steps[i])) {
          int group = groupOf[needed];
          if (group >= 0 && !closed.get(group)) {
            closed.set(group);
            queue[end++] = group;
          }
        }
      }
    }
    return closed;
  }

  private boolean together(Level level, int a, int b) {
    TreeDiff changes = patch.changes();
    return level != Level.STEP
        && changes.fileNumber(a) == changes.fileNumber(b)
        && (level == Level.FILE || changes.step(a).hunk() == changes.step(b).hunk());
  }
}
