package dev.ddmin.engine;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.search.Observation;
import dev.ddmin.core.search.Search;
import dev.ddmin.core.search.Search.Ask;
import java.util.Collection;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A state of a search with those of its successors that have been worked out. */
final class Node<C, R> {
  private final Search<C, R> state;
  private final Function<C, Digest> digester;
  private final @Nullable Digest digest;
  private final Map<Outcome, Node<C, R>> successors = new EnumMap<>(Outcome.class);

  Node(Search<C, R> state, Function<C, Digest> digester) {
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

  Node<C, R> after(Outcome outcome) {
    return successors.computeIfAbsent(
        outcome, o -> new Node<>(ask().next().apply(new Observation(o)), digester));
  }

  boolean hasSuccessor(Outcome outcome) {
    return successors.containsKey(outcome);
  }

  Collection<Node<C, R>> successors() {
    return successors.values();
  }

  /** Drops the futures that this outcome rules out. */
  void settle(Outcome outcome) {
    successors.keySet().removeIf(other -> other != outcome);
  }
}
