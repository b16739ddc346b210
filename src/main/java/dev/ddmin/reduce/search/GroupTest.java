package dev.ddmin.reduce.search;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.UNRESOLVED;

import dev.ddmin.core.search.Observation;
import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.input.Size;
import dev.ddmin.reduce.move.Batch;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Declaration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Tries moves of one kind all at once. If that loses the failure, it finds the first that is to
 * blame, and keeps those before it.
 */
record GroupTest(Queue queue) {
  /**
   * The end of a group test.
   *
   * @param culprit the move that lost the failure. Those after it have not been decided
   */
  record Result(Draft draft, Optional<Offer> culprit) {}

  Search<Bytes, Result> of(Draft draft, List<Offer> offers) {
    return ask(
        draft,
        offers,
        chances(draft, offers.size())[offers.size()],
        gained -> new Search.Done<>(new Result(gained, Optional.empty())),
        seen -> {
          List<Offer> named = named(draft, offers, seen);
          return named.isEmpty() || named.size() == offers.size()
              ? bisect(draft, offers)
              : without(draft, offers, named);
        });
  }

  /** These lose the failure together. */
  private Search<Bytes, Result> bisect(Draft draft, List<Offer> offers) {
    if (offers.size() == 1) {
      Draft lost = draft.losing(queue.pass(), offers.get(0).move()).counting(queue.kind(), 0, 1);
      return new Search.Done<>(new Result(lost, Optional.of(offers.get(0))));
    }
    // The cut is where the first culprit is as likely to lie before as after.
    double[] chances = chances(draft, offers.size());
    double half = (1 + chances[offers.size()]) / 2;
    int cut = 1;
    while (cut < offers.size() - 1 && chances[cut] + chances[cut + 1] > 2 * half) {
      cut++;
    }
    List<Offer> front = offers.subList(0, cut);
    List<Offer> back = offers.subList(cut, offers.size());
    return ask(draft, front, 0.5, gained -> bisect(gained, back), seen -> bisect(draft, front));
  }

  /** The oracle said what it misses, so that is put back and the rest tried again. */
  private Search<Bytes, Result> without(Draft draft, List<Offer> offers, List<Offer> named) {
    Draft wiser = draft.counting(queue.kind(), 0, 1);
    for (Offer offer : named) {
      wiser = wiser.losing(queue.pass(), offer.move());
    }
    Selection rest = new Selection(wiser);
    for (Offer offer : offers) {
      if (!named.contains(offer) && rest.fits(offer)) {
        rest.add(offer);
      }
    }
    return rest.offers().isEmpty()
        ? new Search.Done<>(new Result(wiser, Optional.empty()))
        : of(wiser, rest.offers());
  }

  /** The moves that remove a declaration which this run names, and the failure itself does not. */
  private static List<Offer> named(Draft draft, List<Offer> offers, Observation seen) {
    Set<Integer> hints = new HashSet<>(seen.hints());
    hints.removeAll(draft.start().hints());
    Source source = draft.source();
    Predicate<Declaration> isNamed =
        declaration -> hints.contains(Observation.hint(source.text(declaration.name())));
    return hints.isEmpty()
        ? List.of()
        : offers.stream()
            .filter(offer -> source.dependencies().exported(offer.outline()).anyMatch(isNamed))
            .toList();
  }

  private Search<Bytes, Result> ask(
      Draft draft,
      List<Offer> offers,
      double chance,
      Function<Draft, Search<Bytes, Result>> ifKept,
      Function<Observation, Search<Bytes, Result>> ifLost) {
    Source source = draft.source();
    Edit edit = Batch.of(source, draft.edit(), offers.stream().map(Offer::move).toList());
    Bytes candidate = draft.candidate(edit);
    // A deleted statement may come back as a filler. Only a true gain brings the end nearer.
    boolean surelyGains = source.gain(edit) > 0 && source.language().repair().isEmpty();
    if (!surelyGains && !Size.isSmaller(candidate, draft.candidate(Edit.NONE))) {
      return ifLost.apply(new Observation(UNRESOLVED));
    }
    double worth = offers.stream().mapToDouble(Offer::worth).sum();
    return new Search.Ask<>(
        candidate,
        queue.pass().name(),
        chance,
        offers.size() > 1,
        seen ->
            seen.outcome() == FAIL
                ? ifKept.apply(draft.gaining(edit, worth).counting(queue.kind(), offers.size(), 0))
                : ifLost.apply(seen));
  }

  /** For each count, the chance that so many moves keep the failure. */
  private double[] chances(Draft draft, int most) {
    SuccessRates.Tally tally = queue.tally(draft.odds());
    double[] chances = new double[most + 1];
    chances[0] = 1;
    for (int i = 0; i < most; i++) {
      chances[i + 1] = chances[i] * tally.chanceAfter(i);
    }
    return chances;
  }
}
