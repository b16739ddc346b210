package dev.ddmin.debug.repair;

import dev.ddmin.debug.program.Point;
import dev.ddmin.debug.program.Statement;
import dev.ddmin.debug.state.Address;
import dev.ddmin.debug.state.Branch;
import dev.ddmin.debug.state.Position;
import dev.ddmin.debug.state.Spec;
import dev.ddmin.debug.symbolic.Circuit;
import dev.ddmin.debug.symbolic.Executor;
import dev.ddmin.debug.symbolic.Machine;
import dev.ddmin.debug.symbolic.Monitor;
import dev.ddmin.debug.symbolic.Value;
import dev.ddmin.debug.tool.Deadline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A forward run of the current program, which is put right wherever the user has put it right. The
 * specs cut it into segments.
 */
final class Trace implements Monitor {
  private static final int MAX_STEPS = 1_000_000;
  private static final int MAX_ITERATIONS = 20_000;
  private static final int MAX_DEPTH = 2_000;

  /** One run of a point's code. */
  static final class Step {
    final Point point;
    final int depth;
    final Set<Long> reads = new HashSet<>();
    final List<Statement.Gap> gapsBefore;
    @Nullable Position seenBranch;

    /** Whether it has crashed, or has gone another way than the user wants. */
    boolean hasFailed;

    boolean hasCrashed;

    Step(Point point, int depth, List<Statement.Gap> gapsBefore) {
      this.point = point;
      this.depth = depth;
      this.gapsBefore = List.copyOf(gapsBefore);
    }
  }

  /** A cell has got a value. */
  record Write(Step step, long cell, long value) {}

  /**
   * A part of the run that went wrong.
   *
   * @param wanted the right value of each cell that is wrong at its end
   */
  record Segment(List<Step> steps, List<Write> writes, Map<Long, Long> wanted) {}

  final List<Segment> failures = new ArrayList<>();

  /** The points that have run in a segment that went right. */
  final Set<Point> passed = new HashSet<>();

  final Map<Point, Integer> iterations = new HashMap<>();
  int deepest = 1;
  boolean hasCrashed;

  private final Machine machine;
  private final Progress progress;
  private final Task task;
  private final Deadline deadline;
  private final Map<Integer, Step> current = new HashMap<>();
  private final List<Statement.Gap> gaps = new ArrayList<>();
  private final Set<Point> endless = new HashSet<>();
  private List<Step> steps = new ArrayList<>();
  private List<Write> writes = new ArrayList<>();
  private boolean hasCrashedLast;
  private boolean isTooDeep;
  private int count;

  Trace(Task task, Deadline deadline) {
    this.task = task;
    this.deadline = deadline;
    machine = new Machine(new Circuit(), this, task.start());
    progress = new Progress(task.specification(), machine);
    new Executor(machine, task.environment(), task.current().variant()).run();
    if (!progress.hasReachedAll()) {
      steps.forEach(step -> step.hasFailed |= step.point.isCondition() || step.depth == 1);
    }
    endSegment(Map.of());
    iterations.keySet().removeAll(endless);
  }

  /** The branches seen where it went wrong. The user may have corrected only what came of them. */
  Set<Position> doubtfulBranches() {
    Set<Position> doubtful = new HashSet<>(task.current().departures());
    failures.stream()
        .flatMap(segment -> segment.steps.stream())
        .flatMap(step -> Stream.ofNullable(step.seenBranch))
        .forEach(doubtful::add);
    return doubtful;
  }

  /** How many nodes the run has allocated. */
  long nodes() {
    return machine.get(Address.ALLOCATIONS).number(0);
  }

  @Override
  public void reach(Point point) {
    deadline.check();
    Optional<Spec> spec = progress.reach(point);
    if (spec.isPresent()) {
      // The gaps before the point end this segment, and its code begins the next.
      steps.add(new Step(task.program().routine(point.function()).exit(), machine.depth(), gaps));
      gaps.removeIf(gap -> !gap.nextPoint().equals(Optional.of(point)));
      correct(spec.get());
    }
    Step step = new Step(point, machine.depth(), gaps);
    gaps.clear();
    current.put(step.depth, step);
    steps.add(step);
    if (++count > MAX_STEPS || progress.isComplete() || hasCrashedLast) {
      throw new Done();
    }
  }

  private void correct(Spec spec) {
    Map<Long, Long> wanted = new HashMap<>(spec.required());
    wanted.entrySet().removeIf(cell -> machine.get(cell.getKey()).number(0) == cell.getValue());
    endSegment(wanted);
    spec.state().values().forEach(machine::set);
  }

  private void endSegment(Map<Long, Long> wanted) {
    if (!wanted.isEmpty() || steps.stream().anyMatch(step -> step.hasFailed)) {
      failures.add(new Segment(steps, writes, wanted));
    } else {
      steps.forEach(step -> passed.add(step.point));
    }
    steps = new ArrayList<>();
    writes = new ArrayList<>();
  }

  @Override
  public int decide(Point point, IntSupplier test) {
    int outcome = test.getAsInt();
    Branch branch = progress.branchAt(point).orElse(null);
    if (branch == null
        || (!branch.isForced() && task.current().departures().contains(branch.position()))) {
      return outcome;
    }
    int wanted = branch.isTaken() ? Circuit.TRUE : Circuit.FALSE;
    if (outcome != wanted) {
      fail();
    }
    step().seenBranch = branch.position();
    return wanted;
  }

  @Override
  public void fault(int literal) {
    fail();
    step().hasCrashed = true;
    hasCrashed = true;
    hasCrashedLast = progress.hasReachedAll();
    throw new Skip();
  }

  /** A statement that made a call may have begun before the last spec. */
  private void fail() {
    step().hasFailed = true;
    if (steps.lastIndexOf(step()) < 0) {
      steps.add(step());
    }
  }

  @Override
  public void unknownEffect(int literal) {
    if (progress.hasReachedAll()) {
      throw new Done();
    }
    fault(literal);
  }

  @Override
  public boolean mayRepeat(Point test, int iteration) {
    iterations.merge(test, iteration, Math::max);
    if (iteration > MAX_ITERATIONS) {
      endless.add(test);
    }
    return iteration <= MAX_ITERATIONS;
  }

  @Override
  public boolean mayCall(int depth) {
    isTooDeep |= depth > MAX_DEPTH;
    deepest = isTooDeep ? Math.min(deepest, (int) nodes() + 4) : Math.max(deepest, depth);
    return depth <= MAX_DEPTH;
  }

  @Override
  public void pass(Statement.Gap gap) {
    gaps.add(gap);
  }

  @Override
  public void read(long cell) {
    step().reads.add(cell);
  }

  @Override
  public void write(long cell, Value value) {
    writes.add(new Write(step(), cell, value.number(0)));
  }

  /** Inserted code has no point, and counts as part of the step before it. */
  private Step step() {
    return current.computeIfAbsent(
        machine.depth(), depth -> new Step(task.start().position().point(), depth, List.of()));
  }
}
