package dev.ddmin.report;

import dev.ddmin.core.Outcome;
import dev.ddmin.engine.Event;
import dev.ddmin.input.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Consumer;

/** Follows a reduction, and keeps the result file at its best failing candidate. */
public final class BestSoFar implements Consumer<Event<Bytes>> {
  private static final long HISTORY_BYTES = 32 << 20;

  private final Bytes original;
  private final Optional<OutputFile> file;
  // The latest gains, newest last, to fall back on.
  private final Deque<Bytes> history = new ArrayDeque<>();
  private long held;
  private boolean saved;

  public BestSoFar(Bytes original, Optional<OutputFile> file) {
    this.original = original;
    this.file = file;
  }

  @Override
  public void accept(Event<Bytes> event) {
    if (event instanceof Event.Answered<Bytes> answer) {
      if (answer.verdict().outcome() == Outcome.FAIL) {
        advance(answer.candidate());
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

  public Bytes get() {
    return history.isEmpty() ? original : history.getLast();
  }

  public void advance(Bytes better) {
    if (better.equals(get())) {
      return;
    }
    history.addLast(better);
    held += better.length();
    while (held > HISTORY_BYTES && history.size() > 1) {
      held -= history.removeFirst().length();
    }
    saved = false;
  }

  /** Goes back to the best before this one; false if this is the original. */
  public boolean retreat() {
    if (history.isEmpty()) {
      return false;
    }
    held -= history.removeLast().length();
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
}
