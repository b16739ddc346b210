package dev.ddmin.reduce.llvm;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes an edited module valid again, so that a move need not look beyond what it deletes. */
public final class Repair {
  private Repair() {}

  /** A flaw that the module had before may be the failure, so such a one is only renumbered. */
  public static Edit of(Source before, Bytes edited) {
    Ir ir = new Ir(before.with(edited).tree());
    List<Function> functions = ir.functions();
    Map<String, Numbering> numberings = new HashMap<>();
    Edit.Builder edit = new Edit.Builder();
    Set<String> flawed = null;
    for (Function function : functions) {
      FunctionRepair repair = new FunctionRepair(function);
      Numbering numbering = repair.numbering;
      Edit repairs = repair.edit();
      if (!repairs.isEmpty()) {
        flawed = flawed == null ? flawed(new Ir(before.tree())) : flawed;
        if (flawed.contains(ir.text(function.name))) {
          numbering = new Numbering(function, Set.of());
        } else {
          edit.add(repairs);
        }
      }
      numbering.apply(edit);
      numberings.put(ir.text(function.name), numbering);
    }
    Numbering.globals(ir, edit);
    for (Node node : ir.tree().nodes()) {
      if (Ir.is(node, "constant") && ir.opcode(node).equals("blockaddress")) {
        mendAddress(ir, node, numberings, edit);
      }
    }
    return edit.build();
  }

  private static Set<String> flawed(Ir ir) {
    return ir.functions().stream()
        .filter(function -> !new FunctionRepair(function).edit().isEmpty())
        .map(function -> ir.text(function.name))
        .collect(Collectors.toSet());
  }

  /** {@code blockaddress(@f, %7)} names a block from outside its function. */
  private static void mendAddress(
      Ir ir, Node address, Map<String, Numbering> numberings, Edit.Builder edit) {
    List<Node> parts = Ir.last(address).elements();
    if (parts.size() == 2) {
      Numbering numbering = numberings.get(ir.text(parts.get(0)));
      String label = ir.text(parts.get(1));
      if (numbering != null && numbering.hasBlock(label)) {
        Numbering.rename(ir, parts.get(1), numbering.of(label), edit);
      } else {
        edit.replace(address.start(), address.end(), Bytes.utf8("null"));
      }
    }
  }
}
