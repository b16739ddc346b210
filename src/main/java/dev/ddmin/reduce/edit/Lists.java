package dev.ddmin.reduce.edit;

import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** Deletes elements of lists: statements, members, arguments, lines, attributes. */
public final class Lists {
  // Fewer definitions than this go as cheaply one by one, with their uses.
  private static final int MANY = 12;

  private Lists() {}

  /** {@code { a(); b(); c(); }} to {@code { b(); }}, keeping what the rest names. */
  static Stream<Move> elements(Source source) {
    return source.tree().nodes().stream()
        .filter(node -> !node.isLeaf() && !node.elements().isEmpty())
        .map(list -> Move.deleting(source, list.kind(), list.elements()));
  }

  /** {@code x = 1; f(x)} to {@code f(x)}: one test of whether names matter to the bug at all. */
  static Stream<Move> regardlessOfNames(Source source) {
    List<Node> all = source.tree().root().elements();
    List<Node> rest = all.stream().filter(node -> !source.holdsNeeded(node)).toList();
    if (rest.size() < MANY || rest.size() == all.size()) {
      return Stream.empty();
    }
    Key key = Key.of("nameless", all.get(0).start(), all.get(all.size() - 1).end());
    return Stream.of(new Rewriter(source).deleteAll(rest).move("", key));
  }

  /** {@code int a; int b; int f() { return b; }} loses {@code a}, at any depth, in one test. */
  static Stream<Move> garbage(Source source) {
    List<Node> unused = source.dependencies().garbage(source::holdsNeeded);
    return Stream.of(Move.deleting(source, "", unused));
  }

  /** The top level as one list, since what is in one namespace names what is in others. */
  static Stream<Move> topLevel(Source source) {
    return Stream.of(head(source, source.text().length()));
  }

  /** The top level up to an offset. */
  public static Move head(Source source, int end) {
    List<Node> statements = new ArrayList<>();
    Deque<Node> pending = new ArrayDeque<>(List.of(source.tree().root()));
    while (!pending.isEmpty()) {
      Node node = pending.pop();
      if (node.isStatement() && !isNamespace(source, node)) {
        statements.add(node);
      } else {
        for (int i = node.children().size() - 1; i >= 0; i--) {
          pending.push(node.children().get(i));
        }
      }
    }
    statements.removeIf(statement -> statement.end() > end);
    return Move.deleting(source, "", statements);
  }

  private static boolean isNamespace(Source source, Node statement) {
    return source.names().isOpen(statement)
        && source.tree().subtree(statement).stream().skip(1).limit(100).anyMatch(Node::isStatement);
  }
}
