package dev.ddmin.debug.symbolic;

import dev.ddmin.debug.program.Expr;
import dev.ddmin.debug.program.Expr.Op;
import dev.ddmin.debug.program.Opaque;
import dev.ddmin.debug.state.Address;
import dev.ddmin.debug.state.Effect;
import dev.ddmin.debug.state.Position;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Evaluates expressions under the machine's guard. */
final class Evaluator {
  private final Machine machine;
  private final Circuit circuit;
  private final Arithmetic arithmetic;
  private final Environment environment;
  private final Executor executor;

  Evaluator(Machine machine, Environment environment, Executor executor) {
    this.machine = machine;
    this.circuit = machine.circuit;
    this.arithmetic = new Arithmetic(machine);
    this.environment = environment;
    this.executor = executor;
  }

  int truth(Expr expr) {
    return arithmetic.truth(value(expr));
  }

  Value value(Expr expr) {
    return switch (expr.op()) {
      case CONSTANT -> Value.of(expr.number());
      case VARIABLE -> machine.read(variable(expr));
      case DEREFERENCE, FIELD -> machine.load(address(expr));
      case ADDRESS -> address(expr.operand(0));
      case CONVERT -> arithmetic.convert(value(expr.operand(0)), expr.type());
      case BINARY ->
          arithmetic.apply(
              expr, value(expr.operand(0)), value(expr.operand(1)), value(expr.operand(2)));
      case LOGICAL -> logical(expr);
      case CONDITIONAL -> conditional(expr);
      case SEQUENCE, OUTPUT -> {
        List<Value> values = operands(expr, expr.op() == Op.OUTPUT);
        yield values.isEmpty() ? Value.ZERO : values.get(values.size() - 1);
      }
      case ASSIGN -> {
        Value value = arithmetic.convert(value(expr.operand(1)), expr.type());
        machine.store(address(expr.operand(0)), value);
        yield value;
      }
      case UPDATE -> update(expr);
      case CALL -> call(expr);
      case ALLOCATE -> machine.allocate(value(expr.operand(0)), expr.number() == 1);
      case OPAQUE -> opaque(expr);
      case CHOICE -> choice(expr, this::value);
      case FREE, ASSERT, EXIT, RETURN, DECLARE -> {
        perform(expr);
        yield Value.ZERO;
      }
    };
  }

  private void perform(Expr expr) {
    Value operand = expr.operands().isEmpty() ? Value.UNDEFINED : value(expr.operand(0));
    switch (expr.op()) {
      case FREE -> machine.free(operand);
      case ASSERT -> machine.fault(Circuit.not(arithmetic.truth(operand)));
      case EXIT -> executor.jump(Executor.END);
      case RETURN -> executor.leave(operand);
      default -> machine.declare(variable(expr), expr.type(), operand);
    }
  }

  private long variable(Expr expr) {
    return Address.of(environment.program().variable(expr.number()), machine.depth());
  }

  private Value address(Expr lvalue) {
    return switch (lvalue.op()) {
      case VARIABLE -> Value.of(variable(lvalue));
      case DEREFERENCE -> value(lvalue.operand(0));
      case CHOICE -> choice(lvalue, this::address);
      default -> {
        Value object = address(lvalue.operand(0));
        Value.Cases fields = machine.cases();
        for (int i = 0; i < object.size(); i++) {
          if (Address.isInObject(object.number(i))) {
            fields.add(object.number(i) + lvalue.number(), object.literal(i));
          } else {
            machine.fault(object.literal(i));
          }
        }
        yield fields.value();
      }
    };
  }

  /** An alternative that is nothing has no value, for it is chosen only where none is needed. */
  private Value choice(Expr expr, Function<Expr, Value> evaluation) {
    int[] selectors = environment.selectors().get((int) expr.number());
    Value.Cases cases = machine.cases();
    for (int i = 0; i < selectors.length; i++) {
      Expr alternative = expr.operand(i);
      boolean isNew = i > 0;
      if (!alternative.equals(Expr.NOTHING) && circuit.simplify(selectors[i]) != Circuit.FALSE) {
        Value value =
            alternative.op() == Op.CONSTANT
                ? Value.of(alternative.number())
                : machine.under(selectors[i], () -> evaluation.apply(alternative));
        // The original may copy what is undefined, but a repair that does so is no repair.
        for (int j = 0; j < value.size(); j++) {
          int literal = circuit.and(selectors[i], value.literal(j));
          if (isNew && value.number(j) == Address.UNDEFINED && alternative.type().isTracked()) {
            machine.fault(literal);
          } else {
            cases.add(value.number(j), literal);
          }
        }
      }
    }
    return cases.value();
  }

