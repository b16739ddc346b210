package dev.ddmin.core.search;

import dev.ddmin.core.Oracle;
import dev.ddmin.core.Outcome;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/** A fixed but arbitrary outcome for each subset, so neither monotone nor always resolved. */
final class RandomOracle implements Oracle<List<Integer>> {
  final Set<List<Integer>> tested = new HashSet<>();
  private final int size;
  private final long seed;

  RandomOracle(int size, long seed) {
    this.size = size;
    this.seed = seed;
  }

  @Override
  public Outcome test(List<Integer> candidate) {
    tested.add(candidate);
    if (candidate.isEmpty() || candidate.size() == size) {
      return candidate.isEmpty() ? Outcome.PASS : Outcome.FAIL;
    }
    int roll = new SplittableRandom(seed ^ candidate.hashCode()).nextInt(10);
    return roll < 2 ? Outcome.FAIL : roll < 5 ? Outcome.PASS : Outcome.UNRESOLVED;
  }
}
