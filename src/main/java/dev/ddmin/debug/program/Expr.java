package dev.ddmin.debug.program;

import dev.ddmin.input.Span;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An expression. What {@code operands}, {@code number} and {@code name} hold depends on its op.
 *
 * @param span its text; null if a macro or a repair has made it
 */
public record Expr(
    Op op, Type type, List<Expr> operands, long number, String name, @Nullable Span span) {
  public static final Expr NOTHING = of(Op.SEQUENCE, Type.Other.VOID);
  public static final Expr TRUE = constant(1, Type.Int.INT);
  public static final Expr FALSE = constant(0, Type.Int.INT);
  public static final Expr NULL = constant(0, Type.Pointer.ANY);

  /** Stands for every pointer to memory that is not followed, such as a string literal. */
  public static final long FOREIGN = 1L << 40;

  /** The kinds of expression. Operators are operands, so that a choice can stand for one. */
  public enum Op {
    /** The number. */
    CONSTANT,
    /** The variable whose id is the number. */
    VARIABLE,
    DEREFERENCE,
    /** The field of this name, whose offset is the number. */
    FIELD,
    ADDRESS,
    CONVERT,
    /** Left, right, and the index of an {@link Operator}. */
    BINARY,
    /** Left, right, and the index of a {@link Connective}. */
    LOGICAL,
    CONDITIONAL,
    /** Each operand in turn. The last gives the value. */
    SEQUENCE,
    /** The arguments of printf or the like, which a repair leaves alone. */
    OUTPUT,
    ASSIGN,
    /**
     * As in {@code a += b}, with the operands of BINARY. Gives the old value if the number is 1.
     */
    UPDATE,
    /** Of the function of this name. The number tells the calls of one statement apart. */
    CALL,
    /** So many bytes, which are zero if the number is 1. */
    ALLOCATE,
    FREE,
    ASSERT,
    EXIT,
    RETURN,
    /** Makes the variable whose id is the number, with the operand as its value if there is one. */
    DECLARE,
    /** The {@link Opaque} whose id is the number. The operands are the variables in it. */
    OPAQUE,
    /** One of the operands, as selected for the hole whose id is the number. */
    CHOICE
  }

  /** How two conditions are joined. A repair may also keep only one. */
  public enum Connective {
    AND,
    OR,
    LEFT,
    RIGHT;

    public static final List<Connective> ALL = List.of(values());

    public Expr index() {
      return constant(ALL.indexOf(this), Type.Int.INT);
    }

    public Expr join(Expr left, Expr right) {
      return of(Op.LOGICAL, Type.Int.INT, left, right, index());
    }
  }

  public static Expr of(Op op, Type type, Expr... operands) {
    return new Expr(op, type, List.of(operands), 0, "", null);
  }

  public static Expr constant(long number, Type type) {
    return of(Op.CONSTANT, type).numbered(number);
  }

  public static Expr of(Variable variable) {
    return new Expr(Op.VARIABLE, variable.type(), List.of(), variable.id(), variable.name(), null);
  }

  public static Expr of(Operator operator) {
    return constant(Operator.ALL.indexOf(operator), Type.Int.INT);
  }

  public static Expr compare(Expr left, Operator operator, Expr right) {
    return of(Op.BINARY, Type.Int.INT, left, right, of(operator));
  }

  public Expr field(Type.Field field) {
    return new Expr(Op.FIELD, field.type(), List.of(this), field.offset(), field.name(), null);
  }

  public Expr address() {
    return of(Op.ADDRESS, new Type.Pointer(type), this);
  }

  public Expr numbered(long other) {
    return new Expr(op, type, operands, other, name, span);
  }

  public Expr named(String other) {
    return new Expr(op, type, operands, number, other, span);
  }

  public Expr at(Span other) {
    return new Expr(op, type, operands, number, name, other);
  }

  public Expr with(List<Expr> others) {
    return new Expr(op, type, others, number, name, span);
  }

  public Expr operand(int index) {
    return operands.get(index);
  }

  public boolean isLvalue() {
    return op == Op.VARIABLE || op == Op.DEREFERENCE || op == Op.FIELD;
  }

  /** This and all below it. */
  public Stream<Expr> parts() {
    return Stream.concat(Stream.of(this), operands.stream().flatMap(Expr::parts));
  }

  public boolean contains(Op... ops) {
    return parts().map(Expr::op).anyMatch(Set.of(ops)::contains);
  }

  public boolean mayHaveEffects() {
    return contains(Op.ASSIGN, Op.UPDATE, Op.CALL, Op.ALLOCATE, Op.FREE, Op.OPAQUE);
  }
}
