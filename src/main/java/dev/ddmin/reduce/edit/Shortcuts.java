package dev.ddmin.reduce.edit;

import static dev.ddmin.syntax.Category.BODY;
import static dev.ddmin.syntax.Category.EXPRESSION;
import static dev.ddmin.syntax.Category.MEMBERS;
import static dev.ddmin.syntax.Category.NOCODE;
import static dev.ddmin.syntax.Category.PARAMETERS;

import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Declaration;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * {@code def f(a): ...; def main(): g(f); main()} to {@code def f(a): ...; f(0)}: calls a function
 * at once, and so cuts out all that led to it.
 */
final class Shortcuts {
  private Shortcuts() {}

  static Stream<Move> moves(Source source) {
    return start(source).stream()
        .flatMap(
            start ->
                source.names().declarations().stream()
                    .filter(function -> isTarget(source, function, start))
                    .flatMap(function -> moves(source, start, function)));
  }

  /** The last statement that the program runs by itself, and cannot do without. */
  private static Optional<Node> start(Source source) {
    Node list =
        source.names().declarations().stream()
            .filter(declaration -> source.language().isEntry(source.text(declaration.name())))
            .flatMap(entry -> entry.part(BODY).stream())
            .findFirst()
            .orElse(source.tree().root());
    return list.elements().stream()
        .filter(node -> !list.is(NOCODE) && source.names().definedBy(node).isEmpty())
        .filter(source.findings().needed()::anyIn)
        .reduce((earlier, later) -> later);
  }

  private static boolean isTarget(Source source, Declaration function, Node start) {
    Node around = function.node().statement().parent();
    return function.defines()
        && (around.isRoot() || around.is(MEMBERS))
        && !function.node().contains(start)
        && !source.language().isImplicit(source.text(function.name()))
        && function.functionPart(BODY).filter(source.findings().needed()::anyIn).isPresent();
  }

  private static Stream<Move> moves(Source source, Node start, Declaration function) {
    return source.tree().subtree(start).stream()
        .filter(node -> node.is(EXPRESSION))
        .limit(1)
        .flatMap(call -> call.stubs().stream().limit(2))
        .flatMap(stub -> moves(source, start, function, stub));
  }

  private static Stream<Move> moves(Source source, Node start, Declaration function, String stub) {
    List<Node> all = function.functionPart(PARAMETERS).map(Node::elements).orElse(List.of());
    long given =
        function.functionPart(PARAMETERS).stream()
            .flatMap(list -> Substitution.parameters(source, list).stream())
            .filter(p -> source.names().definedBy(p).stream().allMatch(d -> d.value().isEmpty()))
            .count();
    String name = source.text(function.name());
    Optional<String> owner = source.names().owner(function.node()).map(d -> source.text(d.name()));
    List<String> calls = new ArrayList<>();
    if (owner.isEmpty()) {
      calls.add(call(source.text(Uses.reference(function.name())), given, stub));
    } else {
      boolean takesSelf = !all.isEmpty() && Uses.isSelf(source, all.get(0));
      calls.add(call(owner.get() + "." + name, given + (takesSelf ? 1 : 0), stub));
      source
          .language()
          .construction()
          .ifPresent(
              made -> calls.add(call(made.replace("TYPE", owner.get()) + "." + name, given, stub)));
    }
    return calls.stream()
        .map(
            call ->
                replacing(source, start, function, call)
                    .move("", Key.of("shortcut " + calls.indexOf(call) + stub, function.name())));
  }

  /** What the start called is of no more use, and pays for the longer call. */
  private static Rewriter replacing(Source source, Node start, Declaration function, String call) {
    Rewriter rewriter = new Rewriter(source).replace(start, call + Hoists.terminator(source));
    source.tree().subtree(start).stream()
        .flatMap(word -> source.names().meanings(word).stream())
        .filter(callee -> callee.functionPart(BODY).isPresent() && !callee.isParameter())
        .map(Declaration::node)
        .filter(callee -> !callee.contains(function.node()) && !callee.contains(start))
        .forEach(rewriter::delete);
    return rewriter;
  }

  private static String call(String function, long arguments, String stub) {
    return function + "(" + String.join(",", Collections.nCopies((int) arguments, stub)) + ")";
  }
}
