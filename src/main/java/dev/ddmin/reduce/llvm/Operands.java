package dev.ddmin.reduce.llvm;

import static dev.ddmin.syntax.Category.BODY;
import static dev.ddmin.syntax.Category.DECLARES;
import static dev.ddmin.syntax.Category.EXPRESSION;
import static dev.ddmin.syntax.Category.TYPE;

import dev.ddmin.input.Span;
import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Shrinks operands, initialisers, the lists of metadata, and types wherever they are written. */
public final class Operands {
  // Nested types would take quadratic time to compare.
  private static final int LONGEST_TYPE = 400;

  private Operands() {}

  public static Stream<Move> moves(Source source, Node node) {
    Ir ir = new Ir(source.tree());
    Node statement = node.statement();
    boolean metadata = statement.child(DECLARES).filter(n -> Ir.is(n, "metadata")).isPresent();
    if (Ir.is(node, "item") && (metadata || isField(ir, node))) {
      return Stream.of(new Rewriter(source).delete(node).move("item", Key.of("delete", node)));
    }
    if (Ir.is(node, "word") && ir.text(node).equals("personality")) {
      int end = statement.child(BODY).map(Node::start).orElse(node.end());
      Rewriter rewriter = new Rewriter(source).replace(node.start(), end, "");
      return Stream.of(rewriter.move("personality", Key.of("delete", node)));
    }
    if (Ir.is(node, "word") && ir.text(node).equals("constant")) {
      return Stream.of(replace(source, node, "global", "global"));
    }
    if (!node.is(EXPRESSION) || node.is(DECLARES) || Ir.isCallee(node)) {
      return Stream.empty();
    }
    String type = ir.type(node);
    Move least = replace(source, node, node.kind(), Ir.constant(type));
    if (Ir.is(node, "number") && Ir.isInteger(type)) {
      return Stream.of(least, replace(source, node, "one", "1").likely(0.3));
    }
    if (Ir.is(node, "constant")) {
      return Stream.concat(Stream.of(least), uncast(source, node).stream());
    }
    // An optimiser makes of undef what it likes.
    return Ir.constant(type).equals("undef") && !node.isLeaf()
        ? Stream.of(least, replace(source, node, "zeros", "zeroinitializer"))
        : Stream.of(least);
  }

  /** {@code i8* bitcast (i32* @g to i8*)} to {@code i32* @g}, where any type will do. */
  private static Optional<Move> uncast(Source source, Node constant) {
    Optional<Node> type = constant.sibling(-1).filter(node -> node.is(TYPE));
    return Ir.last(constant).elements().stream()
        .flatMap(item -> item.child(EXPRESSION).stream())
        .findFirst()
        .filter(inner -> type.isPresent() && constant.parent().isStatement())
        .map(
            inner ->
                new Rewriter(source)
                    .replace(type.orElseThrow().start(), inner.parent().start(), "")
                    .replace(inner.end(), constant.end(), "")
                    .move("uncast", Key.of("hoist", constant, inner))
                    .likely(0.25));
  }

  /** {@code i64} to {@code i8}, {@code %struct.s*} to {@code i8*}: all that are alike change. */
  public static Stream<Move> types(Source source) {
    Ir ir = new Ir(source.tree());
    Map<String, List<Span>> places = new LinkedHashMap<>();
    Map<String, List<Node>> constants = new HashMap<>();
    for (Node node : source.tree().nodes()) {
      if (node.is(EXPRESSION) && !Ir.is(node, "local") && !Ir.isCallee(node)) {
        constants.computeIfAbsent(ir.type(node), type -> new ArrayList<>()).add(node);
      }
      if (node.is(TYPE) && node.length() <= LONGEST_TYPE && !isPrescribed(ir, node)) {
        // A pointer changes by itself, and with what it points to.
        Stream.of(node.children().get(0), node)
            .map(Node::span)
            .distinct()
            .forEach(
                span ->
                    places
                        .computeIfAbsent(
                            source.text().latin1(span.start(), span.end()), t -> new ArrayList<>())
                        .add(span));
      }
    }
    List<Move> moves = new ArrayList<>();
    places.forEach(
        (type, spans) -> {
          for (String smaller : smaller(type)) {
            Rewriter rewriter = new Rewriter(source);
            spans.forEach(span -> rewriter.replace(span.start(), span.end(), smaller));
            if (!Ir.constant(type).equals(Ir.constant(smaller))) {
              constants
                  .getOrDefault(type, List.of())
                  .forEach(constant -> rewriter.replace(constant, Ir.constant(smaller)));
            }
            Key key = new Key("type " + smaller, spans.get(0), spans.get(0));
            moves.add(rewriter.move(Ir.isInteger(type) ? "integer" : "other", key));
          }
        });
    return moves.stream();
  }

  /** A named type must be a structure, and the index of a field an {@code i32}. */
  private static boolean isPrescribed(Ir ir, Node type) {
    String opcode = ir.opcode(type.parent());
    return opcode.equals("type")
        || (opcode.equals("getelementptr")
            && ir.text(type).equals("i32")
            && type.sibling(1).filter(index -> Ir.is(index, "number")).isPresent());
  }

  private static List<String> smaller(String type) {
    if (type.endsWith("*")) {
      return List.of("i8*", "i8");
    }
    if (type.startsWith("<") && !type.startsWith("<{")) {
      return List.of(type.replaceFirst("\\d+", "2"), type.replaceAll("^.* x |>$", ""));
    }
    if (type.startsWith("[")) {
      return List.of("i8", type.replaceFirst("\\d+", "1"), type.replaceAll("^\\[\\d+ x |]$", ""));
    }
    return switch (type) {
      case "void", "label", "token" -> List.of();
      case "float" -> List.of("half", "i8");
      case "double", "x86_fp80", "fp128" -> List.of("half", "float", "i8");
      default -> type.endsWith(")") ? List.of() : List.of("i8");
    };
  }

  /** Whether it is a field in the definition of a structure. */
  private static boolean isField(Ir ir, Node item) {
    return Ir.is(item.parent(), "braces") && ir.opcode(item.statement()).equals("type");
  }

  private static Move replace(Source source, Node node, String kind, String by) {
    return new Rewriter(source).replace(node, by).move(kind, Key.of("stub " + by, node));
  }
}
