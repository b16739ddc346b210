package dev.ddmin.reduce.search;

import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.reduce.edit.Passes;
import dev.ddmin.reduce.move.Pass.Trait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Works on one parse of the text. Each step takes, from all the queues, the batch that is expected
 * to save the most, until the parse is outdated or finer moves would promise as much.
 */
final class Round {
  // In a text of fewer bytes than this, each byte is worth more runs.
  private static final int TINY = 40;
  private static final int BULK = 4;
  // How many offers a batch may pass over, for each that it is to have.
  private static final int MOST_SKIPPED = 64;
  // The passes that go first do so for this share of the text.
  private static final double FIRST_SHARE = 0.005;

  /**
   * Where a round stands.
   *
   * @param next for each queue, the first offer that is undecided
   * @param queue that of the latest batch
   * @param value what the latest batch was expected to save
   * @param foundRoot whether something thought unused has turned out needed
   */
  private record Position(
      Draft draft, List<Integer> next, int queue, double value, boolean foundRoot) {}

  /**
   * The end of a round.
   *
   * @param grain for the next round; 0 if there is nothing left for one
   */
  record End(State state, int grain) {}

  private record Choice(int index, Queue.Plan plan, boolean first) {}

  private final int grain;
  private final double least;
  private final List<Queue> queues;

  private Round(State state, int grain, double least) {
    this.grain = grain;
    this.least = least;
    this.queues = Queue.of(state, Passes.of(state.source()), grain);
  }

  /**
   * One round.
   *
   * @param grain the least weight of the places where passes look
   * @param least the bytes that a run must promise
   */
  static Search<Bytes, End> search(State state, int grain, double least) {
    Round round = new Round(state, grain, least);
    Position start =
        new Position(new Draft(state), Collections.nCopies(round.queues.size(), 0), -1, 0, false);
    return Search.repeat(start, round::step).map(round::end);
  }

  private Optional<Search<Bytes, Position>> step(Position at) {
    return best(at).filter(choice -> goesOn(at, choice)).map(choice -> test(at, choice));
  }

  private boolean goesOn(Position at, Choice choice) {
    if (at.foundRoot) {
      // A new root changes what is garbage, and no run is to be spent inside that.
      return queues.get(choice.index).pass().has(Trait.COLLECTS);
    }
    // A new parse would only lead to the same queue, while that gains in bulk.
    boolean bulk = choice.first || (choice.index == at.queue && choice.plan.count() >= BULK);
    return (bulk || !at.draft.isOutdated()) && (grain == 1 || choice.plan.value() >= grain);
  }

  private End end(Position at) {
    State state = at.draft.state();
    boolean cutShort = at.draft.isOutdated() || at.foundRoot;
    double value = cutShort ? at.value : best(at).map(choice -> choice.plan.value()).orElse(0.0);
    if (grain == 1 && at.draft.edit().isEmpty() && at.draft.notes() == null) {
      return new End(state, 0);
    }
    double finer = Math.min(value / 2, cutShort ? 2.0 * grain : grain / 2.0);
    int next = (int) Math.min(Math.max(finer, grain / 8.0), state.source().size() / 64.0);
    return new End(state, Math.max(1, next));
  }

  private Optional<Choice> best(Position at) {
    double size = at.draft.source().size();
    Choice best = null;
    for (int i = 0; i < queues.size(); i++) {
      Queue queue = queues.get(i);
      if (at.next.get(i) < queue.offers().size()) {
        Queue.Plan plan = queue.plan(at.next.get(i), at.draft.odds(), size);
        if (queue.goesFirst(at.next.get(i), at.draft.odds(), Math.min(grain, FIRST_SHARE * size))) {
          return Optional.of(
              new Choice(i, new Queue.Plan(plan.count(), Math.max(grain, plan.value())), true));
        }
        boolean sooner =
            best == null
                || (queues.get(best.index).goesLast() == queue.goesLast()
                    ? plan.value() > best.plan.value()
                    : !queue.goesLast());
        if (sooner
            && plan.value() > least * Math.min(1, size / TINY)
            && (grain == 1 || !queue.goesLast())) {
          best = new Choice(i, plan, false);
        }
      }
    }
    return Optional.ofNullable(best);
  }

  private Search<Bytes, Position> test(Position at, Choice choice) {
    Queue queue = queues.get(choice.index);
    List<Offer> offers = queue.offers();
    int first = at.next.get(choice.index);
    Draft draft = at.draft;
    Selection selection = new Selection(draft);
    int end = first;
    for (; end < offers.size() && selection.offers().size() < choice.plan.count(); end++) {
      Offer offer = offers.get(end);
      if (!selection.offers().isEmpty()
          && end - first > (long) MOST_SKIPPED * choice.plan.count()) {
        break;
      }
      if (!selection.fits(offer)) {
        continue;
      }
      if (selection.offers().isEmpty() && end > first) {
        // The plan was for offers that are gone, so another queue may be better now.
        break;
      }
      Optional<Doubt> doubt =
          queue.checked() ? selection.doubt(queue.pass(), offer) : Optional.empty();
      if (doubt.isPresent()) {
        draft = draft.doubting(offer.move(), doubt.get());
      } else {
        selection.add(offer);
      }
    }
    if (selection.offers().isEmpty()) {
      return new Search.Done<>(
          new Position(draft, advanced(at, choice.index, end), at.queue, at.value, at.foundRoot));
    }
    int last = end;
    return new GroupTest(queue)
        .of(draft, selection.offers())
        .map(
            result -> {
              int next =
                  result
                      .culprit()
                      .map(c -> first + 1 + offers.subList(first, last).indexOf(c))
                      .orElse(last);
              return new Position(
                  result.draft(),
                  advanced(at, choice.index, next),
                  choice.index,
                  choice.plan.value(),
                  at.foundRoot
                      || (queue.pass().has(Trait.COLLECTS) && result.culprit().isPresent()));
            });
  }

  private static List<Integer> advanced(Position at, int index, int to) {
    List<Integer> next = new ArrayList<>(at.next);
    next.set(index, to);
    return next;
  }
}
