package dev.ddmin.reduce.smtlib;

import java.math.BigInteger;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A sort, in its plainest spelling.
 *
 * @param width that of a bit vector, else 0
 */
record Sort(String text, int width) {
  static final Sort UNKNOWN = new Sort("", 0);
  static final Sort BOOL = new Sort("Bool", 0);
  static final Sort INT = new Sort("Int", 0);
  static final Sort REAL = new Sort("Real", 0);
  static final Sort STRING = new Sort("String", 0);

  // Nothing is computed with numbers of more bits.
  static final int WIDEST = 4096;

  private static final Pattern BITS = Pattern.compile("\\(_ BitVec (\\d{1,9})\\)");

  static Sort bits(long width) {
    return width < 1 || width > WIDEST
        ? UNKNOWN
        : new Sort("(_ BitVec " + width + ")", (int) width);
  }

  static Sort of(String written) {
    String text = written.replaceAll("\\s+", " ").replace("( ", "(").replace(" )", ")");
    Matcher bits = BITS.matcher(text);
    return bits.matches() ? bits(Long.parseLong(bits.group(1))) : new Sort(text, 0);
  }

  /** Whether a term of the other may stand for one of this, for all that is known. */
  boolean admits(Sort other) {
    return equals(other) || equals(UNKNOWN) || other.equals(UNKNOWN);
  }

  /** What an array holds. */
  Sort element() {
    int depth = 0;
    for (int at = text.length() - 2; text.startsWith("(Array") && at > 0; at--) {
      depth += text.charAt(at) == ')' ? 1 : text.charAt(at) == '(' ? -1 : 0;
      if (depth == 0 && (text.charAt(at) == ' ' || text.charAt(at) == '(')) {
        return of(text.substring(at, text.length() - 1).strip());
      }
    }
    return UNKNOWN;
  }

  /** Its plainest values, the likeliest to serve first. */
  List<String> constants() {
    if (width > 0) {
      return Stream.of(0, 1, -1).map(BigInteger::valueOf).map(this::spell).distinct().toList();
    }
    return switch (text) {
      case "Bool" -> List.of("true", "false");
      case "Int", "Real" -> List.of("0", "1");
      case "String" -> List.of("\"\"");
      case "RoundingMode" -> List.of("RNE");
      case "RegLan" -> List.of("re.all");
      case "" -> List.of("0", "true");
      default -> List.of();
    };
  }

  /** The shortest literal. Truth is 1, and a bit vector takes the lowest bits. */
  String spell(BigInteger value) {
    if (equals(BOOL)) {
      return Boolean.toString(value.signum() != 0);
    }
    if (width == 0) {
      return value.signum() < 0 ? "(- " + value.negate() + ")" : value.toString();
    }
    BigInteger bits = wrap(value);
    String indexed = "(_ bv" + bits + " " + width + ")";
    boolean hex = width % 4 == 0;
    String padded = bits.setBit(width).toString(hex ? 16 : 2).substring(1);
    return padded.length() + 2 <= indexed.length() - 2 ? (hex ? "#x" : "#b") + padded : indexed;
  }

  BigInteger wrap(BigInteger value) {
    return width == 0 ? value : value.mod(BigInteger.ONE.shiftLeft(width));
  }

  BigInteger signed(BigInteger bits) {
    return width > 0 && bits.testBit(width - 1)
        ? bits.subtract(BigInteger.ONE.shiftLeft(width))
        : bits;
  }
}
