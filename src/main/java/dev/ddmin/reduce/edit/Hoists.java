package dev.ddmin.reduce.edit;

import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Names;
import dev.ddmin.syntax.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * {@code if (c) { f(); }} to {@code f();}, {@code -g(x)} to {@code x}: a part takes its whole's
 * place.
 */
final class Hoists {
  // How far below a node its parts are looked for.
  private static final int LOOK_AT = 200;

  private static final Pattern CASE =
      Pattern.compile(".*(case|_arm|switch_(default|rule|block)).*");
  private static final Pattern CODE =
      Pattern.compile(".*_(statement|expression)|let_.*|short_var.*");

  private final Source source;
  private final List<Move> moves = new ArrayList<>();

  private Hoists(Source source) {
    this.source = source;
  }

  static Stream<Move> moves(Source source) {
    Hoists hoists = new Hoists(source);
    for (Node node : source.tree().nodes()) {
      if (node.isNamed() && !node.isLeaf() && !node.isRoot()) {
        hoists.into(node);
      }
    }
    return hoists.moves.stream();
  }

  private void into(Node outer) {
    if (outer.isStatement()) {
      statements(outer, outer, true);
    }
    if (outer.isStatement() && !holdsDeclarationsOnly(outer.parent())) {
      nearest(
              outer,
              node -> node.isStatement() || (Uses.isValue(source, node) && !node.isBracketed()))
          .stream()
          .filter(
              node -> !node.isStatement() && !node.isLeaf() && node.length() < outer.length() - 1)
          .forEach(expression -> asStatement(outer, expression));
    }
    if (outer.kind().matches(":(element|[(\\[{].)") && !outer.elements().isEmpty()) {
      contents(outer, outer, "contents");
    }
    for (Node inner : nearest(outer, node -> fits(node, outer))) {
      add(outer.kind(), outer, inner.start(), inner.end());
      for (Node further : nearest(inner, node -> fits(node, outer))) {
        add("far", outer, further.start(), further.end());
      }
    }
  }

  /** Whole bodies and single statements; deeper ones only where the way there is clear. */
  private void statements(Node outer, Node below, boolean deeper) {
    List<Node> inner = nearest(below, Node::isStatement);
    for (Node list : inner.stream().map(Node::parent).distinct().toList()) {
      if (suits(list.elements(), outer)) {
        contents(outer, list, deeper ? outer.kind() : "far");
      }
    }
    for (Node statement : inner.size() < 4 ? inner : List.<Node>of()) {
      if (statement.parent().elements().size() > 1
          && source.holdsNeeded(statement)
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
    boolean strict = holdsDeclarationsOnly(outer.parent());
    return statements.stream()
        .map(Node::kind)
        .noneMatch(
            kind -> CASE.matcher(kind).matches() || (strict && CODE.matcher(kind).matches()));
  }

  private boolean holdsDeclarationsOnly(Node list) {
    return source.language().holdsDeclarationsOnly(list.kind());
  }

  private void contents(Node outer, Node list, String kind) {
    List<Node> elements = list.elements();
    Node last = elements.get(elements.size() - 1);
    int end = last.sibling(1).filter(next -> next.kind().equals(";")).orElse(last).end();
    add(kind, outer, elements.get(0).start(), end);
  }

  private void asStatement(Node outer, Node expression) {
    Rewriter rewriter = new Rewriter(source).replace(outer.start(), expression.start(), "");
    rewriter.replace(expression.end(), outer.end(), hasSemicolons() ? ";" : "");
    moves.add(rewriter.move("expression", Key.of("hoist", outer, expression)));
  }

  private void add(String kind, Node outer, int start, int end) {
    Key key = new Key("hoist", Key.Span.of(outer), new Key.Span(start, end));
    // Without a grammar, a call is a word and then brackets.
    int from =
        outer
            .sibling(-1)
            .filter(word -> outer.kind().equals(":()") && word.kind().equals(":word"))
            .filter(word -> word.end() == outer.start())
            .orElse(outer)
            .start();
    Rewriter rewriter = new Rewriter(source).hoist(from, outer.end(), start, end);
    if (outer.isStatement()
        && hasSemicolons()
        && ";}".indexOf(source.text().at(end - 1)) < 0
        && end < outer.end()) {
      // The value of a block becomes a statement.
      rewriter = new Rewriter(source).replace(from, start, "").replace(end, outer.end(), ";");
    }
    moves.add(rewriter.move(kind, key));
    if (outer.isStatement() && outer.length() - (end - start) < LOOK_AT) {
      // What a loop or a function declared for its body can often be a stub.
      List<Node> dangling =
          source
              .dependencies()
              .dangling(rewriter.edit())
              .filter(outer::contains)
              .limit(LOOK_AT)
              .toList();
      for (Node use : dangling) {
        Uses.erase(source, rewriter, use);
      }
      if (!dangling.isEmpty()) {
        Key stubbed = new Key("hoist and stub", key.place(), key.other());
        moves.add(rewriter.move("stubbed " + kind, stubbed));
      }
    }
  }

  /** Whether the inner node can stand where the outer one does. Kinds with one stub mostly can. */
  private boolean fits(Node inner, Node outer) {
    if (inner.length() == outer.length()
        || Names.isSelected(inner)
        || outer.kind().equals("function_declarator")) {
      return false;
    }
    if (inner.isStatement() && !outer.isStatement()) {
      // The braces around a lone statement.
      return inner.parent().equals(outer)
          && outer.elements().size() == 1
          && !outer.parent().child("name").isPresent()
          && !outer.parent().child("declarator").isPresent();
    }
    return inner.kind().equals(outer.kind())
        || (inner.parent().equals(outer)
            && !outer.field().isEmpty()
            && inner.field().equals(outer.field()))
        || (!outer.isStatement()
            && !firstStub(outer).isEmpty()
            && firstStub(outer).equals(firstStub(inner))
            && !outer.isBracketed())
        || (Uses.isValue(source, outer)
            && Uses.isValue(source, inner)
            && !outer.kind().endsWith("_list"));
  }

  private boolean hasSemicolons() {
    return source.language().layout().filter("braces"::equals).isPresent();
  }

  private String firstStub(Node node) {
    return source.language().stubs(node.kind()).stream().findFirst().orElse("");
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
