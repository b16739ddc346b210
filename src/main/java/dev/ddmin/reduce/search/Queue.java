package dev.ddmin.reduce.search;

import dev.ddmin.input.Edit;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Pass;
import dev.ddmin.reduce.move.Pass.Trait;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.reduce.search.RejectedEdits.Loss;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The moves of one kind, in the order in which they are tried.
 *
 * @param checked whether its moves have yet to be checked for syntax and names
 */
record Queue(Pass pass, SuccessRates.Kind kind, boolean checked, List<Offer> offers) {
  // Even a move that takes all of the text has this much of its kind's chance.
  private static final double LEAST_ROOM = 0.1;

  private static final double CLUSTERED = 1.3;
  private static final int MOST_LOSSES = 4;
  private static final double RELEASE_FACTOR = 0.35;

  /** How many moves to try at once, and what that is expected to save. */
  record Plan(int count, double value) {}

  private record Label(Pass pass, SuccessRates.Kind kind, boolean checked) {}

  /** All that these passes offer, but for what lost the failure in this very text. */
  static List<Queue> of(State state, List<Pass> passes, int grain) {
    Source source = state.informed();
    Map<Label, List<Offer>> sorted = new LinkedHashMap<>();
    for (Pass pass : passes) {
      if (grain > 1 && (pass.has(Trait.LATE) || pass.has(Trait.LAST))) {
        continue;
      }
      pass.generator()
          .moves(source, grain)
          .forEach(
              move ->
                  offer(source, pass, move)
                      .ifPresent(
                          offer ->
                              label(source, state.memory(), pass, offer)
                                  .map(l -> sorted.computeIfAbsent(l, k -> new ArrayList<>()))
                                  .ifPresent(offers -> offers.add(offer))));
    }
    List<Queue> queues = new ArrayList<>();
    sorted.forEach(
        (label, offers) -> {
          if (!label.pass.has(Trait.ORDERED)) {
            // Of moves that weigh about the same, neighbours go together, and uses come first.
            offers.sort(
                Comparator.comparingInt((Offer offer) -> -Math.getExponent(offer.worth()))
                    .thenComparingInt(offer -> -offer.move().key().place().end()));
          }
          queues.add(new Queue(label.pass, label.kind, label.checked, offers));
        });
    return queues;
  }

  /** The batch from this place on that is expected to save the most. */
  Plan plan(int from, SuccessRates odds, double size) {
    SuccessRates.Tally tally = tally(odds);
    Plan best = new Plan(0, 0);
    double chance = 1;
    double worth = 0;
    for (int count = 1; from + count <= offers.size(); count++) {
      chance *= tally.chanceAfter(count - 1);
      worth += offers.get(from + count - 1).worth();
      double value = chance * worth * room(worth, size);
      if (value > best.value) {
        best = new Plan(count, value);
      } else if (count > 4 * best.count + 16) {
        break;
      }
    }
    return best;
  }

  /** What is needed in an ordered queue comes in clusters, so a success soon restores hope. */
  SuccessRates.Tally tally(SuccessRates odds) {
    SuccessRates.Tally tally = odds.of(kind);
    double scale = pass.has(Trait.ORDERED) ? Math.min(1, CLUSTERED / tally.losses()) : 1;
    return new SuccessRates.Tally(tally.wins() * scale, tally.losses() * scale);
  }

  /** Broken syntax takes the tree from all other passes, so it waits for them. */
  boolean goesLast() {
    return pass.has(Trait.LAST) || kind.features().contains(Doubt.BREAKS_SYNTAX.name());
  }

  /** Whether the offers from this place on are as sure as their pass is, and save so much. */
  boolean goesFirst(int from, SuccessRates odds, double least) {
    // Each loss of garbage finds a root, which is progress too.
    if (!pass.has(Trait.FIRST)
        || tally(odds).chance()
            < (pass.has(Trait.COLLECTS) ? 0.5 : Math.min(0.84, pass.prior() - 0.05))) {
      return false;
    }
    double worth = 0;
    for (int i = from; i < offers.size() && worth < least; i++) {
      worth += offers.get(i).worth();
    }
    return worth >= least;
  }

  /** The failure is somewhere in the text, so the more is taken, the likelier it goes too. */
  private double room(double worth, double size) {
    return pass.has(Trait.ORDERED) ? 1 : Math.max(LEAST_ROOM, 1 - worth / size);
  }

  private static Optional<Offer> offer(Source source, Pass pass, Move move) {
    Edit outline = move.outline();
    int gain = source.gain(outline);
    if (gain < 0
        || outline.replacements().stream().anyMatch(r -> source.isKept(r.start(), r.end()))) {
      return Optional.empty();
    }
    boolean releases =
        !pass.has(Trait.MOVES_TEXT) && !pass.has(Trait.LATE) && !pass.has(Trait.ORDERED);
    // A name that gives way to a digit saves nothing itself, but its definition may go then.
    return Optional.of(new Offer(move, outline, gain, releases ? source.releases(outline) : 0))
        .filter(offer -> gain > 0 || (offer.worth() > 0 && !pass.has(Trait.MAY_GROW)));
  }

  private static Optional<Label> label(
      Source source, RejectedEdits memory, Pass pass, Offer offer) {
    Move move = offer.move();
    Loss loss = pass.has(Trait.COLLECTS) ? null : memory.losses().get(move.key());
    if (loss != null && loss.size() <= source.size()) {
      return Optional.empty();
    }
    Doubt doubt = memory.doubts().get(move.key());
    boolean checked = doubt == null;
    double prior = move.prior() > 0 ? move.prior() : pass.prior();
    double odds = prior / (1 - prior);
    List<String> features = new ArrayList<>(List.of(pass.name(), pass.name() + " " + move.kind()));
    for (Doubt each :
        Stream.concat(
                Stream.ofNullable(doubt),
                Stream.of(Doubt.DROPS_NEEDED_CODE)
                    .filter(d -> loss == null && dropsNeeded(source, pass, offer)))
            .toList()) {
      odds *= pass.has(Trait.FROM_TABLE) ? Math.sqrt(each.factor) : each.factor;
      features.add(each.name());
    }
    if (loss != null) {
      Doubt again = Doubt.since(loss.size(), source.size());
      int count = Math.min(loss.count(), MOST_LOSSES);
      // Text that moves has to fit its new place, which any other gain may bring about.
      double factor = pass.has(Trait.MOVES_TEXT) ? Math.sqrt(again.factor) : again.factor;
      odds = Math.min(1, odds) * factor / (1 << (count - 1));
      features.addAll(List.of(again.name(), "again " + pass.name()));
    }
    // The more of the text hangs on one place, the likelier the failure does too.
    int share = Math.max(0, Math.getExponent(32 * offer.release() / source.size()) + 2) / 2;
    if (share > 0) {
      odds *= StrictMath.pow(RELEASE_FACTOR, share);
      features.add("releases " + share);
    }
    if (!pass.has(Trait.ORDERED) && offer.gain() > source.size() / 2) {
      features.add("most");
    }
    return Optional.of(
        new Label(pass, new SuccessRates.Kind(odds / (1 + odds), features), checked));
  }

  private static boolean dropsNeeded(Source source, Pass pass, Offer offer) {
    // A pass that may grow the text writes something in the place of what is needed.
    if (pass.has(Trait.MOVES_TEXT) || pass.has(Trait.MAY_GROW) || pass.has(Trait.COLLECTS)) {
      return false;
    }
    for (Edit.Replacement r : offer.outline().replacements()) {
      if (source.findings().needed().anyIn(r.start(), r.end())) {
        return true;
      }
    }
    return false;
  }
}
