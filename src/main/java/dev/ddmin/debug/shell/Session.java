package dev.ddmin.debug.shell;

import static java.util.Objects.requireNonNull;

import dev.ddmin.debug.program.Expr;
import dev.ddmin.debug.program.Expr.Op;
import dev.ddmin.debug.program.Liveness;
import dev.ddmin.debug.program.Patch;
import dev.ddmin.debug.program.Point;
import dev.ddmin.debug.program.Program;
import dev.ddmin.debug.repair.Repair;
import dev.ddmin.debug.repair.Repairer;
import dev.ddmin.debug.repair.Task;
import dev.ddmin.debug.run.Builder;
import dev.ddmin.debug.run.Debuggee;
import dev.ddmin.debug.run.Stop;
import dev.ddmin.debug.state.Cell;
import dev.ddmin.debug.state.Position;
import dev.ddmin.debug.state.Spec;
import dev.ddmin.debug.state.Specification;
import dev.ddmin.debug.state.State;
import dev.ddmin.debug.symbolic.Environment;
import dev.ddmin.debug.tool.Deadline;
import dev.ddmin.debug.tool.DebugException;
import dev.ddmin.debug.tool.Toolchain;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A program that is being debugged: its run, what the user has said of it, and its repairs. */
public final class Session {
  private static final Duration REPLAY_LIMIT = Duration.ofSeconds(20);

  /**
   * What a search for a repair has come to.
   *
   * @param suspectLines those that localisation has named
   */
  public record Outcome(Kind kind, SortedSet<Integer> suspectLines) {
    /** Only the first has changed the program. */
    public enum Kind {
      REPAIRED,
      NEEDLESS,
      NONE,
      TOO_LARGE
    }
  }

  final Set<Integer> breakpoints = new TreeSet<>();
  private final Builder builder;
  private final Toolchain tools;
  private final Builder.Build original;
  private final Liveness liveness;
  private final Deque<Repair> repairs = new ArrayDeque<>(List.of(Repair.NONE));
  private final List<Patch> rejected = new ArrayList<>();
  private final Set<Long> corrected = new HashSet<>();
  private Specification specification = new Specification();
  private Builder.Build build;
  private Debuggee.Launch launch = new Debuggee.Launch(List.of(), Optional.empty());
  private @Nullable Debuggee debuggee;
  private @Nullable State start;
  private int specs;

  Session(Builder builder, Builder.Build build) {
    this.builder = builder;
    this.tools = builder.compiler().tools();
    this.original = build;
    this.build = build;
    this.liveness = new Liveness(build.program());
  }

  public Program program() {
    return build.program();
  }

  public Patch patch() {
    return build.patch();
  }

  Specification specification() {
    return specification;
  }

  Debuggee.Launch launch() {
    return launch;
  }

  /** The last run, which may have ended. */
  public Debuggee run() {
    if (debuggee == null) {
      throw new DebugException("the program is not running. 'start' runs it");
    }
    return debuggee;
  }

  boolean hasStarted() {
    return debuggee != null;
  }

  /** The state at which the program stands. */
  public State state() {
    if (run().stop().reason() == Stop.Reason.ENDED) {
      throw new DebugException(
          "the program has ended. 'start' runs it again, and 'break LINE' stops it in time");
    }
    return run().state();
  }

  /** The specs of earlier runs stay, unless those had another input. */
  void start(Debuggee.Launch how) {
    if (!how.equals(launch)) {
      specification = new Specification();
      launch = how;
    }
    long seed = debuggee == null ? 0 : debuggee.seed();
    debuggee = null;
    debuggee = new Debuggee(tools, build, launch, specification, seed);
    if (start == null || specification.specs().isEmpty()) {
      start = debuggee.state();
    }
    corrected.clear();
  }

  Stepper stepper(Deadline deadline) {
    state();
    return new Stepper(build, run(), specification, breakpoints, deadline);
  }

