package dev.ddmin.syntax;

import java.util.List;

/** Guesses which words declare a name, where there is no grammar to say. */
final class Declarators {
  private Declarators() {}

  /** Knows {@code int f(}, {@code %x = } and {@code (declare-const x}, without a grammar. */
  static boolean looksDeclared(Node word, Tree tree) {
    List<Node> siblings = word.parent().children();
    String next = word.sibling(1).map(Node::kind).orElse("");
    return switch (word.parent().kind()) {
      case Splitter.STATEMENT -> word.index > 0 && isFirstDeclarator(word, siblings, tree);
      case Splitter.LINE ->
          (word.index < 2 && next.equals("="))
              || (next.equals(":()") && introduces(siblings.get(0), tree));
      case Splitter.ITEM ->
          word.index == 0 && next.equals("=") && word.statement().start() == word.start();
      case ":()" -> word.index == 2 && introduces(siblings.get(1), tree);
      default -> false;
    };
  }

  private static boolean introduces(Node first, Tree tree) {
    return first.length() < 20 && tree.text(first).matches("(def|define|declare)(-.*)?");
  }

  private static boolean isFirstDeclarator(Node word, List<Node> siblings, Tree tree) {
    if (word.index > 60 || !endsName(word)) {
      return false;
    }
    int angles = 0;
    for (Node before : siblings.subList(0, word.index)) {
      angles += before.kind().equals("<") ? 1 : before.kind().equals(">") ? -1 : 0;
      boolean isWord = before.kind().equals(BracketParser.WORD);
      if (angles == 0
          && isWord
          && (endsName(before) || tree.text(before).matches("namespace|return"))) {
        return false;
      }
    }
    return angles == 0;
  }

  private static boolean endsName(Node word) {
    String next = word.sibling(1).map(Node::kind).orElse("");
    return next.equals(":")
        ? word.sibling(2).filter(node -> node.start() == word.end() + 1).isEmpty()
        : List.of(":()", ":{}", ":[]", "=", ";", ",").contains(next);
  }
}
