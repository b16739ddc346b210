package dev.ddmin.core.search;

import java.util.BitSet;

/** Repeats a {@link ListSearch} until it gains nothing, which makes its result 1-minimal. */
public final class Subset {
  private Subset() {}

  /** Searches for a 1-minimal failing part of a set that fails. */
  public static Search<BitSet, BitSet> minimize(BitSet set) {
    int[] members = set.stream().toArray();
    return new ListSearch(members.length, 0.1)
        .minimize(new BitSet())
        .asking(kept -> select(members, kept))
        .map(result -> select(members, result.kept()))
        // A round that gains nothing has tried to drop each member alone.
        .then(less -> less.equals(set) ? new Search.Done<>(less) : minimize(less));
  }

  private static BitSet select(int[] members, BitSet kept) {
    BitSet chosen = new BitSet();
    kept.stream().forEach(i -> chosen.set(members[i]));
    return chosen;
  }
}
