package dev.ddmin.debug.repair;

import dev.ddmin.debug.program.Point;
import dev.ddmin.debug.state.Branch;
import dev.ddmin.debug.state.Position;
import dev.ddmin.debug.state.Spec;
import dev.ddmin.debug.state.Specification;
import dev.ddmin.debug.symbolic.Machine;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

/** How far a run has come through the specification. */
final class Progress {
  /** The checkpoints, as they were reached. */
  final Set<Position> reached = new LinkedHashSet<>();

  private final Specification specification;
  private final Machine machine;
  private final Set<Position> checkpoints;
  private final Set<Position> toSurvive;
  private final Set<Point> watched = new HashSet<>();
  private boolean isSurviving;
  private boolean isDeciding;

  Progress(Specification specification, Machine machine) {
    this.specification = specification;
    this.machine = machine;
    checkpoints = specification.checkpoints();
    toSurvive = new HashSet<>(specification.failedStatements());
    checkpoints.forEach(position -> watched.add(position.point()));
    specification.branches().keySet().forEach(position -> watched.add(position.point()));
  }

  /** Notes that the machine has come to a point, and gives the spec that stands there. */
  Optional<Spec> reach(Point point) {
    if (machine.depth() == 1) {
      isSurviving = !toSurvive.isEmpty() && toSurvive.remove(machine.position());
    }
    isDeciding = branchAt(point).filter(Branch::isForced).isPresent();
    Optional<Position> position = positionAt(point);
    position.filter(checkpoints::contains).ifPresent(reached::add);
    return position.map(specification.specs()::get);
  }

  Optional<Branch> branchAt(Point point) {
    return positionAt(point).map(specification.branches()::get);
  }

  boolean hasReachedAll() {
    return reached.size() == checkpoints.size();
  }

  /** Whether nothing is required from this point on. */
  boolean isComplete() {
    return hasReachedAll() && toSurvive.isEmpty() && !isSurviving && !isDeciding;
  }

  private Optional<Position> positionAt(Point point) {
    return watched.contains(point) ? Optional.of(machine.position()) : Optional.empty();
  }
}
