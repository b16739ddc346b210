package dev.ddmin.debug.translate;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Span;
import dev.ddmin.syntax.Parser;
import dev.ddmin.syntax.Tree;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The grammar fails on a loop that a macro begins, such as TAILQ_FOREACH. With its body blanked
 * out, the loop parses as a call, and can be one opaque statement.
 *
 * @param tree of the text without those bodies
 * @param spans of the loops
 */
record MacroLoops(Tree tree, Set<Span> spans) {
  static MacroLoops parse(String source, Parser parser) {
    StringBuilder text = new StringBuilder(source);
    Set<Span> spans = new HashSet<>();
    while (true) {
      Tree tree = parser.parse(Bytes.ofLatin1(text.toString()));
      List<Syntax> statements =
          Syntax.of(tree)
              .subtree()
              .filter(part -> part.is("compound_statement") || part.is(":{}"))
              .flatMap(block -> block.children().stream())
              .toList();
      int known = spans.size();
      for (Syntax statement : statements) {
        // A loop inside another has gone with that one's body.
        Optional<Span> body =
            body(statement).filter(any -> text.charAt(statement.span().start()) != ' ');
        if (body.isPresent() && spans.add(new Span(statement.span().start(), body.get().end()))) {
          int start = body.get().start();
          text.replace(start, body.get().end(), " ".repeat(body.get().end() - start - 1) + ";");
        }
      }
      if (spans.size() == known) {
        return new MacroLoops(tree, spans);
      }
    }
  }

  /** Empty also for a body that may jump out, which an opaque statement cannot. */
  private static Optional<Span> body(Syntax statement) {
    List<Syntax> parts = statement.children();
    if (!statement.is(":statement")
        || parts.size() < 3
        || !parts.get(0).text().matches("(?!(if|for|while|switch|return)$)\\w+")
        || !parts.get(1).is(":()")) {
      return Optional.empty();
    }
    List<Syntax> body = parts.subList(2, parts.get(2).is(":{}") ? 3 : parts.size());
    boolean mayJump =
        body.stream().flatMap(Syntax::subtree).anyMatch(part -> part.text().matches("return|goto"));
    return Optional.of(
            new Span(parts.get(2).span().start(), body.get(body.size() - 1).span().end()))
        .filter(any -> !mayJump && (parts.get(2).is(":{}") || parts.get(2).is(":word")));
  }
}
