package dev.ddmin.core.search;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.core.search.Search.Ask;
import dev.ddmin.core.search.Search.Done;
import java.util.BitSet;
import java.util.function.UnaryOperator;

/**
 * Finds the elements of a list that a failure needs, from the back, so that uses are decided before
 * their definitions. It bisects to the last needed element, keeps what that one depends on without
 * asking, and goes on before it. Each needed element costs about log2 of the gap in front of it.
 */
public final class ListSearch {
  /**
   * The end of a list search.
   *
   * @param kept the elements of the last failing candidate
   * @param needed those of them that were given or found by a test, not merely depended on
   */
  public record Result(BitSet kept, BitSet needed) {}

  /**
   * What is known. Elements from {@code end} on are gone, unless {@code held}.
   *
   * @param held the needed elements and what they depend on
   * @param stride how many elements to drop at once next
   */
  private record State(BitSet needed, BitSet held, BitSet kept, int end, int found, int stride) {}

  private final int size;
  private final UnaryOperator<BitSet> closure;
  private final double chance;
  private final int limit;

  /**
   * Searches the elements from 0 up to {@code size}.
   *
   * @param closure adds to a set what its elements depend on, and leaves its argument unchanged
   * @param chance how likely it is that no further element is needed
   * @param limit how many needed elements to find before leaving the rest undecided
   */
  public ListSearch(int size, UnaryOperator<BitSet> closure, double chance, int limit) {
    this.size = size;
    this.closure = closure;
    this.chance = chance;
    this.limit = limit;
  }

  /** Searches elements that are independent. */
  public ListSearch(int size, double chance) {
    this(size, UnaryOperator.identity(), chance, size);
  }

  /** A candidate is the set of the elements kept. Those known to be needed are in every one. */
  public Search<BitSet, Result> minimize(BitSet needed) {
    BitSet all = new BitSet();
    all.set(0, size);
    return gallop(new State(needed, closure.apply(needed), all, size, 0, size));
  }

  /** Drops ever more of the last undecided elements, until that loses the failure. */
  private Search<BitSet, Result> gallop(State s) {
    int cut = s.end;
    int dropped = 0;
    for (; dropped < s.stride && s.held.previousClearBit(cut - 1) >= 0; dropped++) {
      cut = s.held.previousClearBit(cut - 1);
    }
    if (dropped == 0) {
      return new Done<>(new Result(s.kept, s.needed));
    }
    int from = cut;
    int stride = (int) Math.min(3L * s.stride, Integer.MAX_VALUE);
    BitSet candidate = upTo(s, from);
    State shorter = new State(s.needed, s.held, candidate, from, s.found, stride);
    if (candidate.equals(s.kept)) {
      return gallop(shorter);
    }
    return new Ask<>(
        candidate,
        "list",
        s.found == 0 ? chance : 0.3,
        outcome -> outcome == FAIL ? gallop(shorter) : findNext(s, from));
  }

  private Search<BitSet, Result> findNext(State s, int low) {
    return s.found < limit ? bisect(s, low, s.end) : new Done<>(new Result(s.kept, s.needed));
  }

  /** The last needed element lies from {@code low} up to the state's end. */
  private Search<BitSet, Result> bisect(State s, int low, int gapEnd) {
    int first = s.held.nextClearBit(low);
    int last = s.held.previousClearBit(s.end - 1);
    if (first == last) {
      return gallop(need(s, first, gapEnd));
    }
    int middle = middle(s.held, first, last);
    BitSet candidate = upTo(s, middle);
    State shorter = new State(s.needed, s.held, candidate, middle, s.found, s.stride);
    if (candidate.equals(s.kept)) {
      return bisect(shorter, first, gapEnd);
    }
    return new Ask<>(
        candidate,
        "list",
        0.5,
        outcome -> outcome == FAIL ? bisect(shorter, first, gapEnd) : bisect(s, middle, gapEnd));
  }

  private State need(State s, int element, int gapEnd) {
    BitSet needed = (BitSet) s.needed.clone();
    needed.set(element);
    // Most lists need one or two elements, so at first bet that this was the last. Where needed
    // ones lie close together, bisecting all the rest for each would cost more than stepping.
    int gap = gapEnd - element;
    boolean sparse = s.found == 0 || (s.found < 4 && gap > 2);
    return new State(
        needed, closure.apply(needed), s.kept, element, s.found + 1, sparse ? element : gap);
  }

  /** The undecided element that halves the rest, after {@code first} and at most {@code last}. */
  private static int middle(BitSet held, int first, int last) {
    int undecided = last + 1 - first - held.get(first, last + 1).cardinality();
    int middle = held.nextClearBit(first + 1);
    for (int before = 1; 2 * before + 1 < undecided; before++) {
      middle = held.nextClearBit(middle + 1);
    }
    return middle;
  }

  private BitSet upTo(State s, int end) {
    BitSet chosen = (BitSet) s.needed.clone();
    chosen.set(0, end);
    return closure.apply(chosen);
  }
}
