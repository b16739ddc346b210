package dev.ddmin.debug.state;

import dev.ddmin.debug.program.Opaque;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** All that is known of how the program should run. */
public final class Specification {
  private final Map<Position, Spec> specs = new LinkedHashMap<>();
  private final Map<Position, Branch> branches = new LinkedHashMap<>();
  private final Map<Integer, Map<Position, Effect>> effects = new HashMap<>();
  private final Set<Position> failedStatements = new HashSet<>();

  public Map<Position, Spec> specs() {
    return Collections.unmodifiableMap(specs);
  }

  public Map<Position, Branch> branches() {
    return Collections.unmodifiableMap(branches);
  }

  public Map<Position, Effect> effectsOf(Opaque opaque) {
    return effects.getOrDefault(opaque.id(), Map.of());
  }

  /** The positions that a repaired program must come to. */
  public Set<Position> checkpoints() {
    Set<Position> all = new LinkedHashSet<>(specs.keySet());
    branches.values().stream().filter(Branch::isForced).forEach(one -> all.add(one.position()));
    return all;
  }

  /** The statements of main in which the program has crashed or hung, and must do so no more. */
  public Set<Position> failedStatements() {
    return Collections.unmodifiableSet(failedStatements);
  }

  public void addFailure(Position position) {
    Position.Frame main = position.frames().get(0);
    failedStatements.add(
        new Position(List.of(new Position.Frame(main.point(), 0, main.iterations()))));
  }

  /** It takes the place of one at the same position. */
  public void add(Spec spec) {
    specs.put(spec.position(), spec);
  }

  public void add(Branch branch) {
    branches.merge(
        branch.position(), branch, (old, now) -> old.isForced() && !now.isForced() ? old : now);
  }

  public void add(Opaque opaque, Effect effect) {
    effects
        .computeIfAbsent(opaque.id(), id -> new LinkedHashMap<>())
        .put(effect.position(), effect);
  }

  /** Returns whether there was such a spec. */
  public boolean forget(int number) {
    return specs.values().removeIf(spec -> spec.number() == number);
  }

  /** Drops all that the user has said. */
  public void forgetAll() {
    specs.clear();
    branches.clear();
    failedStatements.clear();
  }
}
