package dev.ddmin.reduce.search;

import dev.ddmin.reduce.move.Pass;
import dev.ddmin.reduce.move.Pass.Trait;
import dev.ddmin.input.Edit;
import dev.ddmin.input.Edit.Replacement;
import dev.ddmin.reduce.move.Batch;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Gathers moves that can be made together, and beside those of a draft. */
final class Selection {
  private final Draft draft;
  private final List<Offer> offers = new ArrayList<>();
  // The ends of the ranges that the offers replace, by their starts.
  private final NavigableMap<Integer, Integer> taken = new TreeMap<>();

  Selection(Draft draft) {
    this.draft = draft;
  }

  List<Offer> offers() {
    return offers;
  }

  /** Whether it keeps clear of the others, and what it waits for has gone. */
  boolean fits(Offer offer) {
    for (Replacement r : offer.outline().replacements()) {
      Map.Entry<Integer, Integer> before = taken.lowerEntry(r.end());
      if ((before != null && before.getValue() > r.start())
          || draft.edit().touches(r.start(), r.end())) {
        return false;
      }
    }
    for (List<Node> words : offer.move().awaited()) {
      for (Node word : words) {
        if (!isGone(word) && !offer.outline().covers(word.start(), word.end())) {
          return false;
        }
      }
    }
    return true;
  }

  /** What a closer look has against it. */
  Optional<Doubt> doubt(Pass pass, Offer offer) {
    Source source = draft.source();
    if (!pass.has(Trait.IGNORES_NAMES) && source.dependencies().dangling(offer.outline(), this::isGone).findAny().isPresent()) {
      return Optional.of(Doubt.LEAVES_DANGLING_NAME);
    }
    return !pass.has(Trait.KEEPS_SYNTAX) && source.breaksSyntax(Batch.of(source, Edit.NONE, List.of(offer.move())))
        ? Optional.of(Doubt.BREAKS_SYNTAX)
        : Optional.empty();
  }

  void add(Offer offer) {
    offers.add(offer);
    offer.outline().replacements().forEach(r -> taken.put(r.start(), r.end()));
  }

  private boolean isGone(Node node) {
    Map.Entry<Integer, Integer> around = taken.floorEntry(node.start());
    return (around != null && around.getValue() >= node.end())
        || draft.edit().covers(node.start(), node.end());
  }
}
