package dev.ddmin.reduce.edit;

import static dev.ddmin.syntax.Category.ARGUMENTS;
import static dev.ddmin.syntax.Category.BODY;
import static dev.ddmin.syntax.Category.CASE;
import static dev.ddmin.syntax.Category.COMMENT;
import static dev.ddmin.syntax.Category.MEMBERS;
import static dev.ddmin.syntax.Category.NOCODE;
import static dev.ddmin.syntax.Category.NONEMPTY;
import static dev.ddmin.syntax.Category.OWNER;
import static dev.ddmin.syntax.Category.PARAMETERS;
import static dev.ddmin.syntax.Category.RETURN;
import static dev.ddmin.syntax.Category.TYPE_ARGUMENTS;
import static dev.ddmin.syntax.Category.TYPE_PARAMETERS;

import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.reduce.move.Spans;
import dev.ddmin.syntax.Declaration;
import dev.ddmin.syntax.Garbage;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Deletes elements of lists: statements, members, arguments, lines, attributes. */
final class Lists {
  private Lists() {}

  /** {@code int a; int b; int f() { return b; }} loses {@code a}, at any depth. */
  static Stream<Move> garbage(Source source) {
    if (!source.language().declaresNames() && source.names().declarations().isEmpty()) {
      return Stream.empty();
    }
    Spans entries =
        new Spans(
            source.names().declarations().stream()
                .filter(declaration -> isStart(source, declaration))
                .map(declaration -> declaration.name().span()));
    Predicate<Node> holdsNeeded =
        node ->
            source.findings().roots().anyIn(node)
                || entries.anyIn(node)
                || source.isKept(node.start(), node.end());
    return Garbage.of(source.tree(), source.names(), holdsNeeded).stream()
        .map(
            group ->
                new Rewriter(source)
                    .deleteAll(group.nodes())
                    .move("", Key.of("delete", group.nodes().get(0)))
                    .essential(true)
                    .awaiting(group.uses()));
  }

  /** Where the program starts, and the functions that the failure's output names. */
  private static boolean isStart(Source source, Declaration declaration) {
    String name = source.text(declaration.name());
    return (source.language().isEntry(name) || source.findings().isHinted(name))
        && declaration.functionPart(BODY).isPresent();
  }

  /** {@code { a(); b(); c(); }} to {@code { b(); }}. */
  static Stream<Move> elements(Source source, int grain) {
    return inLists(source, grain)
        .filter(node -> !node.is(COMMENT) && firstUsed(source, node).isEmpty())
        .map(node -> deleting(source, node));
  }

  /**
   * {@code x = 1; f(x)} to {@code f(x)}: a use may mean another definition, or never be reached.
   */
  static Stream<Move> named(Source source, int grain) {
    return inLists(source, grain)
        .flatMap(node -> firstUsed(source, node).map(used -> named(source, node, used)).stream());
  }

  /** However light an element is, many of one list go in one run. */
  private static Stream<Node> inLists(Source source, int grain) {
    return Stream.concat(Stream.of(source.tree().root()), source.nodes(grain).stream())
        .flatMap(list -> list.elements().stream());
  }

  private static Move named(Source source, Node node, Declaration used) {
    boolean several = source.names().fellows(used).size() > 1 && !used.isParameter();
    return new Rewriter(source)
        .delete(node)
        .deleteAll(belongings(source, used))
        .move(place(node) + (several ? " of several" : ""), Key.of("delete", node))
        .likely(several ? 0.4 : node.parent().is(MEMBERS) ? 0.15 : 0.03);
  }

  /** The methods that are defined outside a class. A specialisation has only its own. */
  private static List<Node> belongings(Source source, Declaration type) {
    Optional<String> arguments = Uses.typeArguments(type.name()).map(source::text);
    return type.part(MEMBERS).isEmpty() || arguments.isEmpty()
        ? List.of()
        : source.names().uses(type).stream()
            .filter(
                use -> use.is(OWNER) && Uses.typeArguments(use).map(source::text).equals(arguments))
            .map(Node::statement)
            .toList();
  }

  private static String place(Node node) {
    return node.parent().is(MEMBERS)
        ? "member"
        : node.parent().is(NOCODE) ? "declaration" : "statement";
  }

  private static Move deleting(Source source, Node node) {
    Rewriter rewriter = new Rewriter(source).delete(node);
    Key key = Key.of("delete", node);
    Node list = node.parent();
    String place = place(node);
    if (!node.isStatement()) {
      return rewriter
          .move(list.kind(), key)
          .likely(
              list.is(ARGUMENTS)
                      || list.is(PARAMETERS)
                      || list.is(TYPE_ARGUMENTS)
                      || list.is(TYPE_PARAMETERS)
                  ? 0.15
                  : 0.5);
    }
    // A compiler may insist on a return or a last case, which says nothing about the bug.
    if (node.is(RETURN) || node.is(CASE)) {
      return rewriter.move(node.kind(), key).likely(0.4);
    }
    boolean alone = list.elements().size() == 1;
    return rewriter.move(alone ? "only " + place : place, key).essential(node.length() > 1);
  }

  /** A name that the element defines, itself or as in {@code int a, b;}, and that is in use. */
  private static Optional<Declaration> firstUsed(Source source, Node element) {
    List<Node> holders = new ArrayList<>(List.of(element));
    if (element.is(NONEMPTY)) {
      holders.addAll(element.elements());
    }
    for (Node holder : holders) {
      for (Declaration declaration : source.names().definedBy(holder)) {
        if (source.names().isUsed(declaration)) {
          return Optional.of(declaration);
        }
      }
    }
    return Optional.empty();
  }
}
