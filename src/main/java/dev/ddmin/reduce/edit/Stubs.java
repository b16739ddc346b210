package dev.ddmin.reduce.edit;

import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Node;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code f(a + b * c)} to {@code f(0)}: replaces a node by the smallest text of its kind. */
final class Stubs {
  private Stubs() {}

  static Stream<Move> moves(Source source) {
    Set<Node> declared =
        source.names().declarations().stream().map(d -> d.name()).collect(Collectors.toSet());
    return source.tree().nodes().stream()
        .filter(node -> node.isNamed() && !node.isRoot() && !declared.contains(node))
        .filter(node -> !node.isStatement() && !Uses.isPartOfName(node))
        .flatMap(node -> stubs(source, node));
  }

  private static Stream<Move> stubs(Source source, Node node) {
    List<String> stubs = source.language().stubs(node.kind());
    return stubs.stream()
        .filter(stub -> stub.length() < source.ink(node))
        .map(
            stub ->
                new Rewriter(source).replace(node, stub).move(stub, Key.of("stub " + stub, node)));
  }
}
