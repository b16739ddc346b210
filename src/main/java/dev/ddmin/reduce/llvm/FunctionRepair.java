package dev.ddmin.reduce.llvm;

import static dev.ddmin.syntax.Category.DECLARES;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes a function's terminators, phis and operands fit the blocks and values that are left. */
final class FunctionRepair {
  final Numbering numbering;
  private final Function function;
  private final Ir ir;
  private final Dominators dominators;
  private final Set<Node> going = new HashSet<>();
  private final Edit.Builder edit = new Edit.Builder();

  FunctionRepair(Function function) {
    this.function = function;
    this.ir = function.ir;
    this.dominators = new Dominators(function.blocks);
    for (Block block : function.blocks) {
      if (block.predecessors.isEmpty()) {
        going.addAll(phis(block));
      }
      if (block.successors.isEmpty() && !function.targets(block).isEmpty()) {
        going.add(Ir.last(block.node));
      }
    }
    this.numbering = new Numbering(function, going);
  }

  /** What it writes is in the new numbers. */
  Edit edit() {
    for (Block block : function.blocks) {
      phis(block).forEach(phi -> mendPhi(block, phi));
      block.terminator().ifPresent(terminator -> mendTerminator(block, terminator));
      for (Node leaf : ir.tree().subtree(block.node)) {
        if (Ir.is(leaf, "local")
            && !leaf.is(DECLARES)
            && !Ir.is(leaf.parent(), "incoming")
            // What only describes a value may stand anywhere.
            && !(ir.opcode(leaf.parent()).equals("metadata") && definition(leaf).isPresent())
            && !isAvailable(leaf, block, leaf.statement().start())) {
          replace(leaf.start(), leaf.end(), Ir.constant(ir.type(leaf)));
        }
      }
    }
    return edit.build();
  }

  private List<Node> phis(Block block) {
    return block.instructions.stream().filter(node -> ir.opcode(node).equals("phi")).toList();
  }

  private Optional<Node> definition(Node use) {
    return Optional.ofNullable(function.values.get(ir.text(use)))
        .filter(name -> !going.contains(name.statement()));
  }

  private boolean isAvailable(Node value, Block block, int offset) {
    if (!Ir.is(value, "local")) {
      return true;
    }
    Optional<Node> name = definition(value);
    return name.flatMap(function::block)
        .map(
            home ->
                (home.equals(block) && dominators.isReachable(block))
                    ? name.get().start() < offset
                    : dominators.dominates(home, block))
        .orElse(name.isPresent());
  }

  private void mendTerminator(Block block, Node terminator) {
    List<Node> targets = function.targets(block);
    if (going.contains(terminator)) {
      replace(terminator.start(), terminator.end(), function.exit());
    } else if (block.successors.size() < targets.size()) {
      String branch = "br label " + numbering.of(block.successors.get(0).name);
      if (ir.opcode(terminator).equals("invoke")) {
        edit.add(Branches.asCall(ir, terminator, branch));
      } else if (block.successors.size() == 1) {
        replace(terminator.start(), terminator.end(), branch);
      } else {
        dropTargets(targets);
      }
    }
  }

  /** A switch that has lost its default takes a case for it. */
  private void dropTargets(List<Node> targets) {
    Map<Boolean, List<Node>> alive =
        targets.stream()
            .collect(Collectors.partitioningBy(target -> function.destination(target).isPresent()));
    Node spare = alive.getOrDefault(true, targets).get(0);
    for (Node target : alive.getOrDefault(false, List.of())) {
      if (Ir.is(target.parent(), "case")) {
        delete(target.parent());
        continue;
      }
      if (Ir.is(target.parent(), "item")) {
        Node item = target.parent();
        Node comma = item.sibling(item.start() < spare.start() ? 1 : -1).orElse(item);
        edit.delete(Math.min(item.start(), comma.start()), Math.max(item.end(), comma.end()));
      } else {
        replace(target.start(), target.end(), numbering.of(ir.text(spare)));
        delete(spare.parent());
      }
    }
  }

  private void mendPhi(Block block, Node phi) {
    List<Node> entries = Ir.children(phi, "incoming");
    if (going.contains(phi)) {
      delete(phi);
      return;
    }
    Map<Block, Integer> edges = new LinkedHashMap<>();
    block.predecessors.forEach(from -> edges.merge(from, 1, Integer::sum));
    Map<Block, Node> values = new LinkedHashMap<>();
    List<Node> orphans = new ArrayList<>();
    boolean fits = entries.size() == block.predecessors.size();
    for (Node entry : entries) {
      Block from = function.labels.get(label(entry));
      Node value = entry.children().get(1);
      if (from != null && edges.containsKey(from)) {
        values.putIfAbsent(from, value);
        fits &= edges.merge(from, -1, Integer::sum) >= 0 && reaches(value, from);
      } else {
        orphans.add(entry);
      }
    }
    if (!entries.isEmpty() && !(fits && orphans.isEmpty())) {
      replace(
          entries.get(0).start(),
          entries.get(entries.size() - 1).end(),
          entries(block, Ir.constant(ir.type(entries.get(0).children().get(1))), values, orphans));
    }
  }

  /** A new edge most likely stands for one that has gone, so it takes that one's value. */
  private String entries(Block block, String constant, Map<Block, Node> known, List<Node> orphans) {
    // The entry block had the lowest number.
    orphans.sort(Comparator.comparing((Node n) -> label(n).length()).thenComparing(this::label));
    List<String> entries = new ArrayList<>();
    for (Block from : block.predecessors) {
      Stream<Node> choices =
          known.containsKey(from)
              ? Stream.of(known.get(from))
              : orphans.stream().limit(8).map(entry -> entry.children().get(1));
      String value =
          choices
              .filter(choice -> reaches(choice, from))
              .findFirst()
              .map(ir::text)
              .orElse(constant);
      entries.add("[ " + numbering.of(value) + ", " + numbering.of(from.name) + " ]");
    }
    return String.join(", ", entries);
  }

  private boolean reaches(Node value, Block from) {
    return isAvailable(value, from, from.node.end());
  }

  private String label(Node entry) {
    return Ir.child(entry, "target").map(ir::text).orElse("");
  }

  /** The white space in front goes too, so that no line is left empty. */
  private void delete(Node node) {
    edit.delete(node.sibling(-1).map(Node::end).orElse(node.start()), node.end());
  }

  private void replace(int start, int end, String by) {
    edit.replace(start, end, Bytes.ofLatin1(by));
  }
}
