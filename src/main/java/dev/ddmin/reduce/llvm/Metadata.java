package dev.ddmin.reduce.llvm;

import static dev.ddmin.syntax.Category.BRACKET;
import static dev.ddmin.syntax.Category.COMMENT;
import static dev.ddmin.syntax.Category.DECLARES;

import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Deletes attributes, metadata and comments: all at once, else by sort, else one by one. */
public final class Metadata {
  private static final String IN_GROUP = "attributes";

  private Metadata() {}

  public static Stream<Move> all(Source source) {
    Map<String, List<Node>> sorts = sorts(source);
    // The target decides what most tools do, so it is asked about by itself.
    sorts.keySet().removeAll(Set.of("target", IN_GROUP));
    // Nothing will name the groups of attributes and the numbered metadata.
    Stream<Node> definitions =
        source.tree().root().children().stream()
            .filter(node -> node.child(DECLARES).filter(Metadata::isOrnamentName).isPresent());
    List<Node> all =
        Stream.concat(sorts.values().stream().flatMap(List::stream), definitions).toList();
    return sorts.size() < 2
        ? Stream.empty()
        : Stream.of(without(source, all, "", Key.of("strip", source.tree().root())));
  }

  public static Stream<Move> moves(Source source, int grain) {
    List<Move> moves = new ArrayList<>();
    sorts(source)
        .forEach(
            (sort, nodes) -> {
              if (nodes.size() > 1 && !sort.equals(IN_GROUP)) {
                Key key = Key.of("strip " + sort, source.tree().root());
                moves.add(without(source, nodes, "sort", key).likely(0.8));
              }
              for (Node node : nodes) {
                if (node.length() >= grain) {
                  moves.add(without(source, List.of(node), "one", Key.of("delete", node)));
                }
              }
            });
    return moves.stream();
  }

  private static Map<String, List<Node>> sorts(Source source) {
    Ir ir = new Ir(source.tree());
    Map<String, List<Node>> sorts = new LinkedHashMap<>();
    for (Node node : source.tree().nodes()) {
      sort(ir, node)
          .filter(sort -> !source.isKept(node.start(), node.end()))
          .ifPresent(sort -> sorts.computeIfAbsent(sort, s -> new ArrayList<>()).add(node));
    }
    return sorts;
  }

  private static boolean isOrnamentName(Node name) {
    return Ir.is(name, "metadata") || Ir.is(name, "attribute_group");
  }

  private static Optional<String> sort(Ir ir, Node node) {
    return switch (node.kind()) {
      case "comment" -> Optional.of(";");
      case "directive" -> Optional.of(ir.opcode(node));
      case "comdat" -> Optional.of("comdat").filter(sort -> node.is(DECLARES));
      case "attribute" -> attribute(ir, node);
      case "instruction" -> Optional.of("!dbg").filter(sort -> isDebugRecord(ir, node));
      case "definition" ->
          // Numbered metadata is garbage once nothing else names it.
          node.child(DECLARES)
              .map(ir::text)
              .filter(name -> name.startsWith("!") && !Ir.isNumbered(name))
              .map(name -> name.equals("!llvm.dbg.cu") ? "!dbg" : name);
      default -> Optional.empty();
    };
  }

  private static Optional<String> attribute(Ir ir, Node node) {
    // A group may not be left empty, and is garbage once nothing names it.
    if (ir.opcode(node.statement()).equals("attributes")) {
      return Optional.of(IN_GROUP);
    }
    Node first = node.children().stream().filter(Node::isNamed).findFirst().orElse(node);
    String word = Ir.is(first, "attribute_group") ? "#" : ir.text(first);
    boolean required =
        word.equals("distinct")
            || Ir.is(node.statement().children().get(0), "comdat")
            || (word.equals("align")
                && node.parent().isStatement()
                && ir.hasWord(node.parent(), "atomic"));
    return required ? Optional.empty() : Optional.of(word);
  }

  private static boolean isDebugRecord(Ir ir, Node instruction) {
    return Ir.is(instruction.children().get(0), "attribute_group")
        || Ir.child(instruction, "global")
            .filter(callee -> ir.text(callee).matches("@llvm\\.(dbg|experimental\\.noalias)\\..*"))
            .isPresent();
  }

  private static Move without(Source source, List<Node> nodes, String kind, Key key) {
    Rewriter rewriter = new Rewriter(source);
    for (Node node : nodes) {
      Optional<Node> before = node.sibling(-1).filter(other -> !other.is(BRACKET));
      if (node.is(COMMENT) || node.isStatement() || node.is(DECLARES)) {
        rewriter.delete(node.element());
      } else if (before.isPresent()) {
        rewriter.replace(before.get().end(), node.end(), "");
      } else {
        rewriter.replace(node.start(), node.sibling(1).map(Node::start).orElse(node.end()), "");
      }
    }
    return rewriter.move(kind, key);
  }
}
