package dev.ddmin.reduce.edit;

import static dev.ddmin.syntax.Category.ARGUMENTS;
import static dev.ddmin.syntax.Category.ASSIGN;
import static dev.ddmin.syntax.Category.BODY;
import static dev.ddmin.syntax.Category.BRANCH;
import static dev.ddmin.syntax.Category.CASE;
import static dev.ddmin.syntax.Category.CODE;
import static dev.ddmin.syntax.Category.CONDITION;
import static dev.ddmin.syntax.Category.DECLARATOR;
import static dev.ddmin.syntax.Category.ENCLOSURE;
import static dev.ddmin.syntax.Category.EXPRESSION;
import static dev.ddmin.syntax.Category.LABEL;
import static dev.ddmin.syntax.Category.MEMBERS;
import static dev.ddmin.syntax.Category.NOCODE;
import static dev.ddmin.syntax.Category.REFERENCE;
import static dev.ddmin.syntax.Category.SEQUENCE;
import static dev.ddmin.syntax.Category.TERMINATOR;
import static dev.ddmin.syntax.Category.TYPE;

import dev.ddmin.input.Span;
import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Layout;
import dev.ddmin.syntax.Names;
import dev.ddmin.syntax.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * {@code if (c) { f(); }} to {@code f();}, {@code -g(x)} to {@code x}: a part takes its whole's
 * place.
 */
final class Hoists {
  // How far below a node its parts are looked for.
  private static final int LOOK_AT = 200;

  private static final String FAR = "far";
  private static final String BLOCK = "body";
  private static final String INERT = "inert";
  private static final String LITERAL = "literal";
  private static final Map<String, Double> PRIORS =
      Map.of(BLOCK, 0.05, FAR, 0.15, INERT, 0.05, LITERAL, 0.1);

  private final Source source;
  private final List<Move> moves = new ArrayList<>();

  private Hoists(Source source) {
    this.source = source;
  }

  static Stream<Move> moves(Source source, Node node) {
    Hoists hoists = new Hoists(source);
    if (!node.isLeaf()) {
      hoists.into(node);
    }
    return hoists.moves.stream();
  }

  /** What ends a statement. */
  static String terminator(Source source) {
    return source.language().layout().equals(Optional.of(Layout.BRACES)) ? ";" : "";
  }

  private void into(Node outer) {
    if (outer.isStatement()) {
      statements(outer, outer, true);
    }
    if (outer.isStatement() && !outer.parent().is(NOCODE)) {
      nearest(outer, node -> node.isStatement() || (node.is(EXPRESSION) && !node.isBracketed()))
          .stream()
          .filter(
              node -> !node.isStatement() && !node.isLeaf() && node.length() < outer.length() - 1)
          .forEach(expression -> asStatement(outer, expression));
    }
    if (outer.is(ENCLOSURE) && !outer.elements().isEmpty()) {
      contents(outer, outer, "contents");
    }
    outer
        .child(BODY)
        .filter(Node::isBracketed)
        .ifPresent(body -> add(BLOCK, outer, body.start(), body.end()));
    outer.child(BRANCH).ifPresent(branch -> skipFirstBranch(outer, branch));
    for (Node inner : nearest(outer, node -> fits(node, outer))) {
      add(kind(outer, inner), outer, inner.start(), inner.end());
      for (Node further : nearest(inner, node -> fits(node, outer))) {
        add(isInert(outer, further) ? INERT : FAR, outer, further.start(), further.end());
      }
    }
  }

  private String kind(Node outer, Node inner) {
    if (isInert(outer, inner)) {
      return INERT;
    }
    boolean named =
        source.tree().subtree(inner).stream()
            .limit(LOOK_AT)
            .anyMatch(word -> !source.names().meanings(word).isEmpty());
    if (inner.is(EXPRESSION) && !inner.is(TYPE) && !named && source.language().declaresNames()) {
      return LITERAL;
    }
    return outer.kind() + (inner.parent().is(ARGUMENTS) ? " argument" : "");
  }

  /** A statement that no longer calls or assigns is as good as deleted, if the program is run. */
  private boolean isInert(Node outer, Node inner) {
    return outer.statement().length() <= outer.length() + 1
        && outer.is(EXPRESSION)
        && acts(outer)
        && !acts(inner);
  }

  private boolean acts(Node expression) {
    return source.tree().subtree(expression).stream()
        .limit(LOOK_AT)
        .anyMatch(node -> node.is(ARGUMENTS) || node.is(ASSIGN));
  }

  /** Whole bodies and single statements; deeper ones only where the way there is clear. */
  private void statements(Node outer, Node below, boolean deeper) {
    List<Node> inner = nearest(below, Node::isStatement);
    for (Node list : inner.stream().map(Node::parent).distinct().toList()) {
      if (suits(list.elements(), outer)) {
        contents(outer, list, deeper ? outer.kind() : FAR);
      }
    }
    for (Node statement : inner.size() < 4 ? inner : List.<Node>of()) {
      if (statement.parent().elements().size() > 1
          && source.findings().needed().anyIn(statement)
          && suits(List.of(statement), outer)) {
        add("one of several", outer, statement.start(), statement.end());
      }
      if (deeper) {
        statements(outer, statement, false);
      }
    }
  }

  /** Grammars accept more than compilers do: code among declarations, a case without its switch. */
  private boolean suits(List<Node> statements, Node outer) {
    boolean strict = outer.parent().is(NOCODE);
    return statements.stream().noneMatch(node -> node.is(CASE) || (strict && node.is(CODE)));
  }

