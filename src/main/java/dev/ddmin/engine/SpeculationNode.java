package dev.ddmin.engine;

import dev.ddmin.core.search.Observation;
import dev.ddmin.core.search.Search;
import dev.ddmin.core.search.Search.Ask;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A state of a search with those of its successors that have been worked out. */
final class SpeculationNode<C, R> {
  private final Search<C, R> state;
  private final Function<C, Digest> digester;
  private final @Nullable Digest digest;
  private final Map<Observation, SpeculationNode<C, R>> successors = new LinkedHashMap<>();

  SpeculationNode(Search<C, R> state, Function<C, Digest> digester) {
    this.state = state;
    this.digester = digester;
    this.digest = state instanceof Ask<C, R> ask ? digester.apply(ask.candidate()) : null;
  }

  boolean isDone() {
    return digest == null;
  }

  R result() {
    return ((Search.Done<C, R>) state).result();
  }

  Ask<C, R> ask() {
    return (Ask<C, R>) state;
  }

  Digest digest() {
    return Objects.requireNonNull(digest);
  }

  /** What it hears of a verdict. Hints that it does not read must not refute a guess of none. */
  Observation observe(Verdict verdict) {
    return ask().readsHints()
        ? new Observation(verdict.outcome(), verdict.hints())
        : new Observation(verdict.outcome());
  }

  SpeculationNode<C, R> after(Observation seen) {
    return successors.computeIfAbsent(
        seen, any -> new SpeculationNode<>(ask().next().apply(seen), digester));
  }

  boolean hasSuccessor(Observation seen) {
    return successors.containsKey(seen);
  }

  Collection<SpeculationNode<C, R>> successors() {
    return successors.values();
  }

  /** Drops the futures that this observation rules out. */
  void settle(Observation seen) {
    successors.keySet().removeIf(other -> !other.equals(seen));
  }
}