  private Value logical(Expr expr) {
    Value connective = value(expr.operand(2));
    int[] is =
        Expr.Connective.ALL.stream().mapToInt(one -> connective.is(one.index().number())).toArray();
    int left = truthUnder(Circuit.not(is[3]), expr.operand(0));
    int needsRight =
        circuit.or(List.of(circuit.and(is[0], left), circuit.and(is[1], Circuit.not(left)), is[3]));
    int right = truthUnder(needsRight, expr.operand(1));
    return Value.ofTruth(
        circuit.or(circuit.and(needsRight, right), circuit.and(circuit.or(is[1], is[2]), left)));
  }

  private int truthUnder(int condition, Expr expr) {
    return machine.under(condition, () -> Value.ofTruth(truth(expr))).is(1);
  }

  private Value conditional(Expr expr) {
    int test = truth(expr.operand(0));
    Value then = machine.under(test, () -> value(expr.operand(1)));
    Value otherwise = machine.under(Circuit.not(test), () -> value(expr.operand(2)));
    return expr.type().isTracked()
        ? machine.cases().add(then, test).add(otherwise, Circuit.not(test)).value()
        : Value.ZERO;
  }

  private Value update(Expr expr) {
    Value amount = value(expr.operand(1));
    Value address = address(expr.operand(0));
    Value old = machine.load(address);
    Value now =
        arithmetic.convert(
            arithmetic.apply(expr, old, amount, value(expr.operand(2))), expr.type());
    machine.store(address, now);
    return expr.number() == 1 ? old : now;
  }

  private Value call(Expr expr) {
    Machine.Call caller = machine.call();
    int outer = caller.site;
    caller.site = expr.number() == 0 ? outer : (int) expr.number();
    Value result = executor.call(environment.program().routine(expr.name()), operands(expr, true));
    caller.site = outer;
    return result;
  }

  private List<Value> operands(Expr expr, boolean areArguments) {
    Value[] values = new Value[expr.operands().size()];
    for (int i = 0; i < values.length; i++) {
      int at =
          areArguments && environment.evaluatesArgumentsBackwards() ? values.length - 1 - i : i;
      values[at] = value(expr.operand(at));
    }
    return List.of(values);
  }

  /**
   * Opaque code does what it did at this position, given the same inputs. With others, it gives
   * what it gave for those elsewhere.
   */
  private Value opaque(Expr expr) {
    Opaque opaque = environment.program().opaque(expr.number());
    Map<Position, Effect> recorded = environment.specification().effectsOf(opaque);
    if (!opaque.hasValue() && recorded.values().stream().allMatch(one -> one.writes().isEmpty())) {
      return Value.ZERO;
    }
    List<Value> inputs = operands(expr, false);
    Value.Cases results = machine.cases();
    int unmatched = Circuit.TRUE;
    Iterator<Effect> effects =
        Stream.concat(
                Stream.ofNullable(recorded.get(machine.position())), recorded.values().stream())
            .iterator();
    while (unmatched != Circuit.FALSE && effects.hasNext()) {
      Effect effect = effects.next();
      int matches = circuit.and(unmatched, fits(effect, inputs));
      int condition = circuit.and(machine.guard, matches);
      effect.writes().forEach((cell, value) -> machine.write(cell, Value.of(value), condition));
      results.add(effect.value(), matches);
      unmatched = circuit.and(unmatched, Circuit.not(matches));
    }
    if (circuit.and(machine.guard, unmatched) != Circuit.FALSE) {
      machine.monitor.unknownEffect(circuit.and(machine.guard, unmatched));
    }
    return arithmetic.convert(results.value(), expr.type());
  }

  private int fits(Effect effect, List<Value> inputs) {
    int fits =
        effect.writes().isEmpty() || effect.position().depth() == machine.depth()
            ? Circuit.TRUE
            : Circuit.FALSE;
    for (int i = 0; i < inputs.size(); i++) {
      fits = circuit.and(fits, inputs.get(i).is(effect.inputs().get(i)));
    }
    return effect.writes().containsKey(Address.ALLOCATIONS)
        ? circuit.and(fits, machine.get(Address.ALLOCATIONS).is(effect.allocations()))
        : fits;
  }
}
