package dev.ddmin.debug.program;

import java.util.List;
import java.util.Optional;

/** The operators of C that take two numbers and give one. */
public enum Operator {
  EQUAL("=="),
  UNEQUAL("!="),
  LESS("<"),
  AT_MOST("<="),
  GREATER(">"),
  AT_LEAST(">="),
  PLUS("+"),
  MINUS("-"),
  TIMES("*"),
  DIVIDED("/"),
  REMAINDER("%"),
  BIT_AND("&"),
  BIT_OR("|"),
  BIT_XOR("^"),
  SHIFT_LEFT("<<"),
  SHIFT_RIGHT(">>");

  public static final List<Operator> ALL = List.of(values());

  public final String symbol;

  Operator(String symbol) {
    this.symbol = symbol;
  }

  public static Optional<Operator> of(String symbol) {
    return ALL.stream().filter(operator -> operator.symbol.equals(symbol)).findFirst();
  }

  public boolean compares() {
    return compareTo(AT_LEAST) <= 0;
  }

  public boolean divides() {
    return this == DIVIDED || this == REMAINDER;
  }

  /** Computes in a type, to which both operands are first converted. */
  public long apply(Type.Int type, long left, long right) {
    long a = type.wrap(left);
    long b = type.wrap(right);
    int order = type.isSigned() ? Long.compare(a, b) : Long.compareUnsigned(a, b);
    return type.wrap(
        switch (this) {
          case EQUAL -> order == 0 ? 1 : 0;
          case UNEQUAL -> order != 0 ? 1 : 0;
          case LESS -> order < 0 ? 1 : 0;
          case AT_MOST -> order <= 0 ? 1 : 0;
          case GREATER -> order > 0 ? 1 : 0;
          case AT_LEAST -> order >= 0 ? 1 : 0;
          case PLUS -> a + b;
          case MINUS -> a - b;
          case TIMES -> a * b;
          case DIVIDED -> type.isSigned() ? a / b : Long.divideUnsigned(a, b);
          case REMAINDER -> type.isSigned() ? a % b : Long.remainderUnsigned(a, b);
          case BIT_AND -> a & b;
          case BIT_OR -> a | b;
          case BIT_XOR -> a ^ b;
          case SHIFT_LEFT -> a << b;
          case SHIFT_RIGHT -> type.isSigned() ? a >> b : a >>> b;
        });
  }

  /** The type in which C computes with operands of these two. */
  public static Type.Int commonType(Type left, Type right) {
    Type.Int a = promoted(left);
    Type.Int b = promoted(right);
    return a.size() > b.size() || (a.size() == b.size() && !a.isSigned()) ? a : b;
  }

  private static Type.Int promoted(Type type) {
    if (type instanceof Type.Int integer) {
      return integer.size() < Type.Int.INT.size() ? Type.Int.INT : integer;
    }
    return Type.Int.LONG;
  }
}
