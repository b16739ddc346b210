package dev.ddmin.reduce.edit;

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

  static Stream<Move> moves(Source source) {
    List<Move> moves = new ArrayList<>();
    for (Node node : source.tree().nodes()) {
      List<Node> parts = node.children();
      for (int from = 0; from < parts.size() && !node.kind().startsWith(":"); from++) {
        for (int to = from; to < Math.min(from + LONGEST_RUN, parts.size()); to++) {
          Node first = parts.get(from);
          Node last = parts.get(to);
          if (last.isElement() || to - from + 1 == parts.size() || isOperand(source, last)) {
            break;
          }
          if (isBracket(first) != isBracket(last) || (to == from && isBracket(first))) {
            continue;
          }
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

  private static boolean isBracket(Node node) {
    return node.kind().length() == 1 && "()[]{}".contains(node.kind());
  }

  /** An expression that loses an operand is nonsense, or what hoisting gives anyway. */
  private static boolean isOperand(Source source, Node node) {
    return Uses.isValue(source, node.parent())
        && (Uses.isValue(source, node) || Uses.isArguments(node) || Names.isSelected(node));
  }
}
