package dev.ddmin.reduce.edit;

import static dev.ddmin.syntax.Category.IMPORT;
import static dev.ddmin.syntax.Category.MEMBERS;
import static dev.ddmin.syntax.Category.NAMESPACE;
import static dev.ddmin.syntax.Category.SELECTOR;
import static dev.ddmin.syntax.Category.TERMINATOR;

import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * {@code namespace n { int a; } n::a} to {@code int a; a}: all its blocks and qualifiers at once.
 */
final class Namespaces {
  private Namespaces() {}

  static Stream<Move> moves(Source source) {
    Map<String, List<Node>> mentions = new LinkedHashMap<>();
    List<Node> words = source.names().words();
    words.stream()
        .filter(word -> word.is(NAMESPACE))
        .forEach(name -> mentions.putIfAbsent(source.text(name), new ArrayList<>()));
    for (Node word : mentions.isEmpty() ? List.<Node>of() : words) {
      mentions.getOrDefault(source.text(word), new ArrayList<>()).add(word);
    }
    return mentions.values().stream().map(places -> without(source, places));
  }

  private static Move without(Source source, List<Node> mentions) {
    Rewriter rewriter = new Rewriter(source);
    for (Node word : mentions) {
      if (word.is(NAMESPACE)) {
        Node block = word.parent();
        Node body = block.children().get(block.children().size() - 1);
        if (body.isBracketed()) {
          rewriter
              .replace(block.start(), body.start() + 1, "")
              .replace(body.end() - 1, block.end(), "");
        } else if (block.child(MEMBERS).isPresent()) {
          // Words stand for the brackets.
          Node members = block.child(MEMBERS).orElseThrow();
          rewriter.hoist(block.start(), block.end(), members.start(), members.end());
        } else {
          rewriter.delete(word.element());
        }
      } else if (word.statement().is(IMPORT) || isDirective(source, word)) {
        rewriter.delete(word.statement());
      } else if (word.hasSibling(1, SELECTOR)) {
        rewriter.replace(word.start(), word.sibling(1).orElseThrow().end(), "");
      } else if (word.parent().hasSibling(1, SELECTOR) && word.hasSibling(-1, SELECTOR)) {
        rewriter.replace(word.sibling(-1).orElseThrow().start(), word.end(), "");
      }
    }
    return rewriter.move("", Key.of("namespace", mentions.get(0)));
  }

  /** As in {@code using namespace n;}. */
  private static boolean isDirective(Source source, Node word) {
    return word.parent().isStatement()
        && word.hasSibling(1, TERMINATOR)
        && source.names().meanings(word).isEmpty();
  }
}
