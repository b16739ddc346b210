package dev.ddmin.debug.repair;

import dev.ddmin.debug.program.Point;
import dev.ddmin.debug.program.Variable;
import dev.ddmin.debug.state.Address;
import dev.ddmin.debug.state.Branch;
import dev.ddmin.debug.state.Position;
import dev.ddmin.debug.state.Region;
import dev.ddmin.debug.state.Spec;
import dev.ddmin.debug.symbolic.Circuit;
import dev.ddmin.debug.symbolic.Environment;
import dev.ddmin.debug.symbolic.Executor;
import dev.ddmin.debug.symbolic.Machine;
import dev.ddmin.debug.symbolic.Monitor;
import dev.ddmin.debug.symbolic.Variant;
import dev.ddmin.debug.tool.Deadline;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntSupplier;

/**
 * Requires of a run that it meets the specification. For a program with holes that makes a formula,
 * and for one without them it is a replay.
 */
final class Encoder implements Monitor {
  private static final int MAX_STEPS = 2_000_000;

  /** The formula has grown past what a solver would get through. */
  static final class TooLarge extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /** How far loops and calls are unrolled, and how large the circuit may grow. */
  record Bounds(Map<Point, Integer> iterations, int otherIterations, int depth, int gates) {
    static final Bounds NONE = new Bounds(Map.of(), 100_000, 5_000, 1);

    /** A repaired loop may run as long as it did, or over all nodes. */
    static Bounds of(Trace trace, int gates) {
      return new Bounds(trace.iterations, (int) trace.nodes() + 1, trace.deepest + 1, gates);
    }
  }

  /** For each variable that a spec does not require, the literals under which it differs. */
  final Map<Variable, List<Integer>> differences = new LinkedHashMap<>();

  /** The free branches that certainly went the other way. */
  final Set<Position> departures = new HashSet<>();

  final Progress progress;
  private final Circuit circuit;
  private final Machine machine;
  private final Set<Position> freeBranches;
  private final Bounds bounds;
  private final Deadline deadline;
  private int steps;

  Encoder(
      Task task, Circuit circuit, Set<Position> freeBranches, Bounds bounds, Deadline deadline) {
    this.circuit = circuit;
    this.freeBranches = freeBranches;
    this.bounds = bounds;
    this.deadline = deadline;
    machine = new Machine(circuit, this, task.start());
    progress = new Progress(task.specification(), machine);
  }

  /** Returns false if it is plain without a solver that no selection will do. */
  boolean encode(Environment environment, Variant variant) {
    try {
      new Executor(machine, environment, variant).run();
      return progress.hasReachedAll();
    } catch (Circuit.Contradiction e) {
      return false;
    }
  }

  @Override
  public void reach(Point point) {
    deadline.check();
    if (circuit.size() > bounds.gates || ++steps > MAX_STEPS) {
      throw new TooLarge();
    }
    progress.reach(point).ifPresent(this::require);
    if (progress.isComplete()) {
      throw new Done();
    }
  }

  private void require(Spec spec) {
    machine.arrive();
    spec.required()
        .forEach(
            (cell, value) -> {
              circuit.require(machine.get(cell).is(value));
              machine.set(cell, value);
            });
    for (Region region : spec.state().regions().values()) {
      long value = spec.state().value(region.address());
      if (!region.isNode() && region.type().isTracked() && value != Address.UNDEFINED) {
        int differs = Circuit.not(machine.get(region.address()).is(value));
        differences
            .computeIfAbsent(region.variable().orElseThrow(), any -> new ArrayList<>())
            .add(differs);
      }
    }
  }

  @Override
  public int decide(Point point, IntSupplier test) {
    Branch branch = progress.branchAt(point).orElse(null);
    if (branch == null) {
      return test.getAsInt();
    }
    if (branch.isForced()) {
      machine.arrive();
    }
    int outcome = test.getAsInt();
    int departs = branch.isTaken() ? Circuit.not(outcome) : outcome;
    if (!branch.isForced() && freeBranches.contains(branch.position())) {
      if (departs == Circuit.TRUE) {
        departures.add(branch.position());
      }
      return outcome;
    }
    fault(circuit.and(machine.guard(), departs));
    return branch.isTaken() ? Circuit.TRUE : Circuit.FALSE;
  }

  @Override
  public void fault(int literal) {
    circuit.require(Circuit.not(literal));
  }

  /** Past the last checkpoint, what the real program has not yet run cannot be held against it. */
  @Override
  public void unknownEffect(int literal) {
    if (progress.hasReachedAll()) {
      throw new Done();
    }
    fault(literal);
  }

  @Override
  public boolean mayRepeat(Point test, int iteration) {
    return iteration <= bounds.otherIterations
        || iteration <= bounds.iterations.getOrDefault(test, 0) + 1;
  }

  @Override
  public boolean mayCall(int depth) {
    return depth <= bounds.depth;
  }
}
