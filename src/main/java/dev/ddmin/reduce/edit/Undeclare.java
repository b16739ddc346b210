package dev.ddmin.reduce.edit;

import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Declaration;
import dev.ddmin.syntax.Node;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** {@code int a; f(a, g(a));} to {@code f(0, g(0));}: deletes a definition and all its uses. */
final class Undeclare {
  private Undeclare() {}

  static Stream<Move> moves(Source source, Declaration declaration) {
    boolean first = source.names().namesakes(declaration).get(0).equals(declaration);
    List<Node> uses = first ? source.names().uses(declaration) : List.of();
    if (uses.isEmpty()) {
      return Stream.empty();
    }
    Move stubbed = move(source, "stub", declaration, uses, Uses::erase);
    // A field goes with its initialisers, a column with its values.
    boolean listed = uses.stream().noneMatch(use -> use.element().isStatement());
    return listed
        ? Stream.of(
            stubbed,
            move(
                source,
                "delete",
                declaration,
                uses,
                (r, use) -> r.deleteAll(Positions.column(use.element()))))
        : Stream.of(stubbed);
  }

  private static Move move(
      Source source,
      String how,
      Declaration declaration,
      List<Node> uses,
      BiConsumer<Rewriter, Node> erase) {
    Rewriter rewriter = new Rewriter(source);
    source.names().namesakes(declaration).stream()
        .filter(d -> d.defines() && !d.isParameter())
        .forEach(d -> rewriter.delete(d.node()));
    uses.forEach(use -> erase.accept(rewriter, use));
    return rewriter.move(
        how + " " + declaration.node().kind(), Key.of("undeclare " + how, declaration.name()));
  }
}
