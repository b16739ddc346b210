package dev.ddmin.debug.symbolic;

import dev.ddmin.debug.state.Address;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The numbers that an expression may have, each with the literal under which it has it. On a path
 * that is taken, exactly one of those holds.
 */
public final class Value {
  static final Value UNDEFINED = of(Address.UNDEFINED);
  static final Value ZERO = of(0);

  private final long[] numbers;
  private final int[] literals;

  private Value(long[] numbers, int[] literals) {
    this.numbers = numbers;
    this.literals = literals;
  }

  public static Value of(long number) {
    return new Value(new long[] {number}, new int[] {Circuit.TRUE});
  }

  /** 1 where the literal holds, and 0 elsewhere. */
  static Value ofTruth(int literal) {
    return literal <= Circuit.TRUE
        ? of(literal)
        : new Value(new long[] {1, 0}, new int[] {literal, Circuit.not(literal)});
  }

  int size() {
    return numbers.length;
  }

  public long number(int index) {
    return numbers[index];
  }

  int literal(int index) {
    return literals[index];
  }

  /** The literal under which it is this number. */
  public int is(long number) {
    for (int i = 0; i < numbers.length; i++) {
      if (numbers[i] == number) {
        return literals[i];
      }
    }
    return Circuit.FALSE;
  }

  /** Gathers cases, of which several may give one number. */
  static final class Cases {
    private final Circuit circuit;
    private final Map<Long, List<Integer>> cases = new LinkedHashMap<>();

    Cases(Circuit circuit) {
      this.circuit = circuit;
    }

    Cases add(long number, int literal) {
      if (circuit.simplify(literal) != Circuit.FALSE) {
        cases.computeIfAbsent(number, any -> new ArrayList<>()).add(literal);
      }
      return this;
    }

    Cases add(Value value, int condition) {
      for (int i = 0; i < value.size() && condition != Circuit.FALSE; i++) {
        add(value.numbers[i], circuit.and(condition, value.literals[i]));
      }
      return this;
    }

    Value value() {
      if (cases.size() <= 1) {
        return cases.isEmpty() ? UNDEFINED : of(cases.keySet().iterator().next());
      }
      Value value = new Value(new long[cases.size()], new int[cases.size()]);
      int i = 0;
      for (Map.Entry<Long, List<Integer>> one : cases.entrySet()) {
        value.numbers[i] = one.getKey();
        value.literals[i++] = circuit.or(one.getValue());
      }
      return value;
    }
  }
}
