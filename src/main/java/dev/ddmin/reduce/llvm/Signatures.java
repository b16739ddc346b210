package dev.ddmin.reduce.llvm;

import static dev.ddmin.syntax.Category.BODY;

import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes from a function its body, its result or a parameter, and fixes its calls. */
public final class Signatures {
  private final Source source;
  private final Function function;
  private final Ir ir;
  // The function's name, wherever it is called.
  private final List<Node> callees;
  private final List<Move> moves = new ArrayList<>();

  private Signatures(Source source, Function function, List<Node> mentions) {
    this.source = source;
    this.function = function;
    this.ir = function.ir;
    this.callees = mentions.stream().filter(Ir::isCallee).toList();
  }

  public static Stream<Move> moves(Source source) {
    Ir ir = new Ir(source.tree());
    Map<String, List<Node>> globals = ir.occurrences("global");
    return ir.functions().stream()
        .filter(function -> !ir.text(function.name).startsWith("@llvm."))
        .flatMap(
            function ->
                new Signatures(
                        source, function, globals.getOrDefault(ir.text(function.name), List.of()))
                    .all());
  }

  private Stream<Move> all() {
    function.node.child(BODY).ifPresent(this::dropBody);
    dropResult();
    List<Node> parameters = function.parameters();
    for (int i = 0; i < parameters.size(); i++) {
      dropParameter(parameters.get(i), i);
    }
    for (Node callee : callees) {
      callee.sibling(1).orElseThrow().elements().stream()
          .skip(parameters.size())
          .map(extra -> new Rewriter(source).delete(extra).move("extra", Key.of("delete", extra)))
          .forEach(moves::add);
    }
    return moves.stream();
  }

  /** A declaration may have no linkage, comdat or personality. */
  private void dropBody(Node body) {
    moves.add(
        new Rewriter(source)
            .replace(function.node.start(), function.returnType.start(), "declare ")
            .replace(function.parameterList.end(), body.end(), "")
            .move("body", Key.of("body", body))
            .likely(0.7));
  }

  private void dropResult() {
    Rewriter rewriter = new Rewriter(source);
    // What stands before the type may describe the result.
    makeVoid(rewriter, function.node.children().get(0), function.returnType);
    function.returns().forEach(terminator -> rewriter.replace(terminator, "ret void"));
    for (Node callee : callees) {
      Node call = callee.parent();
      Ir.child(call, "word")
          .ifPresent(
              opcode -> {
                rewriter.replace(call.start(), opcode.start(), "");
                Ir.child(call, "type").ifPresent(type -> makeVoid(rewriter, opcode, type));
              });
    }
    if (!ir.text(function.returnType).equals("void")) {
      moves.add(rewriter.move("result", Key.of("result", function.name)));
    }
  }

  private static void makeVoid(Rewriter rewriter, Node keyword, Node type) {
    Node last = Ir.last(type);
    int end = Ir.is(last, "parens") ? last.sibling(-1).orElse(last).end() : type.end();
    if (keyword.end() <= type.start()) {
      rewriter.replace(keyword.end(), end, " void");
    }
  }

  private void dropParameter(Node parameter, int index) {
    Rewriter rewriter = new Rewriter(source).delete(parameter);
    for (Node callee : callees) {
      // The call of a variadic function repeats the types.
      Stream.concat(
              callee.sibling(-1).filter(n -> !n.isLeaf()).map(Ir::last).stream(),
              callee.sibling(1).stream())
          .filter(list -> Ir.is(list, "parens") && index < list.elements().size())
          .forEach(list -> rewriter.delete(list.elements().get(index)));
    }
    Optional<Node> name = Ir.child(parameter, "local");
    boolean used = name.filter(n -> !function.uses(ir.text(n)).isEmpty()).isPresent();
    // What every call passes is the likeliest value to serve.
    Set<String> passed =
        callees.stream()
            .map(callee -> callee.sibling(1).orElseThrow().elements())
            .filter(arguments -> index < arguments.size())
            .map(arguments -> Ir.last(arguments.get(index)))
            .map(argument -> Ir.is(argument, "local") ? "" : ir.text(argument))
            .collect(Collectors.toSet());
    if (used && passed.size() == 1 && !passed.contains("")) {
      function
          .uses(ir.text(name.orElseThrow()))
          .forEach(use -> rewriter.replace(use, passed.iterator().next()));
    }
    Move move = rewriter.move(used ? "used" : "unused", Key.of("delete", parameter));
    moves.add(move.likely(used ? 0.4 : 0.8));
  }
}
