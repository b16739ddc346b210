package dev.ddmin.reduce.smtlib;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A function of the standard theories, such as {@code bvadd} or {@code (_ extract 7 0)}. */
record Operator(String name, List<Integer> indices) {
  private static final Pattern PREDICATE =
      Pattern.compile(
          "not|and|or|xor|=>|=|distinct|[<>]=?|bv[us][lg][te]|is(_int)?|fp\\.(is.*|[lg](t|eq)|eq)"
              + "|str\\.(<=?|contains|prefixof|suffixof|in.re|is_digit)");
  private static final Pattern INTEGRAL =
      Pattern.compile("div|mod|to_int|bv2(nat|int)|str\\.(len|indexof|to.int|to_code)");
  private static final Pattern LIKE_FIRST =
      Pattern.compile("[-+*]|abs|store|bv.*|rotate_.*|str\\.(\\+\\+|at|substr|replace.*)");
  private static final Pattern VARIADIC =
      Pattern.compile("and|or|xor|=>?|distinct|[-+*]|bv(and|or|xor|add|mul)|(str|re)\\.\\+\\+");

  int index(int i) {
    return i < indices.size() ? indices.get(i) : 0;
  }

  boolean isVariadic() {
    return VARIADIC.matcher(name).matches();
  }

  boolean isOrder() {
    return name.length() == 5 && name.matches("bv[us][lg][te]");
  }

  /** The operand that changes nothing. */
  Optional<BigInteger> neutral() {
    return switch (name) {
      case "and", "*", "bvmul" -> Optional.of(BigInteger.ONE);
      case "or", "xor", "+", "bvadd", "bvor", "bvxor" -> Optional.of(BigInteger.ZERO);
      default -> Optional.empty();
    };
  }

  Sort sort(List<Sort> operands) {
    Sort first = operands.get(0);
    Sort last = operands.get(operands.size() - 1);
    return switch (name) {
      case "ite" -> last.equals(Sort.UNKNOWN) && operands.size() > 1 ? operands.get(1) : last;
      case "select" -> first.element();
      case "extract" -> Sort.bits(index(0) - index(1) + 1L);
      case "zero_extend", "sign_extend" ->
          first.width() > 0 ? Sort.bits((long) first.width() + index(0)) : Sort.UNKNOWN;
      case "repeat" -> Sort.bits((long) first.width() * index(0));
      case "concat" -> Sort.bits(operands.stream().mapToLong(Sort::width).sum());
      case "int2bv" -> Sort.bits(index(0));
      case "bvcomp" -> Sort.bits(1);
      case "/", "to_real" -> Sort.REAL;
      default -> {
        if (PREDICATE.matcher(name).matches()) {
          yield Sort.BOOL;
        }
        if (INTEGRAL.matcher(name).matches()) {
          yield Sort.INT;
        }
        if (LIKE_FIRST.matcher(name).matches()) {
          yield first.equals(Sort.INT) && operands.contains(Sort.REAL) ? Sort.REAL : first;
        }
        yield Sort.UNKNOWN;
      }
    };
  }

  /** Its value for these, before that is cut to its width; none if that is not known. */
  @Nullable BigInteger apply(List<Sort> sorts, List<BigInteger> values) {
    BigInteger first = values.get(0);
    if (values.size() == 1) {
      return unary(sorts.get(0), first);
    }
    if (name.equals("ite")) {
      return values.size() == 3 ? values.get(first.signum() != 0 ? 1 : 2) : null;
    }
    if (values.size() > 2 && name.matches("=>?|distinct|[<>]=?")) {
      return null;
    }
    BigInteger result = first;
    for (int i = 1; i < values.size() && result != null; i++) {
      result =
          result.bitLength() > Sort.WIDEST ? null : binary(sorts.get(i), result, values.get(i));
    }
    return result;
  }

  private @Nullable BigInteger unary(Sort sort, BigInteger a) {
    return switch (name) {
      case "not" -> truth(a.signum() == 0);
      case "-", "bvneg" -> a.negate();
      case "bvnot" -> a.not();
      case "abs" -> a.abs();
      case "extract" -> a.shiftRight(index(1));
      case "sign_extend" -> sort.signed(a);
      case "zero_extend", "and", "or", "bv2nat", "int2bv" -> a;
      default -> null;
    };
  }

  private @Nullable BigInteger binary(Sort sort, BigInteger a, BigInteger b) {
    int order = name.startsWith("bvs") ? sort.signed(a).compareTo(sort.signed(b)) : a.compareTo(b);
    int shift = b.abs().min(BigInteger.valueOf(sort.width())).intValue();
    boolean divides = b.signum() != 0;
    return switch (name) {
      case "and", "bvand" -> a.and(b);
      case "or", "bvor" -> a.or(b);
      case "xor", "bvxor" -> a.xor(b);
      case "=>" -> truth(order <= 0);
      case "+", "bvadd" -> a.add(b);
      case "-", "bvsub" -> a.subtract(b);
      case "*", "bvmul" -> a.multiply(b);
      case "div", "bvudiv" -> divides ? a.subtract(a.mod(b.abs())).divide(b) : null;
      case "mod", "bvurem" -> divides ? a.mod(b.abs()) : null;
      case "bvshl" -> a.shiftLeft(shift);
      case "bvlshr" -> a.shiftRight(shift);
      case "bvashr" -> sort.signed(a).shiftRight(shift);
      case "concat" -> a.shiftLeft(sort.width()).or(b);
      case "=", "bvcomp" -> truth(order == 0);
      case "distinct" -> truth(order != 0);
      case "<", "bvult", "bvslt" -> truth(order < 0);
      case "<=", "bvule", "bvsle" -> truth(order <= 0);
      case ">", "bvugt", "bvsgt" -> truth(order > 0);
      case ">=", "bvuge", "bvsge" -> truth(order >= 0);
      default -> null;
    };
  }

  private static BigInteger truth(boolean is) {
    return is ? BigInteger.ONE : BigInteger.ZERO;
  }
}
