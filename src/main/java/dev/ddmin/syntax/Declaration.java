package dev.ddmin.syntax;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A place where a name is introduced.
 *
 * @param name the word itself
 * @param defines whether the element around the name exists for its sake. A loop's variable does
 *     not define: deleting the loop would lose more than the name
 */
public record Declaration(Node name, boolean defines) {
  private static final Pattern BINDER =
      Pattern.compile("(enhanced_)?(for|labeled|catch|lambda|arrow|named|instanceof|range|as)_.*");
  private static final Pattern CONTROL =
      Pattern.compile("(?!expression|export|import).*_statement");

  /** The element that holds the name, such as a whole function. */
  public Node node() {
    // Without a grammar, each word is an element itself.
    if (name.kind().equals(BracketParser.WORD)) {
      return name.parent().kind().equals(Splitter.ITEM) ? name.statement() : name.parent();
    }
    return name.element();
  }

  public boolean isParameter() {
    return !node().isStatement() && node().parent().kind().contains("param");
  }

  /** The declaration that a word makes, if it makes one. */
  static Optional<Declaration> of(Node word, Tree tree) {
    if (word.kind().equals(BracketParser.WORD)) {
      return looksDeclared(word, tree)
          ? Optional.of(new Declaration(word, true))
          : Optional.empty();
    }
    Node parent = word.parent();
    // "struct s" declares s only with a body, or as a statement of its own.
    boolean mention =
        parent.kind().endsWith("_specifier")
            && parent.child("body").isEmpty()
            && !parent.isElement();
    if (mention || !tree.language().declares(word)) {
      return Optional.empty();
    }
    boolean bound =
        !word.isElement()
            && (BINDER.matcher(parent.kind()).matches()
                || CONTROL.matcher(word.element().kind()).matches());
    return Optional.of(new Declaration(word, !bound && !word.element().isRoot()));
  }

  /** Knows {@code int f(}, {@code %x = } and {@code (declare-const x}, without a grammar. */
  private static boolean looksDeclared(Node word, Tree tree) {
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
