package dev.ddmin.reduce.llvm;

import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A basic block, and its place in the flow of its function. */
final class Block {
  final Node node;
  final List<Node> instructions;
  // Each once for every edge.
  final List<Block> successors = new ArrayList<>();
  final List<Block> predecessors = new ArrayList<>();
  String name = "";

  Block(Node node) {
    this.node = node;
    this.instructions = Ir.children(node, "instruction");
  }

  Optional<Node> label() {
    return Optional.of(node.children().get(0)).filter(first -> Ir.is(first, "label"));
  }

  Optional<Node> terminator() {
    return Optional.of(Ir.last(node)).filter(last -> Ir.is(last, "terminator"));
  }
}
