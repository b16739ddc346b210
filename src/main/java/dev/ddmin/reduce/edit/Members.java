package dev.ddmin.reduce.edit;

import static dev.ddmin.syntax.Category.BODY;
import static dev.ddmin.syntax.Category.MEMBERS;
import static dev.ddmin.syntax.Category.PARAMETERS;
import static dev.ddmin.syntax.Category.RECEIVER;
import static dev.ddmin.syntax.Category.TERMINATOR;
import static dev.ddmin.syntax.Category.TYPE;
import static dev.ddmin.syntax.Category.TYPED;

import dev.ddmin.input.Edit;
import dev.ddmin.reduce.move.Batch;
import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Declaration;
import dev.ddmin.syntax.Node;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Gets rid of a class or struct that only stands between a member and its uses. */
final class Members {
  private final Source source;
  private final Declaration member;
  private final List<Node> uses;

  private Members(Source source, Declaration member) {
    this.source = source;
    this.member = member;
    this.uses = source.names().allUses(member);
  }

  static Stream<Move> moves(Source source, Declaration member) {
    boolean belongs = source.names().isMember(member) || member.part(RECEIVER).isPresent();
    if (!belongs || !source.names().isUsed(member)) {
      return Stream.empty();
    }
    Members members = new Members(source, member);
    return Stream.of(members.lift(false), members.lift(true), members.unwrap())
        .flatMap(Optional::stream);
  }

  /** A type as it stands in a declaration, without a colon in front. */
  static String typeText(Source source, Node type) {
    return source.text(type).replaceFirst("^:\\s*", "");
  }

  /**
   * {@code struct s { long a; }; f(p->a)} to {@code long a; struct s {}; f(a)}. A method that names
   * its object as a parameter may keep it, and then gets it as an argument.
   */
  private Optional<Move> lift(boolean passesObject) {
    Optional<Node> self = self();
    if (passesObject && self.isEmpty()) {
      return Optional.empty();
    }
    Rewriter inside = new Rewriter(source);
    Rewriter outside = new Rewriter(source);
    for (Node use : uses) {
      Rewriter rewriter = member.node().contains(use) ? inside : outside;
      Uses.unqualify(rewriter, use);
      Optional<Node> call = Uses.arguments(use).filter(list -> passesObject);
      Optional<String> object = Uses.receiver(use).map(source::text);
      if (call.isPresent() && object.isPresent()) {
        rewriter.insert(
            call.get().start() + 1, object.get() + (call.get().elements().isEmpty() ? "" : ","));
      }
    }
    Uses.unqualify(inside, member.name());
    self.filter(parameter -> !passesObject).ifPresent(inside::delete);
    member.part(RECEIVER).ifPresent(receiver -> inside.replace(receiver, ""));
    Key key = Key.of(passesObject ? "lift with object" : "lift", member.name());
    Edit own = Batch.of(source, Edit.NONE, List.of(inside.move("", key)));
    Node node = member.node();
    String text =
        own.within(node.start(), node.end())
            .apply(source.text().slice(node.start(), node.end()))
            .latin1();
    return Optional.of(place(outside, text).move(key.action() + " " + node.kind(), key));
  }

  /** In front of its class; or where nothing may stand outside one, beside its first user. */
  private Rewriter place(Rewriter rewriter, String text) {
    Node node = member.node();
    if (!node.parent().is(MEMBERS)) {
      return rewriter.replace(node, text);
    }
    Optional<String> word = source.language().staticWord();
    Node before = node.parent().statement();
    if (word.isPresent()) {
      before =
          source
              .names()
              .uses(member)
              .get(0)
              .ancestors()
              .filter(a -> a.parent().is(MEMBERS))
              .findFirst()
              .orElse(node);
    } else if (member.part(BODY).isPresent()) {
      word = source.language().functionWord();
    }
    String prefix = word.filter(w -> !text.contains(w + " ")).map(w -> w + " ").orElse("");
    String end = node.hasSibling(1, TERMINATOR) ? ";" : "";
    String moved = prefix + rewriter.moved(text, node.start(), before.start()) + end;
    return before.equals(node) || before.isRoot()
        ? rewriter.replace(node, moved)
        : rewriter.delete(node).insert(before.start(), moved + rewriter.newLine(before.start()));
  }

  private Optional<Node> self() {
    return member.functionPart(PARAMETERS).stream()
        .flatMap(list -> list.elements().stream().limit(1))
        .filter(first -> Uses.isSelf(source, first))
        .findFirst();
  }

  /** {@code struct s { T a; }; struct s x = {.a = 1}; x.a} to {@code T x = 1; x}. */
  private Optional<Move> unwrap() {
    Node body = member.node().parent();
    Optional<Node> type = member.part(TYPED);
    if (type.isEmpty() || !body.is(MEMBERS) || member.part(PARAMETERS).isPresent()) {
      return Optional.empty();
    }
    Rewriter rewriter = new Rewriter(source);
    Optional<Declaration> owner = source.names().owner(member.node());
    if (owner.isPresent()
        && owner.get().node().length() <= Inline.LONGEST
        && owner.get().name().parent().equals(body.parent())) {
      rewriter.delete(owner.get().node());
      for (Node use : source.names().uses(owner.get())) {
        String inner = new Substitution(source).at(owner.get(), use).text(type.get());
        rewriter.replace(
            Uses.reference(use), inner.replaceFirst("^:\\s*", "") + Inline.stars(member));
      }
    } else {
      rewriter.replace(
          body.is(TYPE) ? body : body.parent(),
          typeText(source, type.get()) + Inline.stars(member));
    }
    for (Node use : uses) {
      Node pair = use.element();
      if (Uses.receiver(use).isPresent()) {
        rewriter.replace(Uses.selector(use).orElseThrow().start(), use.end(), "");
      } else if (!pair.isStatement() && pair.parent().elements().size() == 1 && !pair.isLeaf()) {
        Node value = pair.children().get(pair.children().size() - 1);
        rewriter.hoist(pair.parent().start(), pair.parent().end(), value.start(), value.end());
      }
    }
    return Optional.of(rewriter.move("unwrap", Key.of("unwrap", member.name())));
  }
}
