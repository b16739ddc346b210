package dev.ddmin.reduce.edit;

import static dev.ddmin.syntax.Category.BODY;
import static dev.ddmin.syntax.Category.LABEL;
import static dev.ddmin.syntax.Category.REFERENCE;
import static dev.ddmin.syntax.Category.TYPE;

import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Node;
import java.util.stream.Stream;

/** {@code f(a + b * c)} to {@code f(0)}: replaces a node by the smallest text of its kind. */
final class Stubs {
  private Stubs() {}

  static Stream<Move> moves(Source source, Node node) {
    if (node.stubs().isEmpty()
        || node.isStatement()
        || node.is(BODY)
        || node.is(LABEL)
        || source.names().isDeclared(node.core())
        || (Uses.isPartOfName(node) && !(node.is(TYPE) && node.is(REFERENCE)))) {
      return Stream.empty();
    }
    String shape = node.is(TYPE) ? " for a type" : node.core().isLeaf() ? " for a word" : "";
    return node.stubs().stream()
        .filter(stub -> stub.length() < source.size(node))
        .map(
            stub ->
                new Rewriter(source)
                    .replace(node, stub)
                    .move(stub + shape, Key.of("stub " + stub, node))
                    .likely(stub.equals(node.stubs().get(0)) ? 0 : 0.15));
  }
}
