package dev.ddmin.workflow.triage;

import dev.ddmin.oracle.signature.Fault;
import dev.ddmin.request.Crash;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The crashes that are taken for one bug, and what their reductions have shown. */
final class Group {
  static final Comparator<Group> COMMONEST_FIRST =
      Comparator.comparingInt((Group group) -> -group.members.size())
          .thenComparing(group -> group.members.first(), Crash.BY_SIZE);

  /** How a crash failed, and how what it was reduced to did. */
  private record Change(Fault before, Fault after) {}

  final NavigableSet<Crash> members = new TreeSet<>(Crash.BY_SIZE);
  // Each with the smallest crash that showed it.
  private final Map<Fault, Crash> faults = new LinkedHashMap<>();
  private final Set<Change> changes = new HashSet<>();
  private Optional<Example> best = Optional.empty();
  boolean tried;

  /** The smallest come first. */
  void add(Crash crash, Fault fault) {
    members.add(crash);
    faults.putIfAbsent(fault, crash);
  }

  void learn(Fault ofCrash, Fault ofResult) {
    changes.add(new Change(ofCrash, ofResult));
  }

  void offer(Example example) {
    if (best.isEmpty() || Example.BEST_FIRST.compare(example, best.get()) <= 0) {
      best = Optional.of(example);
    }
  }

  Optional<Example> best() {
    return best;
  }

  boolean isReduced() {
    return best.filter(Example::complete).isPresent();
  }

  Set<Fault> faults() {
    return faults.keySet();
  }

  /** Whether the results of either show that the two are one bug. */
  boolean isLike(Group other) {
    return covers(other) || other.covers(this);
  }

  void absorb(Group other) {
    members.addAll(other.members);
    other.faults.forEach(faults::putIfAbsent);
    changes.addAll(other.changes);
    other.best.ifPresent(this::offer);
    tried |= other.tried;
  }

  private boolean covers(Group other) {
    for (Change change : changes) {
      Map.Entry<Fault, Crash> its = other.faults.entrySet().iterator().next();
      if (other.changes.stream().anyMatch(any -> any.after.equals(change.after))
          || other.faults.containsKey(change.after)
          || change.before.covers(its.getKey(), change.after, its.getValue())) {
        return true;
      }
    }
    return false;
  }
}
