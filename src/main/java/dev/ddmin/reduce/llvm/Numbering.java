package dev.ddmin.reduce.llvm;

import static dev.ddmin.syntax.Category.DECLARES;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.syntax.Node;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** LLVM wants the unnamed values and blocks of a function numbered without a gap. */
final class Numbering {
  private final Function function;
  private final Map<String, String> names = new HashMap<>();
  private int next;

  /** The instructions that are about to go take no number. */
  Numbering(Function function, Set<Node> going) {
    this.function = function;
    Ir ir = function.ir;
    for (Node parameter : function.parameters()) {
      count(Ir.child(parameter, "local").map(ir::text));
    }
    for (Block block : function.blocks) {
      if (block.label().isEmpty() || Ir.isNumbered(block.name)) {
        names.put(block.name, "%" + next++);
      }
      for (Node instruction : block.node.children()) {
        if (!going.contains(instruction) && ir.hasResult(instruction)) {
          count(instruction.child(DECLARES).map(ir::text));
        }
      }
    }
  }

  String of(String name) {
    return names.getOrDefault(name, name);
  }

  boolean hasBlock(String label) {
    return function.labels.containsKey(label);
  }

  void apply(Edit.Builder edit) {
    for (Node leaf : function.ir.tree().subtree(function.node)) {
      if (Ir.isLocalName(leaf)) {
        rename(function.ir, leaf, of(function.ir.name(leaf)), edit);
      }
    }
  }

  /** The same holds for the unnamed globals of a module. */
  static void globals(Ir ir, Edit.Builder edit) {
    Map<String, String> names = new HashMap<>();
    for (Node statement : ir.tree().root().children()) {
      statement
          .child(DECLARES)
          .map(ir::text)
          .filter(name -> name.startsWith("@") && Ir.isNumbered(name))
          .ifPresent(name -> names.put(name, "@" + names.size()));
    }
    if (!names.isEmpty()) {
      ir.occurrences("global")
          .forEach(
              (name, leaves) ->
                  leaves.forEach(leaf -> rename(ir, leaf, names.getOrDefault(name, name), edit)));
    }
  }

  static void rename(Ir ir, Node leaf, String name, Edit.Builder edit) {
    if (!name.equals(ir.name(leaf))) {
      edit.replace(leaf.start(), leaf.end(), Bytes.ofLatin1(Ir.spelled(leaf, name)));
    }
  }

  private void count(Optional<String> name) {
    if (name.isEmpty() || Ir.isNumbered(name.get())) {
      String number = "%" + next++;
      name.ifPresent(old -> names.put(old, number));
    }
  }
}
