package dev.ddmin.debug.translate;

import dev.ddmin.input.Span;
import dev.ddmin.syntax.Node;
import dev.ddmin.syntax.Tree;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A node of a C tree.
 *
 * @param macroArguments present if the tree is a macro's expansion rather than the source
 */
record Syntax(Tree tree, Node node, Optional<List<Syntax>> macroArguments) {
  static Syntax of(Tree tree) {
    return new Syntax(tree, tree.root(), Optional.empty());
  }

  String kind() {
    return node.kind();
  }

  boolean is(String kind) {
    return kind().equals(kind);
  }

  String text() {
    return tree.text(node);
  }

  Span span() {
    return node.span();
  }

  boolean isSource() {
    return macroArguments.isEmpty();
  }

  /** Whether the grammar has failed on one of its children. */
  boolean hasError() {
    return children().stream().anyMatch(child -> child.kind().matches("ERROR|:.+"));
  }

  /** All but comments. */
  List<Syntax> children() {
    return node.children().stream().map(this::other).filter(one -> !one.is("comment")).toList();
  }

  /** The children other than keywords and punctuation. */
  List<Syntax> parts() {
    return children().stream().filter(child -> child.node.isNamed()).toList();
  }

  Syntax part(int index) {
    List<Syntax> parts = parts();
    Untranslatable.unless(0 <= index && index < parts.size());
    return parts.get(index);
  }

  Syntax lastPart() {
    return part(parts().size() - 1);
  }

  Optional<Syntax> child(String kind) {
    return children().stream().filter(child -> child.is(kind)).findFirst();
  }

  /** The first keyword or punctuation among its children. */
  String operator() {
    return children().stream()
        .filter(child -> !child.node.isNamed())
        .map(Syntax::kind)
        .findFirst()
        .orElse("");
  }

  /** This and all below it. */
  Stream<Syntax> subtree() {
    return tree.subtree(node).stream().map(this::other);
  }

  private Syntax other(Node other) {
    return new Syntax(tree, other, macroArguments);
  }
}
