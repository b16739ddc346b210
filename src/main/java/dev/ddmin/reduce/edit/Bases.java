package dev.ddmin.reduce.edit;

import static dev.ddmin.syntax.Category.MEMBERS;

import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Declaration;
import dev.ddmin.syntax.Node;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes a level out of a hierarchy of classes. */
final class Bases {
  private Bases() {}

  static Stream<Move> moves(Source source, Declaration derived) {
    return derived.bases().stream()
        .flatMap(
            base ->
                Stream.concat(
                    Stream.of(base).filter(b -> !source.findings().needed().anyIn(derived.part(MEMBERS).orElseThrow())).map(b -> bypass(source, derived, b)),
                    source.names().meanings(Uses.word(base)).stream()
                        .filter(
                            parent -> parent.part(MEMBERS).isPresent() && !parent.equals(derived))
                        .limit(2)
                        .map(parent -> flatten(source, derived, base, parent))));
  }

  /** {@code struct b : a {}; b x;} to {@code a x;}. */
  private static Move bypass(Source source, Declaration derived, Node base) {
    Rewriter rewriter = new Rewriter(source).delete(derived.node());
    for (Node use : source.names().uses(derived)) {
      rewriter.replace(Uses.reference(use), new Substitution(source).at(derived, use).text(base));
    }
    return rewriter.move("bypass", Key.of("bypass", derived.name(), base));
  }

  /** {@code struct a { int x; }; struct b : a {};} to {@code struct b { int x; };}. */
  private static Move flatten(Source source, Declaration derived, Node base, Declaration parent) {
    Substitution copy = new Substitution(source).at(parent, Uses.word(base));
    Rewriter rewriter = new Rewriter(source).delete(parent.node());
    if (!parent.bases().isEmpty()) {
      rewriter.replace(
          base, parent.bases().stream().map(copy::text).collect(Collectors.joining(",")));
    } else if (derived.bases().size() == 1) {
      rewriter.replace(base.parent(), "");
    } else {
      rewriter.delete(base);
    }
    Node from = parent.part(MEMBERS).orElseThrow();
    Node into = derived.part(MEMBERS).orElseThrow();
    List<Node> members = from.children();
    if (from.isBracketed()) {
      members = members.subList(1, members.size() - 1);
    }
    if (!members.isEmpty()) {
      int at = into.start() + (into.isBracketed() ? 1 : 0);
      String text = copy.text(members.get(0), members.get(members.size() - 1));
      String renamed =
          text.replaceAll(
              "\\b" + Pattern.quote(source.text(parent.name())) + "\\b",
              Matcher.quoteReplacement(source.text(derived.name())));
      rewriter.insert(
          at, rewriter.moved(renamed, members.get(0).start(), at) + rewriter.newLine(at));
    }
    for (Node use : source.names().uses(parent)) {
      if (!derived.node().contains(use)) {
        rewriter.replace(use, source.text(derived.name()));
      } else if (into.contains(use)) {
        rewriter.replace(Uses.reference(use), source.text(derived.name()));
      }
    }
    return rewriter.move("flatten", Key.of("flatten", base, parent.name()));
  }
}
