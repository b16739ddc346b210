package dev.ddmin.debug.translate;

import dev.ddmin.debug.program.Expr;
import dev.ddmin.debug.program.Expr.Op;
import dev.ddmin.debug.program.Operator;
import dev.ddmin.debug.program.Type;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The values of C's constants. */
final class Literals {
  private static final Pattern INTEGER = Pattern.compile("(?i)([-+]?)(0x[0-9a-f]+|[0-9]+)([ul]*)");

  private Literals() {}

  static Expr number(String text) {
    Matcher integer = INTEGER.matcher(text);
    if (!integer.matches()) {
      Untranslatable.unless(text.matches("(?i).*[.ep].*"));
      return Expr.constant(0, new Type.Floating(Double.BYTES));
    }
    String digits = integer.group(2).toLowerCase(Locale.ROOT);
    String suffix = integer.group(3).toLowerCase(Locale.ROOT);
    int radix = digits.startsWith("0x") ? 16 : digits.startsWith("0") ? 8 : 10;
    long value = Long.parseUnsignedLong(digits.replace("0x", ""), radix);
    boolean isUnsigned = suffix.contains("u") || (radix != 10 && (value >>> 31) == 1);
    boolean isLong = suffix.contains("l") || (value >>> (isUnsigned ? 32 : 31)) != 0;
    Type.Int type = new Type.Int(isLong ? 8 : 4, !isUnsigned, false);
    return Expr.constant(type.wrap(integer.group(1).equals("-") ? -value : value), type);
  }

  static Expr character(String text) {
    int escape = text.matches("'\\\\.'") ? "0ntr\\'\"".indexOf(text.charAt(2)) : -1;
    Untranslatable.unless(escape >= 0 || text.matches("'[ -~]'"));
    return Expr.constant(
        escape >= 0 ? "\0\n\t\r\\'\"".charAt(escape) : text.charAt(1), Type.Int.INT);
  }

  /** The value of arithmetic on constants. */
  static Optional<Long> fold(Expr expr) {
    if (!(expr.type() instanceof Type.Int type)) {
      return Optional.empty();
    }
    if (expr.op() == Op.BINARY) {
      Operator operator = Operator.ALL.get((int) expr.operand(2).number());
      Optional<Long> right = fold(expr.operand(1)).filter(b -> b != 0 || !operator.divides());
      return fold(expr.operand(0)).flatMap(a -> right.map(b -> operator.apply(type, a, b)));
    }
    return expr.op() == Op.CONSTANT ? Optional.of(expr.number()) : Optional.empty();
  }
}
