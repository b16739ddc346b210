package dev.ddmin.reduce.edit;

import static dev.ddmin.syntax.Category.ASSIGN;
import java.util.ArrayList;
import static dev.ddmin.syntax.Category.BODY;
import dev.ddmin.syntax.Declaration;
import dev.ddmin.reduce.move.Key;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.syntax.Node;
import static dev.ddmin.syntax.Category.OPERATION;
import java.util.Optional;
import static dev.ddmin.syntax.Category.PARAMETERS;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import java.util.stream.Stream;
import static dev.ddmin.syntax.Category.TYPED;
/**
 * {@code f() { g(a - b); }} to {@code f(int z) { g(z); }}: an optimiser often needs no more of a
 * value than not to know it.
 */
final class Unknowns {
  private static final int MOST_PARAMETERS = 4;

  private Unknowns() {}

  /** For a function that nothing calls, which may take any parameters. */
  static Stream<Move> moves(Source source, Declaration function) {
    Optional<Node> body = function.part(BODY).filter(node -> node.length() <= Inline.LONGEST / 2);
    Optional<Node> list = function.part(PARAMETERS).filter(Node::isBracketed);
    Optional<String> template = source.language().parameter();
    if (body.isEmpty() || list.isEmpty() || template.isEmpty() || source.names().isUsed(function)
        || source.language().isEntry(source.text(function.name()))
        || list.get().elements().size() >= MOST_PARAMETERS) {
      return Stream.empty();
    }
    String name = Renames.unused(source);
    Map<String, List<Node>> equal = new LinkedHashMap<>();
    List<Move> moves = new ArrayList<>();
    for (Node node : source.tree().subtree(body.get())) {
      if (node.is(OPERATION) && !Uses.isPartOfName(node) && node.child(ASSIGN).isEmpty()) {
        equal.computeIfAbsent(source.text(node).replaceAll("\\s", ""), t -> new ArrayList<>()).add(node);
      }
      for (Declaration local : node.isStatement() ? source.names().definedBy(node) : List.<Declaration>of()) {
        local.part(TYPED).filter(type -> source.names().isUsed(local) && local.part(BODY).isEmpty()).ifPresent(type -> {
          String parameter = spell(template.get(), Members.typeText(source, type) + Inline.stars(local), source.text(local.name()));
          moves.add(adding(source, list.get(), parameter).delete(node).move("variable", Key.of("unknown", node)));
        });
      }
    }
    for (List<Node> places : equal.values()) {
      Rewriter rewriter = adding(source, list.get(), spell(template.get(), source.language().integerType(), name));
      places.forEach(place -> rewriter.replace(place, name));
      moves.add(rewriter.move("expression", Key.of("unknown", places.get(0))));
    }
    return moves.stream();
  }

  private static String spell(String template, String type, String name) {
    return template.replace("NAME", name).replace("TYPE", type);
  }

  private static Rewriter adding(Source source, Node list, String parameter) {
    return new Rewriter(source).insert(list.end() - 1, (list.elements().isEmpty() ? "" : ",") + parameter);
  }
}
