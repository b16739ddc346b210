package dev.ddmin.reduce.edit;

import static dev.ddmin.syntax.Category.ARGUMENTS;
import static dev.ddmin.syntax.Category.ASSIGN;
import static dev.ddmin.syntax.Category.BASE;
import static dev.ddmin.syntax.Category.EXPRESSION;
import static dev.ddmin.syntax.Category.INDEX;
import static dev.ddmin.syntax.Category.MEMBERS;
import static dev.ddmin.syntax.Category.PARALLEL;
import static dev.ddmin.syntax.Category.REFERENCE;
import static dev.ddmin.syntax.Category.SELECTOR;
import static dev.ddmin.syntax.Category.SELF_FIRST;
import static dev.ddmin.syntax.Category.SIGIL;
import static dev.ddmin.syntax.Category.TERMINATOR;
import static dev.ddmin.syntax.Category.TYPE;
import static dev.ddmin.syntax.Category.TYPED;
import static dev.ddmin.syntax.Category.TYPE_ARGUMENTS;
import static dev.ddmin.syntax.Category.VALUE;

import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Declaration;
import dev.ddmin.syntax.Names;
import dev.ddmin.syntax.Node;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The shapes in which a name is used. */
final class Uses {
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
        && (node.hasSibling(-1, SELECTOR)
            || node.parent().children().size() == 1
            || node.parent().is(REFERENCE))
        && !node.parent().isStatement()
        && !node.parent().isRoot()) {
      node = node.parent();
    }
    return node;
  }

  /** All that a value replaces: {@code $name}, or the word alone. */
  static Node withSigil(Node word) {
    return word.hasSibling(-1, SIGIL) ? word.parent() : word;
  }

  /** The word that a reference ends in: {@code b} in {@code a::b<c>}. */
  static Node word(Node reference) {
    Node node = reference;
    while (!node.isLeaf()) {
      List<Node> parts =
          node.children().stream()
              .filter(part -> part.isNamed() && !part.is(TYPE_ARGUMENTS))
              .toList();
      if (parts.isEmpty()) {
        break;
      }
      node = parts.get(parts.size() - 1);
    }
    return node;
  }

  /** The dot, arrow or double colon in front of a word. */
  static Optional<Node> selector(Node word) {
    return (word.parent().is(REFERENCE) ? word.parent() : word)
        .sibling(-1)
        .filter(before -> before.is(SELECTOR));
  }

  /** What a word is selected from. */
  static Optional<Node> receiver(Node word) {
    return selector(word).flatMap(selector -> selector.sibling(-1));
  }

  /** Takes away all that leads to a word: {@code a.b.name} becomes {@code name}. */
  static void unqualify(Rewriter rewriter, Node word) {
    // A reference stops short of its statement, which may be the call itself.
    int start = Math.min(reference(word).start(), receiver(word).orElse(word).start());
    selector(word).ifPresent(dot -> rewriter.replace(start, dot.end(), ""));
  }

  /** The argument list, if the word is called. */
  static Optional<Node> arguments(Node word) {
    return Stream.of(word, reference(word))
        // One thing may stand between, as in "name!(...)" and "name<T>(...)".
        .flatMap(
            node ->
                node
                    .sibling(
                        node.sibling(1)
                                .filter(next -> next.isNamed() && !next.is(TYPE_ARGUMENTS))
                                .isPresent()
                            ? 1
                            : 2)
                    .stream())
        .filter(next -> next.is(ARGUMENTS))
        .findFirst();
  }

  static Optional<Node> typeArguments(Node word) {
    return word.parent().is(REFERENCE)
        ? word.parent().child(TYPE_ARGUMENTS)
        : reference(word).sibling(1).filter(next -> next.is(TYPE_ARGUMENTS));
  }

  /** Whether the node is selected from something, called or assigned to, so that no value fits. */
  static boolean isPartOfName(Node node) {
    return Names.isSelected(node)
        || node.sibling(1).filter(Uses::isSuffix).isPresent()
        || isAssigned(node);
  }

  /** Whether it is a class with a body, and no variable's type. */
  static boolean definesClass(Node node) {
    return node.is(TYPE)
        && !node.is(VALUE)
        && (!node.is(TYPED) || node.hasSibling(1, TERMINATOR))
        && node.child(MEMBERS).isPresent();
  }

  /** Whether a parameter, or a word, is a method's own object. */
  static boolean isSelf(Source source, Node node) {
    Node parameter =
        source.names().meanings(node).stream().findFirst().map(Declaration::node).orElse(node);
    return (parameter.parent().is(SELF_FIRST)
            && parameter.isLeaf()
            && parameter.parent().elements().indexOf(parameter) == 0)
        || (node.length() < 20 && source.language().isSelf(source.text(node)));
  }

  /** The outermost node with the same text. */
  static Node wrapped(Node node) {
    Node outer = node;
    while (!outer.isRoot() && outer.parent().length() == node.length()) {
      outer = outer.parent();
    }
    return outer;
  }

  static boolean isAssigned(Node node) {
    Node target = node.parent().is(PARALLEL) ? node.parent() : node;
    return target.hasSibling(1, ASSIGN);
  }

  /** Replaces a use by a stub. Where no stub fits, it deletes the element around the use. */
  static void erase(Rewriter rewriter, Node word) {
    Node use = whole(word);
    boolean wholeStatement = use.statement().length() <= use.length() + 1;
    if (use.stubs().isEmpty() || wholeStatement || isPartOfName(use) || use.is(BASE)) {
      rewriter.delete(
          isAssigned(use) && use.element().equals(use) ? use.statement() : use.element());
    } else {
      rewriter.replace(
          use,
          use.stubs()
              .get(
                  use.is(TYPE) && use.is(EXPRESSION) && !word.is(EXPRESSION)
                      ? use.stubs().size() - 1
                      : 0));
    }
  }

  private static boolean isSuffix(Node node) {
    return node.is(SELECTOR) || node.is(INDEX) || node.is(ARGUMENTS) || node.is(TYPE_ARGUMENTS);
  }
}
