package dev.ddmin.workflow.reduce;

import dev.ddmin.core.search.Search;
import dev.ddmin.engine.Event;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Bytes;
import dev.ddmin.reduce.Reduction;
import dev.ddmin.reduce.Strategy;
import dev.ddmin.reduce.search.Reduced;
import dev.ddmin.session.Session;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/** A file that is reduced as it is. */
final class PlainTarget extends FileTarget<Bytes> {
  private CompletableFuture<Reduction> reduction =
      CompletableFuture.failedFuture(new IllegalStateException("not prepared"));
  private CompletableFuture<Search<Bytes, Reduced>> start = reduction.thenApply(Reduction::search);

  PlainTarget(ResultFile result) {
    super(result);
  }

  @Override
  public Bytes original() {
    return input.bytes();
  }

  @Override
  public Bytes empty() {
    return Bytes.EMPTY;
  }

  @Override
  Bytes read(Bytes bytes) {
    return bytes;
  }

  @Override
  public Bytes delivered(Bytes candidate) {
    return candidate;
  }

  @Override
  Bytes text(Bytes candidate) {
    return candidate;
  }

  @Override
  Bytes withText(Bytes text) {
    return text;
  }

  @Override
  public Found<Bytes> reduce(
      Session<Bytes> session,
      Strategy strategy,
      Consumer<Event<Bytes>> listener,
      Consumer<String> notices)
      throws Stopped {
    Reduced reduced = session.reduce(this::firstState, LAST_CHECKS, listener);
    return new Found<>(reduced.bytes(), reduced.minimalBy());
  }

  // Loading a grammar and parsing the input take about as long as the starting checks.
  @Override
  public void prepare(Bytes from, Strategy strategy, Consumer<String> notices) {
    close();
    reduction =
        CompletableFuture.supplyAsync(() -> new Reduction(input.name(), from, strategy, notices));
    start = reduction.thenApplyAsync(Reduction::search);
  }

  private Search<Bytes, Reduced> firstState() {
    try {
      return start.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  @Override
  public void close() {
    // The first state may take long yet, and no longer matters.
    reduction.thenAccept(Reduction::close).exceptionally(thrown -> null).join();
  }
}
