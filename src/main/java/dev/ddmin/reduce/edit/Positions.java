package dev.ddmin.reduce.edit;

import static dev.ddmin.syntax.Category.COLUMNS;
import static dev.ddmin.syntax.Category.MEMBERS;
import static dev.ddmin.syntax.Category.TYPE_ARGUMENTS;

import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Node;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * {@code struct s { int a; int b; } v = {1, 2};} loses {@code a} and 1: drops one position from
 * lists that run in parallel, such as fields and initialisers, columns and values, or rows.
 */
final class Positions {
  private static final int LOOK_AT = 400;

  private Positions() {}

  static Stream<Move> moves(Source source, int grain) {
    return source.nodes(grain).stream()
        .filter(list -> !list.isLeaf() && list.isBracketed() && list.elements().size() > 1)
        .flatMap(
            list -> {
              boolean fields = list.is(MEMBERS) || list.is(COLUMNS);
              List<Node> rows = fields ? initialisers(source, list) : rows(list);
              return rows.isEmpty() || (!fields && (rows.size() < 2 || !rows.get(0).equals(list)))
                  ? Stream.empty()
                  : drop(source, list, rows);
            });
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
        .filter(row -> row.isLike(list) && row.elements().size() == size)
        .toList();
  }

  /** After each use of the owner, the first list if that has a value for each field. */
  private static List<Node> initialisers(Source source, Node fields) {
    return source.names().definedBy(fields.element()).stream()
        .flatMap(owner -> source.names().uses(owner).stream())
        .flatMap(
            use ->
                source.tree().subtree(use.statement()).stream()
                    .limit(LOOK_AT)
                    .filter(node -> node.start() >= use.end() && node.isBracketed())
                    .filter(node -> !node.is(TYPE_ARGUMENTS) && !node.elements().isEmpty())
                    .limit(1))
        .filter(list -> list.elements().size() == fields.elements().size())
        .filter(list -> list.elements().stream().noneMatch(Node::isStatement))
        .flatMap(list -> rows(list).stream())
        .distinct()
        .toList();
  }

  private static Stream<Move> drop(Source source, Node list, List<Node> rows) {
    return IntStream.range(0, list.elements().size())
        .mapToObj(
            i -> {
              Node element = list.elements().get(i);
              Rewriter rewriter = new Rewriter(source).delete(element);
              rows.forEach(row -> rewriter.delete(row.elements().get(i)));
              source.names().definedBy(element).stream()
                  .flatMap(field -> source.names().uses(field).stream())
                  .forEach(use -> Uses.erase(rewriter, use));
              return rewriter.move(list.kind(), Key.of("position", element));
            });
  }
}
