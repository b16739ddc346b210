package dev.ddmin.core.search;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.core.search.Search.Ask;
import dev.ddmin.core.search.Search.Done;
import java.util.List;

/**
 * The minimizing algorithm of Zeller and Hildebrandt, "Simplifying and Isolating Failure-Inducing
 * Input" (2002).
 */
public final class Ddmin {
  private Ddmin() {}

  /**
   * Searches for a 1-minimal failing sublist. The caller has seen that all the deltas together fail
   * and that none do not.
   */
  public static <T> Search<List<T>, List<T>> minimize(List<T> deltas) {
    return ddmin(List.copyOf(deltas), 2);
  }

  private static <T> Search<List<T>, List<T>> ddmin(List<T> failing, int n) {
    return failing.size() < 2
        ? new Done<>(failing)
        : reduceToSubset(new Partition<>(failing, n), 0);
  }

  private static <T> Search<List<T>, List<T>> reduceToSubset(Partition<T> c, int i) {
    if (i == c.n()) {
      // The complements of two halves are the halves again.
      return c.n() == 2 ? increaseGranularity(c) : reduceToComplement(c, 0);
    }
    List<T> subset = c.part(i);
    return new Ask<>(
        subset,
        "subset",
        0.5 / c.n(),
        outcome -> outcome == FAIL ? ddmin(subset, 2) : reduceToSubset(c, i + 1));
  }

  private static <T> Search<List<T>, List<T>> reduceToComplement(Partition<T> c, int i) {
    if (i == c.n()) {
      return increaseGranularity(c);
    }
    List<T> complement = c.complement(i);
    return new Ask<>(
        complement,
        "complement",
        0.2,
        outcome ->
            outcome == FAIL
                ? ddmin(complement, Math.max(c.n() - 1, 2))
                : reduceToComplement(c, i + 1));
  }

  private static <T> Search<List<T>, List<T>> increaseGranularity(Partition<T> c) {
    return c.isFinest() ? new Done<>(c.whole()) : reduceToSubset(c.refined(), 0);
  }
}
