package dev.ddmin.debug.program;

import dev.ddmin.debug.program.Expr.Op;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** Which local variables may still be read, at each point. */
public final class Liveness {
  private final Map<Point, BitSet> live = new HashMap<>();
  private final BitSet addressed = new BitSet();
  // What is live where each kind of jump arrives, and at the cases of the innermost switch.
  private final Map<String, BitSet> targets = new HashMap<>();
  private BitSet atCases = new BitSet();

  public Liveness(Program program) {
    program.points().stream()
        .flatMap(point -> point.code().parts())
        .filter(part -> part.op() == Op.ADDRESS && part.operand(0).op() == Op.VARIABLE)
        .forEach(part -> addressed.set((int) part.operand(0).number()));
    program.routines().values().forEach(routine -> before(routine.body(), new BitSet()));
  }

  /** Whether other functions may read it. */
  public boolean isShared(Variable variable) {
    return variable.isGlobal() || !variable.type().isScalar() || addressed.get(variable.id());
  }

  public boolean isLive(Variable variable, Point point) {
    return live.getOrDefault(point, new BitSet()).get(variable.id());
  }

  private BitSet before(Statement statement, BitSet after) {
    if (statement instanceof Statement.Simple simple) {
      Point point = simple.point();
      return before(point, point.kind() == Point.Kind.RETURN ? new BitSet() : after);
    } else if (statement instanceof Statement.Sequence sequence) {
      BitSet set = after;
      for (int i = sequence.statements().size() - 1; i >= 0; i--) {
        set = before(sequence.statements().get(i), set);
      }
      return set;
    } else if (statement instanceof Statement.If branch) {
      BitSet otherwise = before(branch.otherwise(), after);
      return before(branch.test(), union(before(branch.then(), after), otherwise));
    } else if (statement instanceof Statement.Loop loop) {
      return beforeLoop(loop, after);
    } else if (statement instanceof Statement.Switch choice) {
      BitSet outerCases = atCases;
      BitSet outerEnd = target(Statement.BREAK);
      atCases = after;
      targets.put(Statement.BREAK, after);
      before(choice.body(), after);
      BitSet set = before(choice.subject(), atCases);
      atCases = outerCases;
      targets.put(Statement.BREAK, outerEnd);
      return set;
    } else if (statement instanceof Statement.Jump jump) {
      return before(jump.point(), target(jump.label()));
    } else if (statement instanceof Statement.Label label) {
      targets.put(label.name(), after);
    } else if (statement instanceof Statement.Case) {
      atCases = union(atCases, after);
    }
    return after;
  }

  /** The second round sees what the first has found to be read in the next iteration. */
  private BitSet beforeLoop(Statement.Loop loop, BitSet after) {
    BitSet outerEnd = target(Statement.BREAK);
    BitSet outerStep = target(Statement.CONTINUE);
    BitSet atBody = new BitSet();
    for (int round = 0; round < 2; round++) {
      BitSet atStep = before(loop.step(), before(loop.test(), union(atBody, after)));
      targets.put(Statement.BREAK, after);
      targets.put(Statement.CONTINUE, atStep);
      atBody = before(loop.body(), atStep);
    }
    targets.put(Statement.BREAK, outerEnd);
    targets.put(Statement.CONTINUE, outerStep);
    return loop.testsFirst() ? before(loop.test(), union(atBody, after)) : atBody;
  }

  private BitSet before(Point point, BitSet after) {
    BitSet set = (BitSet) after.clone();
    Expr read = point.code();
    if (read.op() == Op.DECLARE) {
      set.clear((int) read.number());
    } else if (read.op() == Op.ASSIGN && read.operand(0).op() == Op.VARIABLE) {
      set.clear((int) read.operand(0).number());
      read = read.operand(1);
    }
    read.parts().filter(part -> part.op() == Op.VARIABLE).forEach(v -> set.set((int) v.number()));
    live.put(point, set);
    return set;
  }

  private BitSet target(String label) {
    return targets.getOrDefault(label, new BitSet());
  }

  private static BitSet union(BitSet one, BitSet other) {
    BitSet both = (BitSet) one.clone();
    both.or(other);
    return both;
  }
}
