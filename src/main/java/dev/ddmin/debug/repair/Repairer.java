package dev.ddmin.debug.repair;

import dev.ddmin.debug.program.Expr;
import dev.ddmin.debug.program.Point;
import dev.ddmin.debug.program.Statement;
import dev.ddmin.debug.state.Branch;
import dev.ddmin.debug.state.Position;
import dev.ddmin.debug.symbolic.Circuit;
import dev.ddmin.debug.symbolic.Variant;
import dev.ddmin.debug.tool.Deadline;
import dev.ddmin.debug.tool.Toolchain;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Searches for repairs, the closest first, in scopes that widen from the suspects to all code. */
public final class Repairer implements AutoCloseable {
  /** No repair has more changes than this. */
  public static final int MAX_CHANGES = 5;

  private static final int MAX_GATES = 1_500_000;
  private static final int MAX_GATES_FOR_OTHER_PATHS = 100_000;

  /** The scopes, from the narrowest. The first two keep to the path that the user has seen. */
  private enum Level {
    SUSPECTS,
    SUSPECTS_AND_GAPS,
    /** Also the earlier suspects, and where the run went wrong, any path. */
    OTHER_PATHS,
    FUNCTIONS,
    PROGRAM
  }

  /** A scope, and how many changes to allow in it. */
  private record Attempt(Level level, int changes) {}

  private final Toolchain tools;
  private final Task task;
  private final Deadline deadline;
  private final Trace trace;
  private final Optional<Suspects> suspects;
  private final Deque<Attempt> schedule = new ArrayDeque<>();
  private final Map<Level, Solver> solvers = new EnumMap<>(Level.class);
  private boolean wasTooLarge;

  /** Without localisation, every scope has all statements, and all gaps if it has any. */
  public Repairer(Toolchain tools, Task task, boolean localises, Deadline deadline) {
    this.tools = tools;
    this.task = task;
    this.deadline = deadline;
    trace = new Trace(task, deadline);
    suspects = localises ? Optional.of(new Suspects(trace, task)) : Optional.empty();
    // A user who forces branches has meant the others. One who does not may only mend what came of
    // them.
    boolean steers = task.specification().branches().values().stream().anyMatch(Branch::isForced);
    for (int changes = 1; changes <= 3; changes++) {
      schedule.add(new Attempt(Level.SUSPECTS, changes));
      if (!steers && changes == 1) {
        schedule.add(new Attempt(Level.OTHER_PATHS, changes));
      }
      schedule.add(new Attempt(Level.SUSPECTS_AND_GAPS, changes));
      if (changes == 2) {
        schedule.add(new Attempt(Level.OTHER_PATHS, 1));
      }
    }
    schedule.add(new Attempt(Level.SUSPECTS, MAX_CHANGES));
    schedule.add(new Attempt(Level.OTHER_PATHS, 3));
    schedule.add(new Attempt(Level.SUSPECTS_AND_GAPS, MAX_CHANGES));
    schedule.add(new Attempt(Level.FUNCTIONS, 3));
    schedule.add(new Attempt(Level.PROGRAM, MAX_CHANGES));
  }

  /** Whether the current program meets the specification as it is. */
  public boolean isNeedless() {
    return trace.failures.isEmpty();
  }

  /** The lines that localisation has left unlocked at first. */
  public SortedSet<Integer> suspectLines() {
    return suspects.stream()
        .flatMap(found -> found.nearest.stream())
        .map(Point::line)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** Whether all code was left unsearched, for its formula would have been too large. */
  public boolean wasTooLarge() {
    return wasTooLarge;
  }

  /** The next closest repair that holds when it is replayed. Throws when the deadline passes. */
  public Optional<Repair> next() {
    while (!schedule.isEmpty()) {
      Solver solver = solver(schedule.element().level);
      Optional<List<Integer>> selection = solver.next(schedule.element().changes);
      if (selection.isEmpty()) {
        schedule.remove();
        continue;
      }
      solver.exclude(selection.get());
      Optional<Repair> repair = replay(solver.sketch, selection.get());
      if (repair.isPresent()) {
        return repair;
      }
    }
    return Optional.empty();
  }

  private Optional<Repair> replay(Sketch sketch, List<Integer> selection) {
    Variant variant = sketch.variant.select(selection);
    Set<Position> seen = task.specification().branches().keySet();
    Encoder encoder = new Encoder(task, new Circuit(), seen, Encoder.Bounds.NONE, deadline);
    try {
      if (!encoder.encode(task.environment(), variant)) {
        return Optional.empty();
      }
    } catch (Encoder.TooLarge e) {
      return Optional.empty();
    }
    List<Position> order = List.copyOf(encoder.progress.reached);
    return Optional.of(new Repair(sketch.patch(selection), variant, order, encoder.departures));
  }

  private Solver solver(Level level) {
    Solver solver = solvers.get(level);
    if (solver == null) {
      solver = new Solver(tools.z3(deadline));
      solvers.put(level, solver);
      try {
        int gates = level == Level.OTHER_PATHS ? MAX_GATES_FOR_OTHER_PATHS : MAX_GATES;
        solver.encode(task, scope(level), Encoder.Bounds.of(trace, gates), deadline);
      } catch (Encoder.TooLarge e) {
        wasTooLarge |= level == Level.PROGRAM;
      }
    }
    return solver;
  }

  private Scope scope(Level level) {
    Set<Point> points = new LinkedHashSet<>(task.program().points());
    Set<Statement.Gap> gaps = new LinkedHashSet<>(task.program().gaps());
    Predicate<Expr> assignable = target -> true;
    boolean isWide = level == Level.FUNCTIONS || level == Level.PROGRAM;
    if (level == Level.SUSPECTS || level == Level.OTHER_PATHS) {
      gaps.clear();
    }
    if (suspects.isPresent() && level == Level.FUNCTIONS) {
      Set<String> functions = suspects.get().functions;
      points.removeIf(point -> !functions.contains(point.function()));
      gaps.removeIf(gap -> !functions.contains(gap.function()));
    } else if (suspects.isPresent() && !isWide) {
      points.retainAll(level == Level.OTHER_PATHS ? suspects.get().all : suspects.get().nearest);
      gaps.retainAll(suspects.get().gaps);
      assignable = suspects.get()::mayBeWrong;
    }
    Set<Position> free =
        switch (level) {
          case SUSPECTS, SUSPECTS_AND_GAPS -> task.current().departures();
          case OTHER_PATHS, FUNCTIONS -> trace.doubtfulBranches();
          case PROGRAM -> task.specification().branches().keySet();
        };
    return new Scope(points, gaps, assignable, free, isWide, isWide || trace.hasCrashed);
  }

  @Override
  public void close() {
    solvers.values().forEach(Solver::close);
  }
}
