package dev.ddmin.reduce.edit;

import static dev.ddmin.syntax.Category.ENUMERATORS;
import static dev.ddmin.syntax.Category.EXPRESSION;
import static dev.ddmin.syntax.Category.GROUP;
import static dev.ddmin.syntax.Category.OPERATION;
import static dev.ddmin.syntax.Category.TYPE;

import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Declaration;
import dev.ddmin.syntax.Node;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code a[2 * 3 + 1]} to {@code a[7]}, and the constants of an enumeration to their values. */
final class Constants {
  private static final Pattern INTEGER =
      Pattern.compile(
          "(?i)(-?)(?:0x([\\da-f]{1,32})|0b([01]{1,128})|0o?([0-7]{1,40})|(\\d{1,40}))(?:[ul]*|[iu]\\d+|[iu]size|n)");
  // Constants are short, so they wait while moves of this weight are left.
  private static final int COARSEST = 64;
  private static final int MOST_BITS = 128;

  private final Source source;
  private final Map<Node, BigInteger> values = new HashMap<>();

  private Constants(Source source) {
    this.source = source;
    List<Node> nodes = source.tree().nodes();
    for (int i = nodes.size() - 1; i >= 0; i--) {
      Node node = nodes.get(i);
      evaluate(node).filter(v -> v.bitLength() <= MOST_BITS).ifPresent(v -> values.put(node, v));
    }
  }

  static Stream<Move> moves(Source source, int grain) {
    if (!source.language().declaresNames() || grain > COARSEST) {
      return Stream.empty();
    }
    Constants constants = new Constants(source);
    return source.tree().nodes().stream()
        .flatMap(
            node -> (node.is(ENUMERATORS) ? constants.count(node) : constants.fold(node)).stream());
  }

  private Optional<Move> fold(Node node) {
    BigInteger value = values.get(node);
    if (value == null
        || !node.is(EXPRESSION)
        || (values.containsKey(node.parent()) && node.parent().is(EXPRESSION))) {
      return Optional.empty();
    }
    String text = Substitution.fitted(value.toString(), value.signum() < 0, node);
    return Optional.of(new Rewriter(source).replace(node, text).move("", Key.of("fold", node)));
  }

  private Optional<Move> count(Node list) {
    Rewriter rewriter = new Rewriter(source);
    BigInteger next = BigInteger.ZERO;
    for (Node element : list.elements()) {
      for (Declaration constant : source.names().definedBy(element)) {
        BigInteger value = constant.value().map(values::get).orElse(next);
        for (Node use : source.names().uses(constant)) {
          if (source.names().meanings(use).size() > 1) {
            return Optional.empty();
          }
          rewriter.replace(Uses.reference(use), value.toString());
        }
        next = value.add(BigInteger.ONE);
      }
    }
    Node whole = list.element();
    List<Declaration> named = source.names().definedBy(whole);
    if (named.stream().allMatch(type -> type.name().is(TYPE) || !source.names().isUsed(type))) {
      rewriter.delete(whole);
      named.stream()
          .flatMap(type -> source.names().uses(type).stream())
          .forEach(use -> Uses.erase(rewriter, use));
    } else {
      Uses.erase(rewriter, list.parent());
    }
    return Optional.of(rewriter.move("enumeration", Key.of("count", list)))
        .filter(move -> !move.replaced().isEmpty());
  }

  private Optional<BigInteger> evaluate(Node node) {
    List<Node> parts = node.children();
    if (node.isLeaf()) {
      boolean numeric =
          node.length() > 0
              && (Character.isDigit(source.text().at(node.start()))
                  || source.text().at(node.start()) == '-');
      return numeric ? parse(source.text(node)) : Optional.empty();
    }
    BigInteger last = values.get(parts.get(parts.size() - 1));
    if (parts.size() == 3 && node.is(GROUP)) {
      return Optional.ofNullable(values.get(parts.get(1)));
    }
    if (last == null || parts.size() > 3 || (parts.size() > 1 && !node.is(OPERATION))) {
      return Optional.empty();
    }
    if (parts.size() == 1) {
      return Optional.of(last);
    }
    String operator = source.text(parts.get(parts.size() - 2));
    return parts.size() == 2
        ? unary(operator, last)
        : Optional.ofNullable(values.get(parts.get(0)))
            .flatMap(left -> binary(left, operator, last));
  }

  private static Optional<BigInteger> parse(String word) {
    Matcher number = INTEGER.matcher(word.replace("_", ""));
    int[] radixes = {16, 2, 8, 10};
    for (int i = 0; i < radixes.length && number.matches(); i++) {
      if (number.group(i + 2) != null) {
        return Optional.of(new BigInteger(number.group(1) + number.group(i + 2), radixes[i]));
      }
    }
    return Optional.empty();
  }

  private static Optional<BigInteger> unary(String operator, BigInteger value) {
    return Optional.ofNullable(
        switch (operator) {
          case "-" -> value.negate();
          case "+" -> value;
          case "~" -> value.not();
          case "!" -> truth(value.signum() == 0);
          default -> null;
        });
  }

  private static Optional<BigInteger> binary(BigInteger left, String operator, BigInteger right) {
    boolean small = right.signum() >= 0 && right.bitLength() < 8;
    return Optional.ofNullable(
        switch (operator) {
          case "+" -> left.add(right);
          case "-" -> left.subtract(right);
          case "*" -> left.multiply(right);
          case "/", "//" -> right.signum() == 0 ? null : left.divide(right);
          case "%" -> right.signum() == 0 ? null : left.remainder(right);
          case "**" -> small ? left.pow(right.intValue()) : null;
          case "<<" -> small ? left.shiftLeft(right.intValue()) : null;
          case ">>" -> small ? left.shiftRight(right.intValue()) : null;
          case "&" -> left.and(right);
          case "|" -> left.or(right);
          case "^" -> left.xor(right);
          case "==" -> truth(left.equals(right));
          case "!=" -> truth(!left.equals(right));
          case "<" -> truth(left.compareTo(right) < 0);
          case "<=" -> truth(left.compareTo(right) <= 0);
          case ">" -> truth(left.compareTo(right) > 0);
          case ">=" -> truth(left.compareTo(right) >= 0);
          default -> null;
        });
  }

  private static BigInteger truth(boolean holds) {
    return holds ? BigInteger.ONE : BigInteger.ZERO;
  }
}
