package dev.ddmin.reduce.edit;

import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Names;
import dev.ddmin.syntax.Node;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The shapes in which a name is used, as far as all the grammars agree on them. */
final class Uses {
  private static final Set<String> SUFFIXES = Set.of(".", "->", "::", "?.", "[");

  private Uses() {}

  /** The whole of {@code a.name[1].b(2)} or of {@code struct name}, which falls with the name. */
  static Node whole(Node word) {
    Node node = reference(word);
    while (node.sibling(1).filter(Uses::isSuffix).isPresent() && !node.parent().isRoot()) {
      node = node.parent();
    }
    return node;
  }

  /** The name with what leads to it: {@code a.name}, {@code ns::name}, {@code struct name}. */
  static Node reference(Node word) {
    Node node = word;
    while (!node.isElement()
        && (Names.isSelected(node)
            || node.parent().children().size() == 1
            || node.parent().kind().endsWith("_specifier")
            || node.parent().kind().matches("template_(type|function|method)"))
        && !node.parent().isStatement()
        && !node.parent().isRoot()) {
      node = node.parent();
    }
    return node;
  }

  /** The argument list, if the word is called. */
  static Optional<Node> arguments(Node word) {
    return word.sibling(1)
        .filter(Uses::isArguments)
        .or(() -> reference(word).sibling(1).filter(Uses::isArguments));
  }

  /** Whether the node is selected from something, called or assigned to, so that no value fits. */
  static boolean isPartOfName(Node node) {
    return Names.isSelected(node)
        || node.sibling(1).filter(next -> isSuffix(next) || isAssignment(next)).isPresent();
  }

  /** Replaces a use by a stub. Where no stub fits, it deletes the element around the use. */
  static void erase(Source source, Rewriter rewriter, Node word) {
    Node use = whole(word);
    List<String> stubs = source.language().stubs(use.kind());
    boolean wholeStatement = use.statement().length() <= use.length() + 1;
    if (stubs.isEmpty() || wholeStatement || isPartOfName(use)) {
      rewriter.delete(use.element());
    } else {
      rewriter.replace(use, stubs.get(0));
    }
  }

  /** Whether the node is an expression, which in every language's table 0 can stand in for. */
  static boolean isValue(Source source, Node node) {
    return node.isNamed() && source.language().stubs(node.kind()).indexOf("0") == 0;
  }

  private static boolean isSuffix(Node node) {
    return SUFFIXES.contains(node.kind()) || isArguments(node);
  }

  static boolean isArguments(Node node) {
    return node.kind().endsWith("arguments") || node.kind().endsWith("argument_list");
  }

  private static boolean isAssignment(Node node) {
    return !node.isNamed() && node.kind().matches("([-+*/%&|^:]|<<|>>)?=|\\+\\+|--");
  }
}
