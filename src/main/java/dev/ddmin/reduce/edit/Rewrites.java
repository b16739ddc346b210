package dev.ddmin.reduce.edit;

import static dev.ddmin.syntax.Category.TERMINATOR;

import dev.ddmin.input.Span;
import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Language.Rewrite;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** {@code int a; int b;} to {@code int a, b;}: the shorter spellings in the language's table. */
final class Rewrites {
  // Spellings matter once the text is small, and patterns can be slow on long nodes.
  private static final int LONGEST_NODE = 1000;

  private Rewrites() {}

  static Stream<Move> moves(Source source, Node parent) {
    // Keywords are nodes too, and are reached through the node that they belong to.
    return Stream.concat(
            Stream.of(parent),
            parent.children().stream().skip(1).filter(n -> !n.isNamed() && n.length() > 1))
        .filter(
            node ->
                node.length() <= LONGEST_NODE
                    && node.length() < node.parent().length() + (node.parent().isRoot() ? 1 : 0))
        .flatMap(node -> at(source, node));
  }

  private static Stream<Move> at(Source source, Node node) {
    List<Move> moves = new ArrayList<>();
    String text = source.text(node);
    // A pattern may also reach into the next statement, or over the rest of its parent.
    int end =
        node.isStatement()
            ? node.sibling(1)
                .flatMap(next -> next.is(TERMINATOR) ? next.sibling(1) : Optional.of(next))
                .orElse(node)
                .end()
            : node.parent().end();
    String withNext = source.text().latin1(node.start(), Math.min(end, node.end() + LONGEST_NODE));
    for (Rewrite rewrite : source.language().rewrites()) {
      String pattern = rewrite.pattern().pattern();
      Matcher matcher = rewrite.pattern().matcher(pattern.endsWith("$") ? text : withNext);
      if (matcher.lookingAt()) {
        Key key = Key.of(pattern, node.start(), node.start() + matcher.end());
        StringBuilder by = new StringBuilder();
        matcher.appendReplacement(by, rewrite.replacement());
        moves.add(changed(source, key.place(), by.toString()).move(pattern, key));
      }
    }
    return moves.stream();
  }

  /** Leaves the common start and end alone, so that what is remembered of them stays. */
  private static Rewriter changed(Source source, Span span, String by) {
    int start = span.start();
    int end = span.end();
    int from = 0;
    int to = by.length();
    for (; start < end && from < to && source.text().at(start) == by.charAt(from); from++) {
      start++;
    }
    for (; start < end && from < to && source.text().at(end - 1) == by.charAt(to - 1); to--) {
      end--;
    }
    return new Rewriter(source).replace(start, end, by.substring(from, to));
  }
}
