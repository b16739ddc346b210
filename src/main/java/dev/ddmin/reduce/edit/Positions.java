package dev.ddmin.reduce.edit;

import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Declaration;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * {@code f(a, b) {} f(1, 2)} to {@code f(a) {} f(1)}: drops one position from lists that run in
 * parallel, such as parameters and arguments, fields and initialisers, columns and values.
 */
final class Positions {
  private static final int LOOK_AT = 400;

  private final Source source;
  private final Map<Node, Declaration> declared = new HashMap<>();
  private final List<Move> moves = new ArrayList<>();

  private Positions(Source source) {
    this.source = source;
    source.names().declarations().forEach(d -> declared.putIfAbsent(d.node(), d));
  }

  static Stream<Move> moves(Source source) {
    Positions positions = new Positions(source);
    for (Declaration declaration : source.names().declarations()) {
      if (declaration.defines() && !declaration.isParameter()) {
        positions.ofDefinition(declaration);
      }
    }
    for (Node node : source.tree().nodes()) {
      List<Node> rows = node.isLeaf() ? List.of() : rows(node);
      if (rows.size() > 1 && rows.get(0).equals(node)) {
        positions.drop("rows", node, rows.subList(1, rows.size()));
      }
    }
    return positions.moves.stream();
  }

  /** An element, and those in the same place of the rows that follow its list. */
  static List<Node> column(Node element) {
    int position = element.parent().elements().indexOf(element);
    return position < 0
        ? List.of(element)
        : rows(element.parent()).stream().map(row -> row.elements().get(position)).toList();
  }

  /** A list, and its siblings of the same length: {@code (a, b) VALUES (1, 2), (3, 4)}. */
  private static List<Node> rows(Node list) {
    int size = list.elements().size();
    if (size < 2 || !list.isBracketed() || list.parent().children().size() > LOOK_AT) {
      return List.of(list);
    }
    return list.parent().children().stream()
        .filter(row -> row.kind().equals(list.kind()) && row.elements().size() == size)
        .toList();
  }

  private void ofDefinition(Declaration declaration) {
    List<Node> uses = source.names().uses(declaration);
    for (Node list : below(declaration.node())) {
      boolean own = list.element().equals(declaration.node()) || isConstructor(list, declaration);
      if (own && list.elements().stream().anyMatch(declared::containsKey)) {
        Set<Node> partners = new LinkedHashSet<>();
        uses.forEach(use -> partners.addAll(partners(list, use)));
        if (!partners.isEmpty() || isAngled(list)) {
          drop(list.kind(), list, List.copyOf(partners));
        }
      }
    }
  }

  private boolean isConstructor(Node list, Declaration type) {
    return list.kind().contains("param")
        && list.sibling(-1)
            .map(source::text)
            .filter(List.of(source.text(type.name()), "constructor", "__init__")::contains)
            .isPresent();
  }

  /** The first list after a use that could hold the values for this one, and its fellow rows. */
  private List<Node> partners(Node list, Node use) {
    boolean parameters = list.kind().contains("param");
    return below(use.statement()).stream()
        .filter(node -> node.start() >= use.end() && node.isBracketed())
        .filter(node -> isAngled(node) == isAngled(list) && !node.elements().isEmpty())
        .limit(1)
        .filter(node -> !parameters || node.start() <= Uses.whole(use).end() + 1)
        .filter(node -> parameters || node.elements().size() == list.elements().size())
        .filter(node -> node.elements().stream().noneMatch(Node::isStatement))
        .flatMap(node -> rows(node).stream())
        .toList();
  }

  private void drop(String kind, Node list, List<Node> partners) {
    List<Node> elements = list.elements();
    // A method's own object is a parameter that has no argument.
    int shift = source.text(elements.get(0)).matches("&?(mut )?self") ? 1 : 0;
    for (int i = shift; i < elements.size(); i++) {
      int position = i - shift;
      List<Node> values =
          partners.stream()
              .map(Node::elements)
              .filter(row -> position < row.size())
              .map(row -> row.get(position))
              .toList();
      Declaration declaration = declared.get(elements.get(i));
      List<Node> uses = declaration == null ? List.of() : source.names().uses(declaration);
      Rewriter stubbed = without(elements.get(i), values);
      uses.forEach(use -> Uses.erase(source, stubbed, use));
      moves.add(stubbed.move(kind, Key.of("position", elements.get(i))));
      if (!uses.isEmpty() && !values.isEmpty() && kind.contains("param")) {
        Rewriter passed = without(elements.get(i), values);
        uses.forEach(use -> passed.replace(use, source.text(values.get(0))));
        moves.add(passed.move("passed " + kind, Key.of("pass", elements.get(i))));
      }
    }
  }

  private Rewriter without(Node element, List<Node> values) {
    Rewriter rewriter = new Rewriter(source);
    for (Node node : Stream.concat(Stream.of(element), values.stream()).toList()) {
      Node list = node.parent();
      if (isAngled(list) && list.elements().size() == 1) {
        // Angle brackets may not stay empty, nor "template" without them.
        Node from = list.sibling(-1).filter(word -> word.kind().equals("template")).orElse(list);
        rewriter.replace(from.start(), list.end(), "");
      } else {
        rewriter.delete(node);
      }
    }
    return rewriter;
  }

  private List<Node> below(Node node) {
    List<Node> nodes = source.tree().subtree(node);
    return nodes.subList(0, Math.min(nodes.size(), LOOK_AT));
  }

  private static boolean isAngled(Node list) {
    return list.isBracketed() && list.children().get(0).kind().equals("<");
  }
}
