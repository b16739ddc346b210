package dev.ddmin.debug.repair;

import static java.util.stream.Collectors.joining;

import dev.ddmin.debug.program.Expr;
import dev.ddmin.debug.program.Expr.Op;
import dev.ddmin.debug.program.Patch;
import dev.ddmin.debug.program.Point;
import dev.ddmin.debug.program.Program;
import dev.ddmin.debug.program.Statement;
import dev.ddmin.debug.program.Variable;
import dev.ddmin.debug.state.Address;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Where a fault may be. In each segment that went wrong, the user's state is carried backwards over
 * the writes. A write is suspect if it changes the distance between that backward state and the
 * forward one, which is the number of cells in which they differ.
 */
final class Suspects {
  /** Those of the last call before each failure that are suspect, or that decide what is run. */
  final Set<Point> nearest = new LinkedHashSet<>();

  /** The gaps that those calls have passed. */
  final Set<Statement.Gap> gaps = new LinkedHashSet<>();

  /** The same points, however long before a failure. */
  final Set<Point> all = new LinkedHashSet<>();

  /** The functions that have run in a segment that went wrong. */
  final Set<String> functions = new HashSet<>();

  /** The cells that were wrong, or were read by a step that failed. */
  private final Set<Long> cells = new HashSet<>();

  private final Program program;
  private final String inserted;

  private final Set<Point> trusted = new HashSet<>();

  Suspects(Trace trace, Task task) {
    Patch current = task.current().patch();
    // A user who has looked into some functions has had reason to step over the others.
    Set<String> inspected = new HashSet<>(Set.of("main"));
    task.specification()
        .checkpoints()
        .forEach(position -> inspected.add(position.point().function()));
    trace.passed.stream()
        .filter(point -> inspected.size() > 1 && !inspected.contains(point.function()))
        .forEach(trusted::add);
    program = task.program();
    inserted = current.insertions().stream().map(Patch.Insertion::text).collect(joining());
    trace.failures.forEach(this::localise);
    // What an earlier repair has changed may have to change again.
    nearest.addAll(current.changedPoints());
    current.insertions().forEach(insertion -> gaps.add(insertion.gap()));
    all.addAll(nearest);
    nearest.forEach(point -> functions.add(point.function()));
    gaps.forEach(gap -> functions.add(gap.function()));
  }

  /** Whether one of those cells may be the one that an inserted statement assigns to. */
  boolean mayBeWrong(Expr target) {
    return target.op() == Op.DEREFERENCE
        || inserted.contains(target.name())
        || cells.stream().anyMatch(cell -> mayBe(target, cell));
  }

  private boolean mayBe(Expr target, long cell) {
    Optional<Variable> variable =
        Optional.of(cell)
            .filter(any -> !Address.isNode(Address.base(cell)))
            .map(Address::variableId)
            .filter(id -> id < program.variables().size())
            .map(program::variable);
    if (target.op() == Op.VARIABLE) {
      return variable.filter(one -> one.id() == target.number()).isPresent();
    }
    return Address.offset(cell) == target.number()
        && variable.filter(one -> one.type().isScalar()).isEmpty();
  }

  /** Main is the test, and is near only where it works on the heap itself, after its last call. */
  private void localise(Trace.Segment segment) {
    Set<Trace.Step> suspects = backwards(segment);
    List<Trace.Step> steps = segment.steps();
    int start = lastCall(segment);
    int end = steps.size();
    while (end > start && steps.get(end - 1).depth == 1) {
      end--;
    }
    boolean mainWorks =
        end == start || steps.subList(end, steps.size()).stream().anyMatch(suspects::contains);
    for (int i = 0; i < steps.size(); i++) {
      Trace.Step step = steps.get(i);
      boolean isOwnWork = mainWorks && i >= end;
      if (suspects.contains(step) || step.point.isCondition()) {
        boolean isNear =
            i >= start && (step.depth > 1 || isOwnWork) && !trusted.contains(step.point);
        (isNear || step.hasFailed ? nearest : all).add(step.point);
      }
      for (Statement.Gap gap : i >= start ? step.gapsBefore : List.<Statement.Gap>of()) {
        boolean isTrusted =
            trusted.stream().anyMatch(point -> point.function().equals(gap.function()));
        if (!isTrusted && (isOwnWork || !gap.function().equals("main"))) {
          gaps.add(gap);
        }
      }
      functions.add(step.point.function());
    }
    // A call that was under way when the segment began has its step in an earlier one.
    suspects.removeAll(new HashSet<>(steps));
    suspects.forEach(step -> (step.depth > 1 ? nearest : all).add(step.point));
  }

  /**
   * Undoing a write to a differing cell shortens the distance, and what it has read may then be
   * what differs. A write of a wanted value to another cell has missed its target.
   */
  private Set<Trace.Step> backwards(Trace.Segment segment) {
    Set<Trace.Step> suspects = new LinkedHashSet<>();
    Set<Long> differing = new HashSet<>(segment.wanted().keySet());
    Set<Long> wantedValues = new HashSet<>(segment.wanted().values());
    Set<Long> decisive = new HashSet<>();
    for (Trace.Step step : segment.steps()) {
      if (step.hasFailed) {
        suspects.add(step);
        decisive.addAll(step.reads);
        step.reads.stream()
            .filter(cell -> step.hasCrashed || !Address.isNode(Address.base(cell)))
            .forEach(cells::add);
      } else if (step.point.isCondition() && step.seenBranch == null) {
        decisive.addAll(step.reads);
      }
    }
    cells.addAll(differing);
    for (int i = segment.writes().size() - 1; i >= 0; i--) {
      Trace.Write write = segment.writes().get(i);
      boolean shortens = differing.remove(write.cell());
      if (shortens || decisive.contains(write.cell()) || wantedValues.contains(write.value())) {
        suspects.add(write.step());
        differing.addAll(write.step().reads);
      }
    }
    return suspects;
  }

  /** The index of the last statement of main in which a call has failed or changed the heap. */
  private static int lastCall(Trace.Segment segment) {
    Set<Trace.Step> active = new HashSet<>();
    segment.writes().stream()
        .filter(write -> Address.isNode(Address.base(write.cell())))
        .forEach(write -> active.add(write.step()));
    List<Trace.Step> steps = segment.steps();
    int at = 0;
    while (at < steps.size() - 1 && !steps.get(at).hasFailed) {
      at++;
    }
    boolean endsInCall = steps.get(at).depth > 1;
    while (at > 0 && !endsInCall && !(steps.get(at).depth > 1 && active.contains(steps.get(at)))) {
      at--;
    }
    while (at > 0 && steps.get(at).depth > 1) {
      at--;
    }
    return at;
  }
}
