package dev.ddmin.debug.symbolic;

import dev.ddmin.debug.program.Expr;
import dev.ddmin.debug.program.Expr.Op;
import dev.ddmin.debug.program.Operator;
import dev.ddmin.debug.program.Point;
import dev.ddmin.debug.program.Routine;
import dev.ddmin.debug.program.Statement;
import dev.ddmin.debug.program.Variable;
import dev.ddmin.debug.state.Address;
import dev.ddmin.debug.state.Position;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Runs a program on all its paths at once: each statement under its guard, loops unrolled and calls
 * inlined. Without choices there is one path, and this is an interpreter.
 */
public final class Executor {
  static final String END = "the end of the program";
  private static final String RETURN = "return";

  private final Machine machine;
  private final Circuit circuit;
  private final Monitor monitor;
  private final Environment environment;
  private final Variant variant;
  private final Evaluator evaluator;
  private int jumps;
  private int endings;
  // Of the innermost switch: the guard of each case, and of the default.
  private Map<Optional<Long>, Integer> cases = Map.of();

  public Executor(Machine machine, Environment environment, Variant variant) {
    this.machine = machine;
    this.circuit = machine.circuit;
    this.monitor = machine.monitor;
    this.environment = environment;
    this.variant = variant;
    this.evaluator = new Evaluator(machine, environment, this);
  }

  /** Runs main to its end, or until the monitor is done. */
  public void run() {
    Routine main = environment.program().routine("main");
    try {
      call(main, main.parameters().stream().map(one -> machine.get(Address.of(one, 1))).toList());
    } catch (Monitor.Done e) {
      // The monitor has what it needs.
    }
  }

  /** The value of the condition at a position, in the state that the machine was made with. */
  public boolean holds(Position position) {
    position
        .frames()
        .forEach(frame -> machine.calls.add(new Machine.Call(frame.point(), Circuit.TRUE)));
    return evaluator.truth(code(position.point())) == Circuit.TRUE;
  }

  Value call(Routine routine, List<Value> arguments) {
    int depth = machine.depth() + 1;
    if (machine.guard() == Circuit.FALSE || !monitor.mayCall(depth)) {
      machine.fault(Circuit.TRUE);
      return Value.UNDEFINED;
    }
    for (int i = 0; i < arguments.size(); i++) {
      Variable parameter = routine.parameters().get(i);
      machine.declare(Address.of(parameter, depth), parameter.type(), arguments.get(i));
    }
    machine.set(Address.ofResult(depth), Address.UNDEFINED);
    Mark entry = mark();
    machine.calls.add(new Machine.Call(routine.exit(), machine.guard));
    execute(routine.body());
    arriveAt(RETURN);
    if (endings == entry.endings) {
      restore(entry);
    }
    if (machine.guard() != Circuit.FALSE) {
      reach(routine.exit());
    }
    machine.calls.remove(depth - 1);
    return routine.result().isTracked() ? machine.read(Address.ofResult(depth)) : Value.ZERO;
  }

  void leave(Value result) {
    machine.write(Address.ofResult(machine.depth()), result, machine.guard);
    jump(RETURN);
  }

  void jump(String label) {
    machine.call().jumps.merge(label, machine.guard, circuit::or);
    machine.guard = Circuit.FALSE;
    jumps++;
    endings += label.equals(END) ? 1 : 0;
  }

  private void arriveAt(String label) {
    Integer jumped = machine.call().jumps.remove(label);
    machine.guard = jumped == null ? machine.guard : circuit.or(machine.guard, jumped);
  }

  /** How things stood before a statement. */
  private record Mark(int guard, int arrivals, int jumps, int endings) {}

  private Mark mark() {
    return new Mark(machine.guard, machine.arrivals, jumps, endings);
  }

  /** All paths that have entered a statement have come to its end. */
  private void restore(Mark mark) {
    machine.guard = machine.arrivals == mark.arrivals ? mark.guard : Circuit.TRUE;
    jumps = mark.jumps;
  }

  private void execute(Statement statement) {
    if (statement instanceof Statement.Sequence sequence) {
      sequence.statements().forEach(this::execute);
    } else if (statement instanceof Statement.Label label) {
      arriveAt(label.name());
    } else if (statement instanceof Statement.Case label) {
      machine.guard = circuit.or(machine.guard, cases.getOrDefault(label.value(), Circuit.FALSE));
    } else if (machine.guard() != Circuit.FALSE) {
      executeReached(statement);
    }
  }

