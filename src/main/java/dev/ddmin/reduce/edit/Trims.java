package dev.ddmin.reduce.edit;

import static dev.ddmin.syntax.Category.ARGUMENTS;
import static dev.ddmin.syntax.Category.BODY;
import static dev.ddmin.syntax.Category.BRACKET;
import static dev.ddmin.syntax.Category.COMMA;
import static dev.ddmin.syntax.Category.CONDITION;
import static dev.ddmin.syntax.Category.DECLARATOR;
import static dev.ddmin.syntax.Category.EXPRESSION;
import static dev.ddmin.syntax.Category.MEMBERS;
import static dev.ddmin.syntax.Category.PARAMETERS;
import static dev.ddmin.syntax.Category.SEQUENCE;
import static dev.ddmin.syntax.Category.UNPARSED;

import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Names;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** {@code static int a = 1;} to {@code int a;}: deletes a few neighbouring parts of a node. */
final class Trims {
  private static final int LONGEST_RUN = 3;

  private Trims() {}

  static Stream<Move> moves(Source source, Node node) {
    List<Move> moves = new ArrayList<>();
    List<Node> parts = node.is(UNPARSED) ? List.of() : node.children();
    for (int from = 0; from < parts.size(); from++) {
      for (int to = from; to < Math.min(from + LONGEST_RUN, parts.size()); to++) {
        Node first = parts.get(from);
        Node last = parts.get(to);
        if (last.isElement()
            || to - from + 1 == parts.size()
            || isOperand(last)
            || isVital(source, last)) {
          break;
        }
        if (first.is(BRACKET) == last.is(BRACKET) && (to > from || !first.is(BRACKET))) {
          moves.add(
              new Rewriter(source)
                  .replace(first.start(), last.end(), "")
                  .move(
                      node.kind() + " " + first.kind() + " " + (to - from),
                      Key.of("delete", first.start(), last.end())));
        }
      }
    }
    return moves.stream();
  }

  /** An expression that loses an operand is nonsense, or what hoisting gives anyway. */
  private static boolean isOperand(Node node) {
    return node.parent().is(EXPRESSION)
        && (node.is(EXPRESSION) || node.is(ARGUMENTS) || Names.isSelected(node));
  }

  /** Without its name, what is left of a definition is nonsense, unless a class needs none. */
  private static boolean holdsDefinedName(Source source, Node node) {
    return source.names().definedBy(node.element()).stream()
        .anyMatch(d -> node.contains(d.name()) && (source.names().isUsed(d) || !node.isLeaf()));
  }

  /** Other passes empty these, and keep the brackets. */
  private static boolean isVital(Source source, Node node) {
    return holdsDefinedName(source, node) || node.is(BODY) || node.is(CONDITION)
        || (node.is(SEQUENCE) && !node.isBracketed())
        || node.is(PARAMETERS)
        || node.is(DECLARATOR)
        || node.is(COMMA)
        || (node.is(MEMBERS) && source.findings().needed().anyIn(node));
  }
}
