package dev.ddmin.reduce.llvm;

import static dev.ddmin.syntax.Category.EXPRESSION;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.input.Sorted;
import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A function that is called once takes the place of its call. */
public final class Inlining {
  private Inlining() {}

  public static Stream<Move> moves(Source source) {
    Ir ir = new Ir(source.tree());
    Map<String, List<Node>> globals = ir.occurrences("global");
    List<Function> functions = ir.functions();
    // One supply for each caller, so that the calls of a batch bring in no name twice.
    Map<Function, UnusedNames> supplies = new HashMap<>();
    List<Move> moves = new ArrayList<>();
    for (Function callee : functions) {
      List<Node> mentions = globals.getOrDefault(ir.text(callee.name), List.of());
      Optional<Node> call =
          mentions.stream()
              .filter(name -> mentions.size() == 2 && Ir.isCallee(name))
              .filter(name -> Ir.is(name.parent(), "instruction") && !callee.node.contains(name))
              .findFirst();
      int i = call.map(c -> Sorted.firstFrom(functions, f -> f.node.end(), c.end())).orElse(-1);
      if (i >= 0 && i < functions.size() && returnsOnlyAtItsEnd(callee)) {
        Function caller = functions.get(i);
        UnusedNames supply =
            supplies.computeIfAbsent(caller, f -> new UnusedNames(f.names(), "%", false));
        moves.add(inline(source, caller, callee, call.orElseThrow(), supply));
      }
    }
    return moves.stream();
  }

  private static boolean returnsOnlyAtItsEnd(Function function) {
    List<Node> returns = function.returns();
    return returns.size() == 1
        && function.blocks.get(function.blocks.size() - 1).node.contains(returns.get(0));
  }

  /** The phis that named the caller's block, or the callee's entry, are left to the repair. */
  private static Move inline(
      Source source, Function caller, Function callee, Node name, UnusedNames supply) {
    Ir ir = caller.ir;
    Map<String, String> names = new HashMap<>();
    Iterator<Node> arguments = name.sibling(1).orElseThrow().elements().iterator();
    for (Node parameter : callee.parameters()) {
      if (arguments.hasNext()) {
        String argument = ir.text(Ir.last(arguments.next()));
        Ir.child(parameter, "local").ifPresent(local -> names.put(ir.text(local), argument));
      }
    }
    UnaryOperator<String> renamed = old -> names.computeIfAbsent(old, o -> supply.next());
    Node ret = callee.returns().get(0);
    Node first =
        callee.blocks.get(0).node.children().stream()
            .filter(n -> !n.isLeaf())
            .findFirst()
            .orElse(ret);
    Edit.Builder edit = new Edit.Builder();
    for (Node leaf : ir.tree().between(first, ret)) {
      if (Ir.isLocalName(leaf)) {
        Numbering.rename(ir, leaf, renamed.apply(ir.name(leaf)), edit);
      }
    }
    Bytes body = source.text().slice(first.start(), ret.start());
    Node call = name.parent();
    Rewriter rewriter = new Rewriter(source).delete(callee.node);
    rewriter.replace(
        call, edit.build().within(first.start(), ret.start()).apply(body).latin1().strip());
    ret.child(EXPRESSION)
        .map(value -> Ir.is(value, "local") ? renamed.apply(ir.text(value)) : ir.text(value))
        .ifPresent(result -> caller.usesOf(call).forEach(use -> rewriter.replace(use, result)));
    return rewriter.move("", Key.of("inline", callee.name));
  }
}
