package dev.ddmin.reduce.edit;

import java.util.Optional;
import static dev.ddmin.syntax.Category.SEQUENCE;
import static dev.ddmin.syntax.Category.COMMENT;
import static dev.ddmin.syntax.Category.NOISE;

import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Node;
import java.util.stream.Stream;

/** Deletes what is there in bulk and seldom matters: comments, attributes, line markers. */
final class Noise {
  private Noise() {}

  static Stream<Move> moves(Source source) {
    Stream<Move> nodes =
        source.tree().nodes().stream()
            .filter(node -> node.is(COMMENT) || node.is(NOISE) || isEmptyStatement(source, node))
            .map(node -> without(source, node));
    Stream<Move> clutter =
        source
            .language()
            .clutter()
            .matcher(source.text().latin1())
            .results()
            .map(
                match ->
                    new Rewriter(source)
                        .replace(match.start(), match.end(), "")
                        .move("", Key.of("delete", match.start(), match.end())));
    return Stream.concat(nodes, clutter);
  }

  /** What other edits leave behind: a filler beside other statements, or a second semicolon. */
  private static boolean isEmptyStatement(Source source, Node node) {
    if (node.length() != 1 || !(node.parent().isRoot() || node.parent().is(SEQUENCE))) {
      return false;
    }
    int before = node.sibling(-1).map(Node::end).orElse(0);
    return source.text().at(node.start()) == ';'
        ? before == 0 || ";{".indexOf(source.text().at(before - 1)) >= 0
        : node.isStatement() && before > 0 && source.language().filler().equals(Optional.of(source.text(node)));
  }

  private static Move without(Source source, Node node) {
    Rewriter rewriter = new Rewriter(source);
    boolean whole = node.element().length() == node.length() && !node.element().isRoot();
    return (whole ? rewriter.delete(node.element()) : rewriter.replace(node, ""))
        .move("", Key.of("delete", node));
  }
}
