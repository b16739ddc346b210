package dev.ddmin.reduce.smtlib;

import static dev.ddmin.syntax.Category.EXPRESSION;
import static dev.ddmin.syntax.Category.TYPE;

import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Node;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Makes all bit vectors of one width narrower: sorts, literals and indices together. */
public final class Widths {
  private static final List<Integer> NARROWER = List.of(1, 2, 4, 8, 16);

  private final Source source;
  private final Script script;
  private final Sort wide;
  private final Sort narrow;
  // Whether a literal keeps its sign or its lowest bits.
  private final boolean clamps;
  private final Rewriter rewriter;

  private Widths(Script script, Sort wide, Sort narrow, boolean clamps) {
    this.source = script.source;
    this.script = script;
    this.wide = wide;
    this.narrow = narrow;
    this.clamps = clamps;
    this.rewriter = new Rewriter(source);
  }

  public static Stream<Move> moves(Source source) {
    Script script = new Script(source);
    Map<Sort, List<Node>> places = new LinkedHashMap<>();
    for (Node node : source.tree().nodes()) {
      sorts(script, node)
          .filter(sort -> sort.width() > 1)
          .distinct()
          .forEach(sort -> places.computeIfAbsent(sort, s -> new ArrayList<>()).add(node));
    }
    List<Move> moves = new ArrayList<>();
    places.forEach(
        (wide, nodes) -> {
          for (int width : NARROWER) {
            if (width < wide.width()) {
              Move cut = new Widths(script, wide, Sort.bits(width), false).move(nodes);
              Move clamped = new Widths(script, wide, Sort.bits(width), true).move(nodes);
              moves.addAll(
                  cut.replaced().equals(clamped.replaced()) ? List.of(cut) : List.of(clamped, cut));
            }
          }
        });
    return moves.stream();
  }

  /** The sorts whose width the node's own text depends on. */
  private static Stream<Sort> sorts(Script script, Node node) {
    if (Script.is(node, "application")) {
      return Stream.concat(Stream.of(node), node.child(EXPRESSION).stream())
          .filter(term -> !node.children().get(1).isLeaf())
          .map(script::sort);
    }
    if (node.is(TYPE) || Script.is(node, "literal") || Script.is(node, "indexed")) {
      return Stream.of(script.sort(node));
    }
    // Within the sort of an array.
    return Script.is(node, "index") && script.head(node).equals("_") && node.children().size() == 5
        ? Stream.of(node)
            .filter(n -> n.children().stream().allMatch(Node::isLeaf))
            .map(n -> Sort.of(script.source.text(n)))
        : Stream.empty();
  }

  private Move move(List<Node> nodes) {
    for (Node node : nodes) {
      if (Script.is(node, "application")) {
        reindex(node);
      } else if (node.is(EXPRESSION)) {
        script.value(node).ifPresent(value -> rewriter.replace(node, narrow.spell(fitted(value))));
      } else if (!node.isLeaf()) {
        rewriter.replace(node, narrow.text());
      }
    }
    String action = wide.width() + (clamps ? " clamped to " : " cut to ") + narrow.width();
    return rewriter.move("", Key.of(action, source.tree().root()));
  }

  private BigInteger fitted(BigInteger value) {
    BigInteger limit = BigInteger.ONE.shiftLeft(narrow.width() - 1);
    return clamps
        ? wide.signed(value).max(limit.negate()).min(limit.subtract(BigInteger.ONE))
        : value;
  }

  /** An extension or extraction gives its new width from its operand's new width. */
  private void reindex(Node application) {
    Operator operator = script.operator(application);
    if (!operator.name().equals("extract") && !operator.name().endsWith("_extend")) {
      return;
    }
    int to = width(application);
    int from = application.child(EXPRESSION).map(this::width).orElse(to);
    int low = Math.min(operator.index(1), from - to);
    String extension = operator.name().equals("extract") ? "zero_extend" : operator.name();
    rewriter.replace(
        application.children().get(1),
        low >= 0
            ? "(_ extract " + (low + to - 1) + " " + low + ")"
            : "(_ " + extension + " " + (to - from) + ")");
  }

  private int width(Node term) {
    return (script.sort(term).equals(wide) ? narrow : script.sort(term)).width();
  }
}
