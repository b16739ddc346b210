package dev.ddmin.isolate;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.search.Search;
import dev.ddmin.core.search.Subset;
import dev.ddmin.input.Arguments;
import java.util.BitSet;

/**
 * Finds the few arguments that have an effect. Sets are positions among all the groups.
 *
 * @param effect the outcome that the arguments bring about
 */
public record ArgumentSearch(Arguments all, Outcome effect) {
  /** A 1-minimal part of a set that has the effect. */
  public Search<Arguments, BitSet> within(BitSet set) {
    return Subset.minimize(set).asking("arguments", kept -> all.only(kept::get)).seeking(effect);
  }
}
