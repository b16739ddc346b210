package dev.ddmin.debug.repair;

import dev.ddmin.debug.program.Expr.Op;
import dev.ddmin.debug.program.Point;
import dev.ddmin.debug.program.Program;
import dev.ddmin.debug.state.Specification;
import dev.ddmin.debug.state.State;
import dev.ddmin.debug.symbolic.Circuit;
import dev.ddmin.debug.symbolic.Environment;
import dev.ddmin.debug.symbolic.Executor;
import dev.ddmin.debug.symbolic.Machine;
import dev.ddmin.debug.symbolic.Monitor;
import java.util.Optional;

/**
 * What a repair starts from.
 *
 * @param start the state at the first point of main
 * @param current the program that the user has last been stepping through
 */
public record Task(Environment environment, State start, Repair current) {
  Program program() {
    return environment.program();
  }

  Specification specification() {
    return environment.specification();
  }

  /** The value of the condition at which a state stands; empty if it is opaque, or crashes. */
  public Optional<Boolean> conditionAt(State state) {
    Point point = state.position().point();
    if (!point.isCondition() || point.code().contains(Op.OPAQUE)) {
      return Optional.empty();
    }
    Machine machine = new Machine(new Circuit(), new Preview(), state);
    try {
      return Optional.of(
          new Executor(machine, environment, current.variant()).holds(state.position()));
    } catch (Monitor.Done e) {
      return Optional.empty();
    }
  }

  /** Gives up at a fault, and on calls that take long. */
  private static final class Preview implements Monitor {
    private int stepsLeft = 1000;

    @Override
    public void fault(int literal) {
      throw new Done();
    }

    @Override
    public void reach(Point point) {
      if (--stepsLeft < 0) {
        throw new Done();
      }
    }
  }
}