  void change(Cell cell, long value) {
    run().change(cell, value);
    corrected.add(cell.address());
  }

  boolean hasCorrections() {
    return !corrected.isEmpty() && run().stop().reason() != Stop.Reason.ENDED;
  }

  /** Takes the present state as right. */
  Spec spec() {
    List<Position.Frame> frames = state().position().frames();
    for (int i = 1; i < frames.size(); i++) {
      Point caller = frames.get(i - 1).point();
      if (!caller.code().contains(Op.CALL)) {
        throw new DebugException(
            "a repair cannot follow the call in line %d. Give the spec after it has returned"
                .formatted(caller.line()));
      }
    }
    if (run().stop().reason() == Stop.Reason.RUNAWAY) {
      throw new DebugException(
          "no right program comes to this round of the loop. 'leave' it first, or just 'repair'");
    }
    Spec spec = Spec.of(++specs, state(), corrected, liveness);
    specification.add(spec);
    corrected.clear();
    return spec;
  }

  /** The current program, with all that is known of how it should run. */
  public Task task() {
    Environment environment =
        new Environment(program(), specification, run().evaluatesArgumentsBackwards(), List.of());
    return new Task(environment, requireNonNull(start), repairs.element());
  }

  /** Finds the closest program that was not rejected, and goes on in it. */
  Outcome repair(Deadline deadline) {
    if (run().stop().isFailure()) {
      specification.addFailure(run().state().position());
    }
    try (Repairer repairer = new Repairer(tools, task(), true, deadline)) {
      Outcome.Kind kind = repairer.isNeedless() ? Outcome.Kind.NEEDLESS : search(repairer);
      return new Outcome(kind, repairer.suspectLines());
    }
  }

  private Outcome.Kind search(Repairer repairer) {
    Position here = run().state().position();
    boolean hasLostRun = false;
    try {
      for (Optional<Repair> found = repairer.next(); found.isPresent(); found = repairer.next()) {
        Repair repair = found.get();
        Optional<Builder.Build> patched =
            rejected.stream().anyMatch(repair.patch()::isLike)
                ? Optional.empty()
                : builder.build(program(), repair.patch());
        hasLostRun |= patched.isPresent();
        Optional<Debuggee> run = patched.flatMap(one -> replay(one).verify(repair.checkpoints()));
        if (run.isPresent()) {
          build = patched.orElseThrow();
          repairs.push(repair);
          debuggee = replay(build).resumeAt(run.get(), here, repair.checkpoints());
          hasLostRun = false;
          return Outcome.Kind.REPAIRED;
        }
      }
      return repairer.wasTooLarge() ? Outcome.Kind.TOO_LARGE : Outcome.Kind.NONE;
    } finally {
      if (hasLostRun) {
        returnTo(here);
      }
    }
  }

  /** Takes the last repair back. The run is still that of the repair, until {@link #returnTo}. */
  void reject() {
    if (repairs.size() == 1) {
      throw new DebugException("there is no repair to reject");
    }
    rejected.add(repairs.pop().patch());
    build =
        repairs.size() == 1
            ? original
            : builder.build(program(), repairs.element().patch()).orElseThrow();
  }

  /** Runs the current program to a position, and gives it the state of the spec there. */
  void returnTo(Position position) {
    Replay replay = replay(build);
    Debuggee run = replay.resumeAt(replay.start(), position, List.of());
    debuggee = run;
    Spec spec = specification.specs().get(run.state().position());
    if (spec != null && spec.state().regions().keySet().equals(run.state().regions().keySet())) {
      spec.required()
          .forEach(
              (address, value) ->
                  run.state()
                      .cellAt(address)
                      .filter(cell -> run.state().value(address) != value && value != Expr.FOREIGN)
                      .ifPresent(cell -> run.change(cell, value)));
    }
  }

  private Replay replay(Builder.Build of) {
    return new Replay(tools, of, launch, specification, run().seed(), Deadline.after(REPLAY_LIMIT));
  }
}
