package dev.ddmin.debug.shell;

import dev.ddmin.debug.program.Point;
import dev.ddmin.debug.program.Program;
import dev.ddmin.debug.program.Statement;
import dev.ddmin.debug.run.Builder;
import dev.ddmin.debug.run.Debuggee;
import dev.ddmin.debug.run.Plan;
import dev.ddmin.debug.run.Stop;
import dev.ddmin.debug.state.Branch;
import dev.ddmin.debug.state.Specification;
import dev.ddmin.debug.tool.Deadline;
import dev.ddmin.debug.tool.DebugException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Moves a running program on, as gdb's commands do, and notes the way that it goes. */
record Stepper(
    Builder.Build build,
    Debuggee debuggee,
    Specification specification,
    Set<Integer> breakpoints,
    Deadline deadline) {
  /** Runs to the next line. With a crashed statement it goes on after that. */
  Stop line(boolean entersCalls, boolean skips) {
    Point here = here();
    // A loop on one line stops at each round only for a user who has come into its body.
    Predicate<Point> isNewLine =
        point ->
            point.line() != here.line()
                || (point.isLoop()
                    && point.span().end() <= here.span().start()
                    && here.kind() != Point.Kind.CLAUSE
                    && !here.isLoop());
    Plan plan =
        plan()
            .skip(skips)
            .stop(Plan.Where.SAME_CALL, point -> isShown(point) && isNewLine.test(point))
            .stop(Plan.Where.CALLERS, this::isShown)
            .stop(Plan.Where.CALLEES, point -> entersCalls && isShown(point));
    Stop stop = debuggee.resume(plan, deadline);
    // The rounds of a loop that was run in one step have not been seen.
    if (stop.branches().stream().map(one -> one.position().point()).distinct().count()
            == stop.branches().size()
        && !skips) {
      stop.branches().forEach(specification::add);
    }
    return stop;
  }

  Stop toBreakpoint(boolean skips) {
    return debuggee.resume(plan().skip(skips), deadline);
  }

  Stop toCaller(boolean skips) {
    return debuggee.resume(plan().skip(skips).stop(Plan.Where.CALLERS, this::isShown), deadline);
  }

  /** Takes the condition on this line as true, or else that of the next loop. */
  Stop enter() {
    Predicate<Point> test =
        conditionOnLine().<Predicate<Point>>map(point -> point::equals).orElse(Point::isLoop);
    if (!test.test(here()) && loopsAround().findAny().isEmpty() && laterPoints().noneMatch(test)) {
      throw new DebugException(
          "no loop lies ahead in " + here().function() + ". 'step' goes into a call");
    }
    return force(test, Plan.Force.TRUE);
  }

  /** Ends the innermost loop at its next test. Outside any, the next loop is not begun. */
  Stop leave() {
    Point test =
        conditionOnLine()
            .filter(point -> point.isLoop() || debuggee.stop().isInStatement())
            .or(() -> loopsAround().findFirst().map(Statement.Loop::test))
            .or(this::conditionOnLine)
            .or(() -> laterPoints().filter(Point::isLoop).findFirst())
            .orElseThrow(
                () -> new DebugException("this is in no loop. 'finish' leaves a function"));
    return force(test::equals, Plan.Force.FALSE);
  }

  Stop flip() {
    Point test =
        conditionOnLine()
            .orElseThrow(
                () ->
                    new DebugException(
                        "this line has no condition. Flip when the program stands at an if or a"
                            + " loop"));
    if (debuggee.stop().isInStatement() && test.equals(here())) {
      throw new DebugException(
          "this condition crashes. 'enter' takes it as true, and 'leave' as false");
    }
    return force(test::equals, Plan.Force.FLIP);
  }

  private Stop force(Predicate<Point> test, Plan.Force how) {
    boolean wasEndless =
        debuggee.stop().reason() == Stop.Reason.RUNAWAY
            || debuggee.stop().reason() == Stop.Reason.TOO_DEEP;
    if (!test.test(here())) {
      int depth = debuggee.state().position().depth();
      Plan plan =
          new Plan(build.program())
              .skip(debuggee.stop().isInStatement())
              .stop(Plan.Where.SAME_CALL, test.or(point -> point.kind() == Point.Kind.EXIT))
              .stop(Plan.Where.CALLERS, this::isShown);
      Stop stop = debuggee.resume(plan, deadline);
      if (stop.reason() != Stop.Reason.ARRIVED
          || !test.test(here())
          || debuggee.state().position().depth() != depth) {
        return stop;
      }
    }
    // A condition is still run for its effects, unless it has just crashed.
    boolean skips =
        how != Plan.Force.FLIP
            && (debuggee.stop().isInStatement() || !here().code().mayHaveEffects());
    Plan plan =
        plan()
            .force(how)
            .skip(skips)
            .stop(Plan.Where.SAME_CALL, this::isShown)
            .stop(Plan.Where.CALLERS, this::isShown);
    Stop stop = debuggee.resume(plan, deadline);
    // That an endless loop was left in its millionth round says nothing of the right one.
    stop.branches().stream()
        .limit(wasEndless ? 0 : 1)
        .forEach(
            branch -> specification.add(new Branch(branch.position(), branch.isTaken(), true)));
    return stop;
  }

  private Optional<Point> conditionOnLine() {
    Point here = here();
    boolean isLoopStep = here.kind() == Point.Kind.CLAUSE;
    return build.program().points().stream()
        .filter(point -> point.isCondition() && point.line() == here.line())
        .filter(
            point -> point.span().start() >= here.span().start() || (isLoopStep && point.isLoop()))
        .findFirst();
  }

  /** The innermost first. */
  private Stream<Statement.Loop> loopsAround() {
    int at = here().span().start();
    return build.program().loops().stream()
        .filter(loop -> loop.span().start() <= at && at < loop.span().end());
  }

  private Stream<Point> laterPoints() {
    Point here = here();
    return build.program().points().stream()
        .filter(point -> point.function().equals(here.function()) && point.id() > here.id());
  }

  private boolean isShown(Point point) {
    return !build.patch().removed().contains(point);
  }

  private Point here() {
    return debuggee.state().position().point();
  }

  /** As in gdb, a breakpoint is at the first point of its line. */
  private Plan plan() {
    Set<Point> stops = new HashSet<>();
    breakpoints.forEach(line -> pointAt(build.program(), line).ifPresent(stops::add));
    return new Plan(build.program()).stop(Plan.Where.BREAKPOINT, stops::contains);
  }

  /** The first point at or after a line. */
  static Optional<Point> pointAt(Program program, int line) {
    return program.points().stream()
        .filter(point -> point.canStop() && point.line() >= line)
        .min(Comparator.comparingInt(point -> point.span().start()));
  }
}
