package dev.ddmin.reduce.edit;

import static dev.ddmin.syntax.Category.BODY;
import static dev.ddmin.syntax.Category.EXPRESSION;
import static dev.ddmin.syntax.Category.PARAMETERS;
import static dev.ddmin.syntax.Category.PROLOGUE;
import static dev.ddmin.syntax.Category.RETURN;
import static dev.ddmin.syntax.Category.TYPED;

import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Declaration;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** {@code int f() { return g(); }} to {@code int f() {}}: a body that goes frees all it calls. */
final class Bodies {
  // The first stub is an empty body, which a typed language refuses where a value is due.
  private static final double EMPTY_WITHOUT_VALUE = 0.4;
  private static final double OTHER_STUB = 0.1;

  private Bodies() {}

  static Stream<Move> moves(Source source) {
    Set<Node> hinted = new HashSet<>();
    Set<Node> returning = new HashSet<>();
    for (Declaration declaration : source.names().declarations()) {
      Optional<Node> body = declaration.functionPart(BODY).filter(b -> !declaration.isParameter());
      if (body.isPresent() && source.findings().isHinted(source.text(declaration.name()))) {
        hinted.add(body.get());
      }
    }
    List<Node> bodies = source.tree().nodes().stream().filter(node -> node.is(BODY)).toList();
    bodies.stream().filter(body -> givesValue(source, body)).forEach(returning::add);
    return bodies.stream()
        .flatMap(body -> stubs(source, body, returning.contains(body), hinted.contains(body)));
  }

  private static Stream<Move> stubs(Source source, Node body, boolean returns, boolean hinted) {
    List<String> stubs = body.stubs();
    List<Move> moves = new ArrayList<>();
    for (int i = 0; i < stubs.size(); i++) {
      String stub = stubs.get(i);
      // Without braces, only a declaration is left.
      boolean declares = !stub.startsWith("{");
      Node from = body.sibling(-1).filter(node -> declares && node.is(PROLOGUE)).orElse(body);
      Move move =
          new Rewriter(source)
              .replace(from.start(), body.end(), stub)
              .move(
                  stub + (returns ? " for a value" : "") + (hinted ? " named" : ""),
                  Key.of("stub " + stub, body));
      boolean apt = returns ? i == 1 || stubs.size() == 1 : i == 0;
      if (hinted || !apt) {
        move = move.likely(returns && i == 0 && !hinted ? EMPTY_WITHOUT_VALUE : OTHER_STUB);
      }
      if (returns || i == 0 || declares) {
        moves.add(move.essential(apt));
      }
    }
    return moves.stream();
  }

  /** Whether the function has a type, and its body ends as if that were not void. */
  private static boolean givesValue(Source source, Node body) {
    Optional<Node> type = body.parent().child(TYPED);
    return type.isPresent()
        && (type.get().start() > body.parent().child(PARAMETERS).map(Node::start).orElse(body.end())
            || source.tree().subtree(body).stream()
                .anyMatch(node -> node.is(RETURN) && node.child(EXPRESSION).isPresent()));
  }
}
