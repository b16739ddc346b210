package dev.ddmin.workflow.reduce;

import dev.ddmin.core.Difference;
import dev.ddmin.core.Outcome;
import dev.ddmin.engine.Event;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import dev.ddmin.input.Size;
import dev.ddmin.output.Sink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Follows a reduction, and keeps the result file at its best failing candidate: the smallest by
 * {@link Size#ORDER}, and of equal ones the latest.
 */
final class BestSoFar<C extends Candidate> implements Consumer<Event<C>> {
  private static final long HISTORY_BYTES = 32 << 20;
  private static final int HISTORY_LENGTH = 100;
  private static final String CHECK = "check";

  private final C original;
  private final Optional<Sink<C>> file;
  private final BiConsumer<String, ? super C> onChange;
  // The latest gains, newest last, to fall back on.
  private final Deque<C> history = new ArrayDeque<>();
  private Optional<Difference<C>> nearMiss = Optional.empty();
  // What the search works on, which may be larger than the best.
  private C latestFailing;
  private OptionalLong nonBlankOfBest = OptionalLong.empty();
  private long held;
  private boolean saved;

  /** The listener gets each new best, after the name of the step that led to it. */
  BestSoFar(C original, Optional<Sink<C>> file, BiConsumer<String, ? super C> onChange) {
    this.original = original;
    this.file = file;
    this.onChange = onChange;
    latestFailing = original;
  }

  @Override
  public void accept(Event<C> event) {
    if (event instanceof Event.Answered<C> answer) {
      if (answer.verdict().outcome() == Outcome.FAIL) {
        offer(answer.step(), answer.candidate());
      } else if (answer.verdict().outcome() == Outcome.PASS) {
        Difference<C> miss = new Difference<>(answer.candidate(), latestFailing);
        nearMiss = nearMiss.filter(old -> bulk(old) < bulk(miss)).or(() -> Optional.of(miss));
      }
      // A replay of the journal passes through worse candidates than the file may hold.
      if (answer.cached()) {
        return;
      }
    }
    if (file.isPresent() && !file.get().isStream()) {
      update();
    }
  }

  C get() {
    return history.isEmpty() ? original : history.getLast();
  }

  /** The original and the latest gains, which end in the best. */
  List<C> trail() {
    return Stream.concat(Stream.of(original), history.stream()).toList();
  }

  /** The passing candidate that came closest to a failing one, and that one. */
  Optional<Difference<C>> nearMiss() {
    return nearMiss;
  }

  /** Takes a failing candidate for the best, unless it is larger. */
  void offer(String step, C failing) {
    latestFailing = failing;
    if (failing.equals(get())) {
      return;
    }
    // The order's first key nearly always decides, so the best's is counted only once.
    long count = Size.nonBlank(failing);
    long limit = nonBlankOfBest.orElseGet(() -> Size.nonBlank(get()));
    nonBlankOfBest = OptionalLong.of(limit);
    if (count < limit || (count == limit && !Size.isSmaller(get(), failing))) {
      advance(step, failing, OptionalLong.of(count));
    }
  }

  /** Takes the result of a search even if it is larger: a smaller one may have failed by luck. */
  void conclude(C result) {
    take(CHECK, result);
  }

  /** Takes a failing candidate for the best, whatever its size. */
  void take(String step, C failing) {
    if (!failing.equals(get())) {
      advance(step, failing, OptionalLong.empty());
    }
  }

  /** Goes back to the best before this one; false if this is the original. */
  boolean retreat() {
    if (history.isEmpty()) {
      return false;
    }
    nearMiss = Optional.empty();
    held -= weight(history.removeLast());
    changed(CHECK, OptionalLong.empty());
    return true;
  }

  /** Brings the file up to date. Call it at the end, for a pipe is written only then. */
  void save() {
    saved = saved && file.map(Sink::isIntact).orElse(true);
    update();
  }

  private void update() {
    try {
      if (!saved && file.isPresent()) {
        file.get().write(get());
      }
      saved = true;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void advance(String step, C next, OptionalLong nonBlank) {
    history.addLast(next);
    held += weight(next);
    while ((held > HISTORY_BYTES && history.size() > 1) || history.size() > HISTORY_LENGTH) {
      held -= weight(history.removeFirst());
    }
    changed(step, nonBlank);
  }

  private void changed(String step, OptionalLong nonBlank) {
    nonBlankOfBest = nonBlank;
    saved = false;
    onChange.accept(step, get());
  }

  /** What it takes in memory, which for a container is far more than its size. */
  private static long weight(Candidate candidate) {
    return candidate.parts().mapToLong(Bytes::size).sum();
  }

  /** How much a reader has to take in. What differs counts more than what is around it. */
  private static long bulk(Difference<? extends Candidate> pair) {
    return pair.failing().size() + 4 * Math.abs(pair.failing().size() - pair.passing().size());
  }
}
