package dev.ddmin.reduce.edit;

import dev.ddmin.input.Edit;
import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Language.Rewrite;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** {@code int a; int b;} to {@code int a, b;}: the shorter spellings in the language's table. */
final class Rewrites {
  // Spellings matter once the text is small, and patterns can be slow on long nodes.
  private static final int LONGEST_NODE = 1000;

  private Rewrites() {}

  static Stream<Move> moves(Source source) {
    List<Move> moves = new ArrayList<>();
    Set<Key> seen = new HashSet<>();
    for (Node node : source.tree().nodes()) {
      if (node.length() <= LONGEST_NODE) {
        String text = source.text(node);
        // A pattern may also span a statement and the one after it.
        String withNext =
            node.sibling(1)
                .filter(next -> next.isStatement() && next.length() <= LONGEST_NODE)
                .map(next -> source.text().latin1(node.start(), next.end()))
                .orElse(text);
        for (Rewrite rewrite : source.language().rewrites()) {
          String pattern = rewrite.pattern().pattern();
          Matcher matcher = rewrite.pattern().matcher(pattern.endsWith("$") ? text : withNext);
          if (matcher.lookingAt()) {
            Key key = Key.of(pattern, node.start(), node.start() + matcher.end());
            StringBuilder by = new StringBuilder();
            matcher.appendReplacement(by, rewrite.replacement());
            if (seen.add(key)) {
              moves.add(
                  Move.single(source, pattern, key, changed(source, key.place(), by.toString())));
            }
          }
        }
      }
    }
    return moves.stream();
  }

  /** Leaves the common start and end alone, so that what is remembered of them stays. */
  private static Edit changed(Source source, Key.Span span, String by) {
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
    return new Rewriter(source).replace(start, end, by.substring(from, to)).edit();
  }
}
