package dev.ddmin.engine;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.search.Observation;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The open questions that a search may come to from where it stands, the likeliest first. A run
 * that is yet to come is guessed to give no hints.
 */
final class Forecast<C, R> {
  // Every state ahead holds a candidate, so the tree is bounded in states and in bytes.
  private static final int MAX_STATES = 4096;
  private static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 5;
  // No guess is taken for certain, or a wrong one would never be hedged.
  private static final double MIN_CHANCE = 0.01;

  /** The future in which a node hears this, after the futures that lead to that node. */
  private record Branch<C, R>(
      SpeculationNode<C, R> node, Observation seen, double chance, @Nullable Branch<C, R> before) {}

  private final Function<Digest, Optional<Verdict>> decided;
  private final Outcome usualMiss;
  private final Queue<Branch<C, R>> frontier =
      new PriorityQueue<>(Comparator.comparingDouble(branch -> -branch.chance));
  private final Set<Digest> reachable = new HashSet<>();
  private int states;
  private long bytes;

  /** A candidate that does not fail is expected to have the usual miss as its outcome. */
  Forecast(
      SpeculationNode<C, R> present,
      Function<Digest, Optional<Verdict>> decided,
      Outcome usualMiss) {
    this.decided = decided;
    this.usualMiss = usualMiss;
    Deque<SpeculationNode<C, R>> unvisited = new ArrayDeque<>();
    for (SpeculationNode<C, R> node = present; node != null; node = unvisited.poll()) {
      if (!node.isDone()) {
        count(node);
        Optional<Verdict> known = decided.apply(node.digest());
        if (known.isPresent()) {
          node.settle(node.observe(known.get()));
        }
        unvisited.addAll(node.successors());
      }
    }
    fork(present, 1, null);
  }

  /** Whether a future that has been worked out, and is still possible, asks about this. */
  boolean reaches(Digest digest) {
    return reachable.contains(digest);
  }

  /** The next likeliest question after the present one. Only this works out new states. */
  Optional<SpeculationNode<C, R>> next() {
    for (Branch<C, R> branch = frontier.poll(); branch != null; branch = frontier.poll()) {
      boolean isNew = !branch.node.hasSuccessor(branch.seen);
      if (isNew && (states >= MAX_STATES || bytes >= MAX_BYTES)) {
        continue;
      }
      SpeculationNode<C, R> node = branch.node.after(branch.seen);
      if (node.isDone()) {
        continue;
      }
      if (isNew) {
        count(node);
      }
      Optional<Observation> given = given(node, branch);
      if (given.isEmpty()) {
        fork(node, branch.chance, branch);
        return Optional.of(node);
      }
      frontier.add(new Branch<>(node, given.get(), branch.chance, branch));
    }
    return Optional.empty();
  }

  private void count(SpeculationNode<C, R> node) {
    reachable.add(node.digest());
    states++;
    bytes += node.digest().size();
  }

  private void fork(SpeculationNode<C, R> node, double chance, @Nullable Branch<C, R> before) {
    double fails = Math.max(MIN_CHANCE, Math.min(1 - MIN_CHANCE, node.ask().failChance()));
    frontier.add(new Branch<>(node, new Observation(usualMiss), chance * (1 - fails), before));
    frontier.add(new Branch<>(node, new Observation(FAIL), chance * fails, before));
  }

  /** What is known, or what this future has already assumed. */
  private Optional<Observation> given(SpeculationNode<C, R> node, Branch<C, R> future) {
    Optional<Observation> known = decided.apply(node.digest()).map(node::observe);
    for (Branch<C, R> past = future; known.isEmpty() && past != null; past = past.before) {
      if (past.node.digest().equals(node.digest())) {
        return Optional.of(past.seen);
      }
    }
    return known;
  }
}
