package dev.ddmin.debug.symbolic;

import dev.ddmin.debug.program.Expr;
import dev.ddmin.debug.program.Operator;
import dev.ddmin.debug.program.Type;
import dev.ddmin.debug.state.Address;
import java.util.ArrayList;
import java.util.List;

/** C's operators, on every pair of the numbers that two values may have. */
record Arithmetic(Machine machine) {
  // A sum may have more results than this only if many parts of it are changed.
  private static final int MAX_RESULTS = 48;

  /** The literal under which a value is not zero. */
  int truth(Value value) {
    machine.fault(value.is(Address.UNDEFINED));
    return Circuit.not(value.is(0));
  }

  Value convert(Value value, Type type) {
    if (!type.isTracked()) {
      return value;
    }
    Value.Cases converted = machine.cases();
    for (int i = 0; i < value.size(); i++) {
      long number = value.number(i);
      converted.add(number == Address.UNDEFINED ? number : convert(number, type), value.literal(i));
    }
    return converted.value();
  }

  private static long convert(long number, Type type) {
    if (type instanceof Type.Int integer) {
      return integer.wrap(number);
    }
    return number == 0 || Address.isInObject(number) ? number : Expr.FOREIGN;
  }

  /** Applies the operators of a binary expression or an update to its operands' values. */
  Value apply(Expr expr, Value left, Value right, Value operators) {
    Circuit circuit = machine.circuit;
    machine.fault(circuit.or(left.is(Address.UNDEFINED), right.is(Address.UNDEFINED)));
    Value.Cases results = machine.cases();
    for (int k = 0; k < operators.size() && machine.guard() != Circuit.FALSE; k++) {
      Operator operator = Operator.ALL.get((int) operators.number(k));
      results.add(apply(expr, left, operator, right), operators.literal(k));
    }
    Value value = results.value();
    if (value.size() <= MAX_RESULTS) {
      return value;
    }
    Value.Cases kept = machine.cases();
    for (int i = 0; i < value.size(); i++) {
      if (i < MAX_RESULTS) {
        kept.add(value.number(i), value.literal(i));
      } else {
        machine.fault(value.literal(i));
      }
    }
    return kept.value();
  }

  private Value apply(Expr expr, Value left, Operator operator, Value right) {
    Type leftType = expr.operand(0).type();
    Type.Int type = Operator.commonType(leftType, expr.operand(1).type());
    long scale =
        !operator.compares() && leftType instanceof Type.Pointer pointer
            ? pointer.target().size()
            : 1;
    if (operator.divides()) {
      machine.fault(right.is(0));
    }
    Value.Cases results = machine.cases();
    List<Integer> holds = new ArrayList<>();
    for (int i = 0; i < left.size(); i++) {
      for (int j = 0; j < right.size(); j++) {
        long a = left.number(i);
        long b = right.number(j);
        if (a == Address.UNDEFINED || b == Address.UNDEFINED || (b == 0 && operator.divides())) {
          continue;
        }
        long result =
            (operator == Operator.UNEQUAL ? Operator.EQUAL : operator).apply(type, a, b * scale);
        if (!operator.compares()) {
          results.add(result, machine.circuit.and(left.literal(i), right.literal(j)));
        } else if (result != 0) {
          holds.add(machine.circuit.and(left.literal(i), right.literal(j)));
        }
      }
    }
    int literal = machine.circuit.or(holds);
    return operator.compares()
        ? Value.ofTruth(operator == Operator.UNEQUAL ? Circuit.not(literal) : literal)
        : results.value();
  }
}