  private void executeReached(Statement statement) {
    if (statement instanceof Statement.Simple simple) {
      reach(simple.point());
      evaluate(code(simple.point()));
    } else if (statement instanceof Statement.Gap gap) {
      monitor.pass(gap);
      evaluate(variant.inserted().getOrDefault(gap, Expr.NOTHING));
    } else if (statement instanceof Statement.If branch) {
      branch(branch);
    } else if (statement instanceof Statement.Loop loop) {
      loop(loop);
    } else if (statement instanceof Statement.Switch choice) {
      choose(choice);
    } else if (statement instanceof Statement.Jump jump) {
      reach(jump.point());
      jump(jump.label());
    }
  }

  private void branch(Statement.If branch) {
    int test = decide(branch.test());
    Mark before = mark();
    machine.guard = circuit.and(before.guard, test);
    execute(branch.then());
    if (machine.arrivals == before.arrivals) {
      int afterThen = machine.guard;
      machine.guard = circuit.and(before.guard, Circuit.not(test));
      execute(branch.otherwise());
      machine.guard =
          circuit.or(
              machine.guard, machine.arrivals == before.arrivals ? afterThen : Circuit.FALSE);
    }
    if (jumps == before.jumps) {
      restore(before);
    }
  }

  private void loop(Statement.Loop loop) {
    Machine.Call call = machine.call();
    Map<String, Integer> outer = new HashMap<>(call.jumps);
    call.jumps.keySet().removeAll(Set.of(Statement.BREAK, Statement.CONTINUE));
    Map<String, Integer> others = new HashMap<>(call.jumps);
    Mark before = mark();
    call.iterations.add(0);
    for (int iteration = loop.testsFirst() ? 1 : 0; machine.guard() != Circuit.FALSE; iteration++) {
      if (iteration > 0) {
        call.iterations.set(call.iterations.size() - 1, iteration);
        int test = decide(loop.test());
        if (!monitor.mayRepeat(loop.test(), iteration)) {
          attempt(() -> machine.fault(test));
        }
        int goesOn = monitor.mayRepeat(loop.test(), iteration) ? test : Circuit.FALSE;
        call.jumps.merge(
            Statement.BREAK, circuit.and(machine.guard, Circuit.not(goesOn)), circuit::or);
        machine.guard = circuit.and(machine.guard, goesOn);
      }
      execute(loop.body());
      arriveAt(Statement.CONTINUE);
      execute(loop.step());
    }
    call.iterations.remove(call.iterations.size() - 1);
    arriveAt(Statement.BREAK);
    if (call.jumps.equals(others) && endings == before.endings) {
      restore(before);
    }
    outer.forEach(call.jumps::putIfAbsent);
  }

  private void choose(Statement.Switch choice) {
    reach(choice.subject());
    Value subject = evaluate(code(choice.subject()));
    Map<Optional<Long>, Integer> outerCases = cases;
    Integer outerBreak = machine.call().jumps.remove(Statement.BREAK);
    cases = new HashMap<>();
    int rest = machine.guard;
    for (long value : choice.values()) {
      cases.put(Optional.of(value), circuit.and(machine.guard, subject.is(value)));
      rest = circuit.and(rest, Circuit.not(subject.is(value)));
    }
    cases.put(Optional.empty(), rest);
    machine.guard = Circuit.FALSE;
    execute(choice.body());
    arriveAt(Statement.BREAK);
    cases = outerCases;
    if (outerBreak != null) {
      machine.call().jumps.put(Statement.BREAK, outerBreak);
    }
  }

  private int decide(Point point) {
    reach(point);
    return monitor.decide(
        point,
        () -> {
          Value value = evaluate(Expr.compare(code(point), Operator.UNEQUAL, Expr.FALSE));
          return value.is(1);
        });
  }

  private void reach(Point point) {
    machine.call().point = point;
    machine.call().site = 0;
    monitor.reach(point);
    Expr late = variant.late().get(point);
    if (late != null) {
      evaluate(late);
    }
  }

  private Expr code(Point point) {
    return variant.changed().getOrDefault(point, point.code());
  }

  /** As in the real program, a declaration or a return that is skipped gives an undefined value. */
  private Value evaluate(Expr code) {
    try {
      return machine.guard() == Circuit.FALSE ? Value.UNDEFINED : evaluator.value(code);
    } catch (Monitor.Skip e) {
      machine.guard = Circuit.TRUE;
      if (code.op() == Op.DECLARE || code.op() == Op.RETURN) {
        evaluator.value(code.with(List.of()));
      }
      return Value.UNDEFINED;
    }
  }

  private static void attempt(Runnable work) {
    try {
      work.run();
    } catch (Monitor.Skip e) {
      // Nothing is left of the statement.
    }
  }
}
