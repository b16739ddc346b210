package dev.ddmin.pass;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.search.ListSearch;
import dev.ddmin.core.search.Search;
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
    int[] positions = set.stream().toArray();
    Search<Arguments, BitSet> round =
        new ListSearch(positions.length, 0.1)
            .minimize(new BitSet())
            .asking("arguments", kept -> all.only(select(positions, kept)::get))
            .map(result -> select(positions, result.kept()));
    // A round that gains nothing has tried to drop each group alone.
    return seeking(round).then(less -> less.equals(set) ? new Search.Done<>(less) : within(less));
  }

  /** The search with the effect taken for the failure. */
  private Search<Arguments, BitSet> seeking(Search<Arguments, BitSet> search) {
    return search instanceof Search.Ask<Arguments, BitSet> ask
        ? new Search.Ask<>(
            ask.candidate(),
            ask.step(),
            effect == FAIL ? ask.failChance() : 1 - ask.failChance(),
            outcome -> seeking(ask.next().apply(outcome == effect ? FAIL : PASS)))
        : search;
  }

  private static BitSet select(int[] positions, BitSet kept) {
    BitSet chosen = new BitSet();
    kept.stream().forEach(i -> chosen.set(positions[i]));
    return chosen;
  }
}
