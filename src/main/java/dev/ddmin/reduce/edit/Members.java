package dev.ddmin.reduce.edit;

import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Declaration;
import dev.ddmin.syntax.Names;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Gets rid of a class or struct that only stands between a member and its uses. */
final class Members {
  private Members() {}

  static Stream<Move> moves(Source source) {
    List<Declaration> declarations = source.names().declarations();
    List<Move> moves = new ArrayList<>();
    Optional<Declaration> owner = Optional.empty();
    for (Declaration member : declarations) {
      if (!source.names().isMember(member)) {
        owner = member.defines() && member.node().isStatement() ? Optional.of(member) : owner;
      } else if (member.node().isStatement()) {
        List<Node> uses = source.names().uses(member);
        if (uses.stream().anyMatch(Names::isSelected)) {
          moves.add(lift(source, member, uses));
          Optional<Declaration> type =
              owner.filter(o -> o.name().parent().equals(member.node().parent().parent()));
          member
              .node()
              .child("type")
              .ifPresent(inner -> moves.add(unwrap(source, type, member, inner)));
        }
      }
    }
    return moves.stream();
  }

  /** {@code struct s { long a; }; f(p->a)} to {@code long a; struct s {}; f(a)}. */
  private static Move lift(Source source, Declaration member, List<Node> uses) {
    Node owner = member.node().parent().statement();
    Rewriter rewriter = new Rewriter(source).delete(member.node());
    // The first byte is replaced, since an insertion has no range to be told apart by.
    String first = source.text().latin1(owner.start(), owner.start() + 1);
    rewriter.replace(owner.start(), owner.start() + 1, source.text(member.node()) + "\n" + first);
    for (Node use : uses) {
      if (Names.isSelected(use)) {
        rewriter.replace(use.parent().start(), use.start(), "");
      }
    }
    return rewriter.move("lift", Key.of("lift", member.name()));
  }

  /** {@code struct s { T a; }; struct s x; x.a} to {@code T x; x}. */
  private static Move unwrap(
      Source source, Optional<Declaration> owner, Declaration member, Node type) {
    String inner = source.text(type).replaceFirst("^:\\s*", "");
    Rewriter rewriter = new Rewriter(source);
    if (owner.isPresent()) {
      rewriter.delete(owner.get().node());
      source.names().uses(owner.get()).forEach(use -> rewriter.replace(Uses.reference(use), inner));
    } else {
      Node body = member.node().parent();
      rewriter.replace(body.kind().endsWith("_type") ? body : body.parent(), inner);
    }
    for (Node use : source.names().uses(member)) {
      if (Names.isSelected(use)) {
        rewriter.replace(use.sibling(-1).orElseThrow().start(), use.end(), "");
      }
    }
    return rewriter.move("unwrap", Key.of("unwrap", member.name()));
  }
}
