package dev.ddmin.debug.translate;

import dev.ddmin.debug.program.Expr;
import dev.ddmin.debug.program.Expr.Op;
import dev.ddmin.debug.program.Operator;
import dev.ddmin.debug.program.Type;
import java.util.List;

/** Makes typed expressions of C's operators. */
final class Operations {
  private Operations() {}

  /** An expression as an operand: an array is its address. */
  static Expr decayed(Expr expr) {
    if (expr.type() instanceof Type.Array array) {
      return Expr.of(Op.ADDRESS, new Type.Pointer(array.element()), expr);
    }
    Untranslatable.unless(expr.type().isScalar());
    return expr;
  }

  static Expr converted(Expr expr, Type type) {
    Untranslatable.unless(type.isScalar() && (expr.type().isTracked() || !type.isTracked()));
    return expr.type().equals(type) ? expr : Expr.of(Op.CONVERT, type, expr);
  }

  static Expr tested(Expr expr) {
    Untranslatable.unless(expr.type().isTracked());
    return expr;
  }

  /** Strings are not followed, nor is an array of them such as argv. */
  static Expr dereferenced(Expr pointer) {
    if (pointer.type() instanceof Type.Pointer type
        && !type.target().isCharacter()
        && !(type.target() instanceof Type.Pointer inner && inner.target().isCharacter())) {
      return Expr.of(Op.DEREFERENCE, type.target(), pointer);
    }
    throw new Untranslatable();
  }

  static Expr field(Expr object, String name) {
    if (object.isLvalue() && object.type() instanceof Type.Struct struct) {
      return object.field(struct.field(name).orElseThrow(Untranslatable::new));
    }
    throw new Untranslatable();
  }

  static Expr binary(Expr left, String symbol, Expr right) {
    if (symbol.equals("&&") || symbol.equals("||")) {
      Expr.Connective connective = symbol.equals("&&") ? Expr.Connective.AND : Expr.Connective.OR;
      return connective.join(tested(left), tested(right));
    }
    Operator operator = Operator.of(symbol).orElseThrow(Untranslatable::new);
    if (operator.compares()) {
      return Expr.compare(tested(left), operator, tested(right));
    }
    if (!left.type().isTracked() || !right.type().isTracked()) {
      return Expr.of(Op.SEQUENCE, new Type.Floating(Double.BYTES), left, right, Expr.FALSE);
    }
    Untranslatable.unless(right.type() instanceof Type.Int);
    if (left.type() instanceof Type.Pointer pointer) {
      Untranslatable.unless(pointer.target().size() > 1);
      return Expr.of(Op.BINARY, pointer, left, right, Expr.of(operator));
    }
    Type type = Operator.commonType(left.type(), right.type());
    return Expr.of(Op.BINARY, type, left, right, Expr.of(operator));
  }

  static Expr unary(String symbol, Expr operand) {
    return switch (symbol) {
      case "!" -> binary(operand, "==", Expr.FALSE).named(symbol);
      case "-" -> binary(Expr.FALSE, "-", operand);
      case "~" -> binary(Expr.constant(-1, Type.Int.INT), "^", operand);
      default -> operand;
    };
  }

  /** As in {@code a += b}, where the symbol is {@code +}. */
  static Expr update(Expr target, String symbol, Expr amount) {
    Expr sum = binary(decayed(target), symbol, amount);
    Untranslatable.unless(
        target.isLvalue() && (sum.op() == Op.BINARY || !target.type().isTracked()));
    return sum.op() == Op.BINARY ? Expr.of(Op.UPDATE, target.type()).with(sum.operands()) : sum;
  }

  static Expr conditional(Expr test, Expr then, Expr otherwise) {
    Type type = Operator.commonType(then.type(), otherwise.type());
    for (Expr branch : List.of(otherwise, then)) {
      boolean isNull = branch.type().equals(Type.Pointer.ANY) && type instanceof Type.Pointer;
      type = branch.type() instanceof Type.Int || isNull ? type : branch.type();
    }
    return Expr.of(Op.CONDITIONAL, type, tested(test), then, otherwise);
  }
}
