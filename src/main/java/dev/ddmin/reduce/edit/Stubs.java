package dev.ddmin.reduce.edit;

import static dev.ddmin.syntax.Category.ARGUMENTS;
import static dev.ddmin.syntax.Category.BODY;
import static dev.ddmin.syntax.Category.EXPRESSION;
import static dev.ddmin.syntax.Category.LABEL;
import static dev.ddmin.syntax.Category.OPERATION;
import static dev.ddmin.syntax.Category.REFERENCE;
import static dev.ddmin.syntax.Category.TYPE;

import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Node;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** {@code f(a + b * c)} to {@code f(0)}: replaces a node by the smallest text of its kind. */
final class Stubs {
  private Stubs() {}

  /** {@code a.b.f(x)} to {@code print(x)}: it may only matter that the arguments go somewhere. */
  static Stream<Move> callees(Source source, Node arguments) {
    Node call = arguments.parent();
    return source.language().anyCallee().stream()
        .filter(name -> arguments.is(ARGUMENTS) && arguments.elements().size() == 1)
        .filter(name -> !source.text().latin1(call.start(), arguments.start()).equals(name))
        .filter(
            name ->
                source.tree().between(call, arguments.sibling(-1).orElse(call)).stream()
                    .anyMatch(word -> !source.names().meanings(word).isEmpty()))
        .map(
            name ->
                new Rewriter(source)
                    .replace(call.start(), arguments.start(), name)
                    .move("", Key.of("callee", arguments)));
  }

  /** {@code len(a) > b} to {@code 99 > b}. The number shrinks to its boundary later. */
  static Stream<Move> large(Source source, Node node) {
    Predicate<String> after =
        operator ->
            node.sibling(1)
                .filter(next -> source.text(next).startsWith(operator) && next.length() < 3)
                .isPresent();
    Predicate<String> before =
        operator ->
            node.sibling(-1)
                .filter(last -> source.text(last).startsWith(operator) && last.length() < 3)
                .isPresent();
    boolean greater =
        node.is(EXPRESSION) && node.parent().is(OPERATION) && (after.test(">") || before.test("<"));
    return Stream.of("99", "9999")
        .filter(number -> greater && !node.core().isLeaf())
        .map(
            number ->
                new Rewriter(source)
                    .replace(node, number)
                    .move(number, Key.of("stub " + number, node)));
  }

  static Stream<Move> moves(Source source, Node node) {
    if (node.stubs().isEmpty()
        || node.isStatement()
        || node.is(BODY)
        || node.is(LABEL)
        || Uses.definesClass(node)
        || source.names().isDeclared(node.core())
        || (Uses.isPartOfName(node) && !(node.is(TYPE) && node.is(REFERENCE)))) {
      return Stream.empty();
    }
    String shape = node.is(TYPE) ? " for a type" : node.core().isLeaf() ? " for a word" : "";
    return node.stubs().stream()
        .filter(stub -> stub.length() <= source.size(node) && !stub.equals(source.text(node)))
        .map(
            stub ->
                new Rewriter(source)
                    .replace(node, stub)
                    .move(stub + shape, Key.of("stub " + stub, node))
                    .likely(stub.equals(node.stubs().get(0)) ? 0 : 0.15));
  }
}
