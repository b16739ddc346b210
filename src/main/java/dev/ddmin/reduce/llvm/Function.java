package dev.ddmin.reduce.llvm;

import static dev.ddmin.syntax.Category.BODY;
import static dev.ddmin.syntax.Category.DECLARES;
import static dev.ddmin.syntax.Category.PARAMETERS;

import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** A function's blocks and local names. Names may dangle, as they do after an edit. */
final class Function {
  final Ir ir;
  final Node node;
  final Node name;
  final Node returnType;
  final Node parameterList;
  final List<Block> blocks;
  // The leaves that define values, by name, in the order of the text.
  final Map<String, Node> values = new LinkedHashMap<>();
  final Map<String, Block> labels = new HashMap<>();
  private final Map<String, List<Node>> uses = new HashMap<>();
  private final Map<Node, Block> byNode = new HashMap<>();

  private Function(Ir ir, Node node, Node returnType, Node parameterList) {
    this.ir = ir;
    this.node = node;
    this.name = parameterList.sibling(-1).orElseThrow();
    this.returnType = returnType;
    this.parameterList = parameterList;
    this.blocks =
        node.child(BODY).map(body -> Ir.children(body, "block")).orElse(List.of()).stream()
            .map(Block::new)
            .toList();
    for (Node leaf : ir.tree().subtree(node)) {
      if (Ir.is(leaf, "local") && (leaf.is(DECLARES) || parameterList.contains(leaf))) {
        values.put(ir.text(leaf), leaf);
      } else if (Ir.is(leaf, "local") || Ir.is(leaf, "target")) {
        uses.computeIfAbsent(ir.text(leaf), text -> new ArrayList<>()).add(leaf);
      }
    }
    nameBlocks();
    blocks.forEach(this::link);
  }

  static Optional<Function> of(Ir ir, Node node) {
    return Ir.child(node, "type")
        .flatMap(
            type ->
                node.child(PARAMETERS)
                    .filter(list -> type.end() < list.start())
                    .map(list -> new Function(ir, node, type, list)));
  }

  /** Without the dots of a variadic function. */
  List<Node> parameters() {
    return parameterList.elements().stream().filter(p -> Ir.child(p, "type").isPresent()).toList();
  }

  List<Node> uses(String local) {
    return uses.getOrDefault(local, List.of());
  }

  /** The uses of an instruction's result. Of several with one name, the last has them. */
  List<Node> usesOf(Node instruction) {
    return instruction
        .child(DECLARES)
        .filter(leaf -> leaf.equals(values.get(ir.text(leaf))))
        .map(ir::text)
        .map(this::uses)
        .orElse(List.of());
  }

  /** Those of its values and of its blocks. */
  Set<String> names() {
    Set<String> names = new HashSet<>(values.keySet());
    names.addAll(labels.keySet());
    return names;
  }

  List<Node> returns() {
    return blocks.stream()
        .flatMap(block -> block.terminator().stream())
        .filter(terminator -> ir.opcode(terminator).equals("ret"))
        .toList();
  }

  /** The block of a leaf; none for a parameter. */
  Optional<Block> block(Node leaf) {
    return Optional.ofNullable(byNode.get(leaf.statement().parent()));
  }

  /** The labels that a block's terminator names. */
  List<Node> targets(Block block) {
    return block.terminator().map(ir.tree()::subtree).orElse(List.of()).stream()
        .filter(leaf -> Ir.is(leaf, "target"))
        .toList();
  }

  /** Nothing may branch to the entry. */
  Optional<Block> destination(Node target) {
    return Optional.ofNullable(labels.get(ir.text(target))).filter(b -> !b.equals(blocks.get(0)));
  }

  /** The shortest terminator that leaves it. */
  String exit() {
    String type = ir.text(returnType);
    return type.equals("void") ? "ret void" : "ret " + type + " " + Ir.constant(type);
  }

  /** An edit may have left gaps, so a block without a label takes the next that is wanted. */
  private void nameBlocks() {
    for (Block block : blocks) {
      byNode.put(block.node, block);
      block.label().ifPresent(label -> call(block, ir.name(label)));
    }
    TreeSet<Integer> wanted = new TreeSet<>();
    for (Block block : blocks) {
      targets(block).stream()
          .map(ir::text)
          .filter(text -> Ir.isNumbered(text) && !labels.containsKey(text))
          .forEach(text -> wanted.add(Integer.parseInt(text.substring(1))));
    }
    int next = 0;
    for (Node parameter : parameters()) {
      next = after(next, Ir.child(parameter, "local").map(ir::text).orElse("%" + next));
    }
    for (Block block : blocks) {
      if (block.name.isEmpty()) {
        Integer found = block.equals(blocks.get(0)) ? null : wanted.ceiling(next);
        String guess = "%" + (found == null ? next : found);
        boolean taken = labels.containsKey(guess) || values.containsKey(guess);
        call(block, taken ? "at " + block.node.start() : guess);
      }
      next = after(next, block.name);
      for (Node instruction : block.node.children()) {
        next = after(next, instruction.child(DECLARES).map(ir::text).orElse(""));
      }
    }
  }

  private static int after(int next, String name) {
    return Ir.isNumbered(name) ? Integer.parseInt(name.substring(1)) + 1 : next;
  }

  private void call(Block block, String label) {
    block.name = label;
    labels.put(label, block);
  }

  private void link(Block block) {
    List<Node> targets = targets(block);
    // A call that has nowhere to return to will not stay.
    if (!targets.isEmpty()
        && ir.opcode(Ir.last(block.node)).equals("invoke")
        && destination(targets.get(0)).isEmpty()) {
      return;
    }
    targets.forEach(target -> destination(target).ifPresent(block.successors::add));
    block.successors.forEach(successor -> successor.predecessors.add(block));
  }
}
