package dev.ddmin.syntax;

import static dev.ddmin.syntax.Category.COLUMNS;
import static dev.ddmin.syntax.Category.COMMA;
import static dev.ddmin.syntax.Category.BASE;
import static dev.ddmin.syntax.Category.BINDS;
import static dev.ddmin.syntax.Category.DECLARES;
import static dev.ddmin.syntax.Category.MEMBERS;
import static dev.ddmin.syntax.Category.MENTION;
import static dev.ddmin.syntax.Category.PARAMETERS;
import static dev.ddmin.syntax.Category.REFERENCE;
import static dev.ddmin.syntax.Category.TYPE_PARAMETERS;
import static dev.ddmin.syntax.Category.VALUE;

import java.util.List;
import java.util.Optional;

/**
 * A place where a name is introduced.
 *
 * @param name the word itself
 * @param node the element that holds the name, such as a whole function
 * @param defines whether that element exists for the name's sake. A loop's variable does not
 *     define: deleting the loop would lose more than the name
 */
public record Declaration(Node name, Node node, boolean defines) {
  // How far a part may lie below the nodes around the name: a function in a list of values.
  private static final int REACH = 2;

  public boolean isParameter() {
    return !node.isStatement() && (node.parent().is(PARAMETERS) || isTypeParameter());
  }

  public boolean isTypeParameter() {
    return node.parent().is(TYPE_PARAMETERS);
  }

  /** The nearest part of this category beside the name, or beside what encloses it. */
  public Optional<Node> part(Category category) {
    for (Node around = name; !around.equals(node) && !around.isRoot(); ) {
      around = around.parent();
      Optional<Node> part = around.child(category).filter(found -> !found.contains(name));
      if (part.isPresent()) {
        return part;
      }
    }
    return Optional.empty();
  }

  /** What a variable, alias or macro stands for. */
  public Optional<Node> value() {
    return part(VALUE).or(node::partner).map(Node::core);
  }

  /** A part of a function, also where the function is the value of a variable. */
  public Optional<Node> functionPart(Category category) {
    return part(category).or(() -> value().flatMap(value -> value.child(category)));
  }

  /** The classes that a class is derived from. */
  public List<Node> bases() {
    List<Node> found = part(MEMBERS).map(body -> List.of(body.parent())).orElse(List.of());
    for (int depth = 0; depth < REACH; depth++) {
      found =
          found.stream()
              .filter(around -> !around.is(MEMBERS))
              .flatMap(
                  around -> around.is(BASE) ? List.of(around).stream() : around.children().stream())
              .toList();
    }
    return found.stream().filter(base -> base.is(BASE) && base.isNamed()).toList();
  }

  /** The declaration that a word makes, if it makes one. */
  static Optional<Declaration> of(Node word, Tree tree) {
    if (word.kind().equals(BracketParser.WORD)) {
      Node column = word.index == 0 ? word.parent() : word;
      if (column.parent().is(COLUMNS) && (column.index == 1 || column.hasSibling(-1, COMMA))) {
        return Optional.of(new Declaration(word, column, true));
      }
      // Without a grammar, each word is an element itself.
      Node node = word.parent().kind().equals(Splitter.ITEM) ? word.statement() : word.parent();
      return Optional.of(new Declaration(word, node, true))
          .filter(guess -> Declarators.looksDeclared(word, tree));
    }
    if (!(word.is(DECLARES) || word.is(BINDS)) || (word.is(MENTION) && !hasBody(word))) {
      return Optional.empty();
    }
    Node node = word.element();
    return Optional.of(new Declaration(word, node, !word.is(BINDS) && !node.isRoot()));
  }

  private static boolean hasBody(Node word) {
    return word.ancestors()
        .limit(REACH)
        .takeWhile(around -> around.is(REFERENCE))
        .anyMatch(around -> around.child(MEMBERS).isPresent());
  }
}