  /** {@code if a: f() elif b: g()} to {@code if b: g()}. */
  private void skipFirstBranch(Node outer, Node branch) {
    Optional<Node> first = outer.child(CONDITION);
    Optional<Node> second = branch.child(CONDITION);
    if (first.isPresent() && second.isPresent()) {
      Rewriter rewriter =
          new Rewriter(source).replace(first.get().start(), second.get().start(), "");
      moves.add(rewriter.move("branch", Key.of("branch", first.get())).likely(0.6));
    }
  }

  private void contents(Node outer, Node list, String kind) {
    List<Node> elements = list.elements();
    Node last = elements.get(elements.size() - 1);
    int end = last.sibling(1).filter(next -> next.is(TERMINATOR)).orElse(last).end();
    add(kind, outer, elements.get(0).start(), end);
  }

  private void asStatement(Node outer, Node expression) {
    Rewriter rewriter = new Rewriter(source).replace(outer.start(), expression.start(), "");
    rewriter.replace(expression.end(), outer.end(), terminator(source));
    Move move =
        rewriter.move(
            acts(expression) ? "expression" : "inert expression",
            Key.of("hoist", outer, expression));
    moves.add(move.likely(acts(expression) ? 0 : 0.15));
  }

  private void add(String kind, Node outer, int start, int end) {
    Key key = new Key("hoist", outer.span(), new Span(start, end));
    // Without a grammar, a call is a word and then brackets.
    int from =
        outer
            .sibling(-1)
            .filter(
                word ->
                    outer.is(ENCLOSURE)
                        && word.is(EXPRESSION)
                        && word.isLeaf()
                        && source.text().at(outer.start()) == '(')
            .filter(word -> word.end() == outer.start())
            .orElse(outer)
            .start();
    Rewriter rewriter = new Rewriter(source).hoist(from, outer.end(), start, end);
    if (outer.isStatement()
        && !terminator(source).isEmpty()
        && ";}".indexOf(source.text().at(end - 1)) < 0
        && end < outer.end()) {
      // The value of a block becomes a statement.
      rewriter = new Rewriter(source).replace(from, start, "").replace(end, outer.end(), ";");
    }
    Move move = rewriter.move(kind, key);
    moves.add(move.likely(PRIORS.getOrDefault(kind, 0.0)));
    if (outer.isStatement() && outer.length() - (end - start) < LOOK_AT) {
      // What a loop or a function declared for its body can often be a stub.
      List<Node> dangling =
          source
              .dependencies()
              .dangling(move.outline(), node -> false)
              .filter(outer::contains)
              .limit(LOOK_AT)
              .toList();
      for (Node use : dangling) {
        Uses.erase(rewriter, use);
      }
      if (!dangling.isEmpty()) {
        Key stubbed = new Key("hoist and stub", key.place(), key.other());
        moves.add(rewriter.move("stubbed " + kind, stubbed));
      }
    }
  }

  /** Whether the inner node can stand where the outer one does. */
  private boolean fits(Node inner, Node outer) {
    if (isBound(inner, outer)) {
      return false;
    }
    if (inner.isStatement() && !outer.isStatement()) {
      // The braces around a lone statement.
      return inner.parent().equals(outer)
          && outer.elements().size() == 1
          && !outer.is(BODY)
          && !outer.is(MEMBERS)
          && !outer.is(NOCODE);
    }
    return inner.isLike(outer)
        || (inner.parent().equals(outer) && inner.hasFieldOf(outer))
        || (outer.is(TYPE) && inner.is(TYPE))
        || (outer.is(EXPRESSION) && inner.is(EXPRESSION) && !isCallee(inner))
        || sharesStub(inner, outer);
  }

  /** Kinds that the table puts in no category are alike if one text stands in for both. */
  private static boolean sharesStub(Node inner, Node outer) {
    return !outer.isStatement()
        && !outer.isBracketed()
        && !outer.is(SEQUENCE)
        && !outer.is(EXPRESSION)
        && !outer.stubs().isEmpty()
        && !inner.stubs().isEmpty()
        && outer.stubs().get(0).equals(inner.stubs().get(0));
  }

  /** Whether it means nothing without what is around it, or is all there is. */
  private boolean isBound(Node inner, Node outer) {
    return inner.length() == outer.length()
        || (Names.isSelected(inner) && !inner.is(TYPE))
        || inner.is(LABEL)
        || (Uses.definesClass(outer) && !inner.isLike(outer))
        || source.names().isDeclared(inner)
        || outer.is(DECLARATOR);
  }

  private static boolean isCallee(Node node) {
    return node.hasSibling(1, ARGUMENTS)
        || (node.parent().hasSibling(1, ARGUMENTS) && node.parent().is(REFERENCE));
  }

  /** The topmost nodes below this one that pass the test. */
  private static List<Node> nearest(Node top, Predicate<Node> test) {
    List<Node> found = new ArrayList<>();
    Deque<Node> pending = new ArrayDeque<>(List.of(top));
    for (int seen = 0; seen < LOOK_AT && !pending.isEmpty(); seen++) {
      for (Node child : pending.remove().children()) {
        if (!child.isNamed()) {
          continue;
        }
        (test.test(child) ? found : pending).add(child);
      }
    }
    return found;
  }
}
