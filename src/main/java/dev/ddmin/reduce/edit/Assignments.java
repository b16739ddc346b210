package dev.ddmin.reduce.edit;

import static dev.ddmin.syntax.Category.ASSIGN;
import static dev.ddmin.syntax.Category.EVALUATION;

import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Names;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code a ^= 1; f(a);} to {@code f(a ^ 1);}: what is assigned goes to the next that reads it. */
final class Assignments {
  // How many statements further on it may be read.
  private static final int REACH = 3;

  private Assignments() {}

  static Stream<Move> moves(Source source, Node statement) {
    if (!statement.isStatement()
        || statement.isLeaf()
        || statement.length() > Inline.LONGEST / 10) {
      return Stream.empty();
    }
    Node assignment = statement.is(EVALUATION) ? statement.children().get(0) : statement;
    List<Node> parts = assignment.children();
    Optional<Node> sign =
        assignment
            .child(ASSIGN)
            .filter(
                found -> parts.size() == 2 || (parts.size() == 3 && found.equals(parts.get(1))));
    Optional<Node> named = assignment.children().stream().filter(Node::isNamed).findFirst();
    if (sign.isEmpty() || named.isEmpty() || source.names().isDeclared(named.get().core())) {
      return Stream.empty();
    }
    Node target = named.get().core();
    // "a++" is "a += 1".
    boolean steps = parts.size() == 2;
    String operator =
        steps
            ? source.text(sign.get()).substring(1)
            : source.text(sign.get()).replaceFirst(":?=$", "");
    String value = steps ? "1" : source.text(parts.get(2));
    boolean compound = !steps && Substitution.isCompound(parts.get(2));
    String text =
        operator.isEmpty()
            ? value
            : source.text(target) + operator + (compound ? "(" + value + ")" : value);
    List<Node> reads = reads(source, statement, target);
    Rewriter rewriter = new Rewriter(source).delete(statement);
    for (Node read : reads) {
      rewriter.replace(read, Substitution.fitted(text, compound || !operator.isEmpty(), read));
    }
    return reads.isEmpty()
        ? Stream.empty()
        : Stream.of(
            rewriter.move(operator.isEmpty() ? "" : "update", Key.of("forward", statement)));
  }

  /** The same text as the target in the next statements, up to one that assigns to it again. */
  private static List<Node> reads(Source source, Node statement, Node target) {
    String text = source.text(target);
    List<Node> reads = new ArrayList<>();
    for (int distance = 1; distance <= REACH; distance++) {
      boolean assigned = false;
      for (Node node : statement.sibling(distance).map(source.tree()::subtree).orElse(List.of())) {
        if (node.length() == target.length()
            && node.isLike(target)
            && source.text(node).equals(text)
            && !Names.isSelected(node)) {
          if (Uses.isAssigned(Uses.wrapped(node))) {
            assigned = true;
          } else {
            reads.add(node);
          }
        }
      }
      if (assigned) {
        break;
      }
    }
    return reads;
  }
}
