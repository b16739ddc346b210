package dev.ddmin.debug.shell;

import dev.ddmin.debug.program.Expr.Op;
import dev.ddmin.debug.run.Builder;
import dev.ddmin.debug.run.Debuggee;
import dev.ddmin.debug.run.Plan;
import dev.ddmin.debug.run.Stop;
import dev.ddmin.debug.state.Branch;
import dev.ddmin.debug.state.Position;
import dev.ddmin.debug.state.Spec;
import dev.ddmin.debug.state.Specification;
import dev.ddmin.debug.tool.Deadline;
import dev.ddmin.debug.tool.Toolchain;
import java.util.List;
import java.util.Optional;

/**
 * Patches a running program: its repaired text is compiled, and run to where the user stands. On
 * the way, the real process is held to every spec.
 */
record Replay(
    Toolchain tools,
    Builder.Build build,
    Debuggee.Launch launch,
    Specification specification,
    long seed,
    Deadline deadline) {
  /** Empty if the build fails the specification. Else it stands at the last checkpoint. */
  Optional<Debuggee> verify(List<Position> checkpoints) {
    Debuggee run = start();
    for (Position position : checkpoints) {
      Spec spec = specification.specs().get(position);
      Branch branch = specification.branches().get(position);
      if (!runTo(run, position)
          || (spec != null && spec.firstDifference(run.state()).isPresent())) {
        return Optional.empty();
      }
      if (branch != null && branch.isForced() && !goes(run, branch)) {
        return Optional.empty();
      }
    }
    return Optional.of(run);
  }

  /** Brings a run to a position. If the program no longer comes there, to the last checkpoint. */
  Debuggee resumeAt(Debuggee run, Position position, List<Position> checkpoints) {
    Debuggee placed = run;
    if (!runTo(run, position)) {
      placed = start();
      if (!runTo(placed, position)) {
        placed = verify(checkpoints).orElseGet(this::start);
      }
    }
    // The user has seen the output up to here.
    placed.takeOutput();
    return placed;
  }

  Debuggee start() {
    return new Debuggee(tools, build, launch, specification, seed);
  }

  private boolean runTo(Debuggee run, Position position) {
    if (run.stop().reason() == Stop.Reason.ARRIVED && !run.state().position().equals(position)) {
      run.resume(new Plan(build.program()).stopAt(position), deadline);
    }
    return run.stop().reason() == Stop.Reason.ARRIVED && run.state().position().equals(position);
  }

  /**
   * The stops within the calls of the condition must not be passed, for they may be checkpoints.
   */
  private boolean goes(Debuggee run, Branch branch) {
    if (branch.position().point().code().contains(Op.CALL)) {
      return true;
    }
    Plan plan = new Plan(build.program()).stop(Plan.Where.SAME_CALL, any -> true);
    return run.resume(plan, deadline).branches().stream()
        .findFirst()
        .filter(seen -> seen.isTaken() == branch.isTaken())
        .isPresent();
  }
}
