package dev.ddmin.debug.bench;

import dev.ddmin.debug.program.Expr.Op;
import dev.ddmin.debug.program.Point;
import dev.ddmin.debug.program.Routine;
import dev.ddmin.debug.run.Stop;
import dev.ddmin.debug.shell.Interpreter;
import dev.ddmin.debug.shell.Session;
import dev.ddmin.debug.state.Address;
import dev.ddmin.debug.state.Branch;
import dev.ddmin.debug.state.Cell;
import dev.ddmin.debug.state.Position;
import dev.ddmin.debug.state.Region;
import dev.ddmin.debug.state.State;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Steps through a faulty program with the right one in mind, by the shell's commands alone. It
 * forces a branch that would go wrong, and gives a spec at each call, each return and each round of
 * a loop.
 */
final class SimulatedUser {
  /** A stop of the right program, and the way that it went from there. */
  private record Moment(State state, boolean isChecked, Optional<Boolean> branch) {
    Point point() {
      return state.position().point();
    }
  }

  /**
   * How a walk has ended.
   *
   * @param isWhole false if a crash has kept it from following the right program to its end
   */
  record Walk(int corrections, boolean isWhole) {}

  private final List<Moment> moments = new ArrayList<>();
  private final List<String> functions;

  SimulatedUser(Interpreter right, Faults faults) {
    Session session = right.session();
    functions =
        session.program().routines().values().stream()
            .filter(one -> faults.isMarked(one.exit().line()))
            .map(Routine::name)
            .toList();
    start(right);
    int depth = 1;
    while (session.run().stop().reason() != Stop.Reason.ENDED) {
      State state = session.state();
      Point point = state.position().point();
      right.execute("next");
      boolean isChecked =
          state.position().depth() != depth || point.isLoop() || point.kind() == Point.Kind.EXIT;
      moments.add(
          new Moment(
              state,
              isChecked,
              session.run().stop().branches().stream().map(Branch::isTaken).findFirst()));
      depth = state.position().depth();
    }
    // Nothing is left to check at the brace of main.
    moments.remove(moments.size() - 1);
  }

  private void start(Interpreter shell) {
    functions.forEach(function -> shell.execute("break " + function));
    shell.execute("start");
  }

  Walk walk(Interpreter shell) {
    start(shell);
    Session session = shell.session();
    int corrections = 0;
    boolean isDue = false;
    for (Moment moment : moments) {
      isDue |= moment.isChecked;
      if (!hasStop(session, moment.point().line())) {
        continue;
      }
      Position here = session.run().state().position();
      if (here.depth() != moment.state.position().depth()
          || here.point().line() != moment.point().line()
          || session.run().stop().reason() == Stop.Reason.ENDED) {
        return new Walk(corrections + 1, false);
      }
      if (isDue) {
        corrections += correct(shell, moment.state);
        shell.execute("spec");
        isDue = false;
      }
      if (moment.equals(moments.get(moments.size() - 1))) {
        break;
      }
      Optional<Boolean> natural = session.task().conditionAt(session.state());
      boolean goesWrong = natural.isPresent() && !natural.equals(moment.branch);
      String force = moment.branch.map(isTaken -> isTaken ? "enter" : "leave").orElse("next");
      // With next, a loop that has lost its whole body would run all its rounds at once.
      boolean isEmptyLoop = here.point().isLoop() && !hasStop(session, here.point().line() + 1);
      shell.execute(!goesWrong && !isEmptyLoop ? "next" : here.point().isLoop() ? force : "flip");
      corrections += goesWrong ? 1 : 0;
      if (session.run().stop().isFailure()) {
        corrections++;
        if (here.point().code().contains(Op.CALL) || !session.run().stop().isInStatement()) {
          return new Walk(corrections, false);
        }
        shell.execute(force);
      }
    }
    return new Walk(corrections, true);
  }

  private static boolean hasStop(Session session, int line) {
    return session.program().points().stream()
        .anyMatch(
            point ->
                point.line() == line
                    && point.canStop()
                    && !session.patch().removed().contains(point));
  }

  private static int correct(Interpreter shell, State right) {
    int corrections = 0;
    int depth = right.position().depth();
    for (Region region : right.regions().values()) {
      if (right.isFreed(region) || (region.depth() > 1 && region.depth() < depth)) {
        continue;
      }
      for (Cell cell : region.cells()) {
        State now = shell.session().state();
        long value = right.value(cell.address());
        boolean isDangling = right.regionAt(value).filter(right::isFreed).isPresent();
        boolean isWrong =
            now.value(cell.address()) != value
                || now.regionAt(value).filter(now::isFreed).isPresent();
        if (isWrong && !isDangling && value != Address.UNDEFINED) {
          String frame = region.depth() == 1 ? "main::" : "";
          shell.execute("change " + frame + right.name(cell.address()) + " = " + right.show(cell));
          corrections++;
        }
      }
    }
    return corrections;
  }
}
