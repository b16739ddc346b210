package dev.ddmin.reduce.edit;

import static dev.ddmin.syntax.Category.MEMBERS;
import static dev.ddmin.syntax.Category.PARAMETERS;
import static dev.ddmin.syntax.Category.TYPE;
import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Declaration;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** {@code int a; int b; f(a, b)} to {@code int a; f(a, a)}: one name does the work of two. */
final class Merges {
  private static final int NEIGHBOURS = 2;

  private Merges() {}

  static Stream<Move> moves(Source source, int grain) {
    Map<String, List<Declaration>> earlier = new HashMap<>();
    List<Move> moves = new ArrayList<>();
    for (Declaration later : source.names().declarations()) {
      if (later.defines() && !later.isParameter() && source.size(later.node()) >= grain) {
        List<Declaration> alike =
            earlier.computeIfAbsent(sort(later), k -> new ArrayList<>());
        for (Declaration other :
            alike.subList(Math.max(0, alike.size() - NEIGHBOURS), alike.size())) {
          merge(source, later, other, moves);
          merge(source, other, later, moves);
        }
        alike.add(later);
      }
    }
    return moves.stream();
  }

  private static String sort(Declaration declaration) {
    boolean function = declaration.functionPart(PARAMETERS).isPresent();
    return declaration.name().is(TYPE) || declaration.part(MEMBERS).isPresent() ? "type" : function ? "function" : "variable";
  }

  private static void merge(Source source, Declaration gone, Declaration stays, List<Move> moves) {
    List<Node> uses = source.names().uses(gone);
    Node scope = stays.node().statement().parent();
    boolean visible =
        source.names().isMember(stays)
            || uses.stream()
                .allMatch(use -> scope.contains(use) && use.start() > stays.name().start());
    if (!uses.isEmpty() && visible && !gone.node().contains(stays.node())) {
      Rewriter rewriter = new Rewriter(source).delete(gone.node());
      uses.forEach(use -> rewriter.replace(use, source.text(stays.name())));
      Key key = Key.of("merge", gone.name(), stays.name());
      moves.add(rewriter.move(sort(gone), key));
    }
  }
}
