package dev.ddmin.report.file;

import dev.ddmin.core.Difference;
import dev.ddmin.core.Outcome;
import dev.ddmin.engine.Event;
import dev.ddmin.input.Candidate;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Follows a reduction, and keeps the result file at its best failing candidate. */
public final class BestSoFar<C extends Candidate> implements Consumer<Event<C>> {
  private static final long HISTORY_BYTES = 32 << 20;
  private static final int HISTORY_LENGTH = 100;

  private final C original;
  private final Optional<Sink<C>> file;
  // The latest gains, newest last, to fall back on.
  private final Deque<C> history = new ArrayDeque<>();
  private Optional<Difference<C>> nearMiss = Optional.empty();
  private long held;
  private boolean saved;

  public BestSoFar(C original, Optional<Sink<C>> file) {
    this.original = original;
    this.file = file;
  }

  @Override
  public void accept(Event<C> event) {
    if (event instanceof Event.Answered<C> answer) {
      if (answer.verdict().outcome() == Outcome.FAIL) {
        advance(answer.candidate());
      } else if (answer.verdict().outcome() == Outcome.PASS) {
        Difference<C> miss = new Difference<>(answer.candidate(), get());
        nearMiss = nearMiss.filter(old -> bulk(old) < bulk(miss)).or(() -> Optional.of(miss));
      }
      // A replay of the journal passes through worse candidates than the file may hold.
      if (answer.cached()) {
        return;
      }
    }
    if (file.isPresent() && !file.get().isStream()) {
      save();
    }
  }

  public C get() {
    return history.isEmpty() ? original : history.getLast();
  }

  /** The original and the latest gains, which end in the best. */
  public List<C> trail() {
    return Stream.concat(Stream.of(original), history.stream()).toList();
  }

  /** The passing candidate that came closest to a failing one, and that one. */
  public Optional<Difference<C>> nearMiss() {
    return nearMiss;
  }

  public void advance(C better) {
    if (better.equals(get())) {
      return;
    }
    history.addLast(better);
    held += better.size();
    while ((held > HISTORY_BYTES && history.size() > 1) || history.size() > HISTORY_LENGTH) {
      held -= history.removeFirst().size();
    }
    saved = false;
  }

  /** Goes back to the best before this one; false if this is the original. */
  public boolean retreat() {
    if (history.isEmpty()) {
      return false;
    }
    nearMiss = Optional.empty();
    held -= history.removeLast().size();
    saved = false;
    return true;
  }

  /** Brings the file up to date. Call it at the end, for a pipe is written only then. */
  public void save() {
    try {
      if (!saved && file.isPresent()) {
        file.get().write(get());
      }
      saved = true;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** How much a reader has to take in. What differs counts more than what is around it. */
  private static long bulk(Difference<? extends Candidate> pair) {
    return pair.failing().size() + 4 * Math.abs(pair.failing().size() - pair.passing().size());
  }
}
