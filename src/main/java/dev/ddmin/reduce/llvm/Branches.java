package dev.ddmin.reduce.llvm;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes blocks and edges from the flow of a function. The {@link Repair} does the rest. */
public final class Branches {
  // Nested regions would take quadratic time, so a large one must differ from the one around it.
  private static final int STEPS = 32;
  private static final int MOST_SUCCESSORS = 3;

  private final Source source;
  private final Function function;
  private final Ir ir;
  private final Dominators dominators;
  // Where exceptions land. No other edge may lead there.
  private final Set<Block> pads;
  private final List<Move> moves = new ArrayList<>();

  private Branches(Source source, Function function) {
    this.source = source;
    this.function = function;
    this.ir = function.ir;
    this.dominators = new Dominators(function.blocks);
    this.pads =
        function.blocks.stream()
            .filter(block -> block.instructions.stream().anyMatch(ir::isLandingPad))
            .collect(Collectors.toSet());
  }

  public static Stream<Move> moves(Source source) {
    return new Ir(source.tree())
        .functions().stream().flatMap(function -> new Branches(source, function).all());
  }

  /** {@code invoke void @f() to label %a unwind label %b} to a call and this branch. */
  static Edit asCall(Ir ir, Node invoke, String branch) {
    Edit.Builder edit = new Edit.Builder();
    for (Node word : Ir.children(invoke, "word")) {
      if (ir.text(word).equals("invoke")) {
        edit.replace(word.start(), word.end(), Bytes.utf8("call"));
      } else if (ir.text(word).equals("to")) {
        int start = word.sibling(-1).orElse(word).end();
        edit.replace(start, invoke.end(), Bytes.ofLatin1("\n  " + branch));
      }
    }
    return edit.build();
  }

  private Stream<Move> all() {
    Block exit = null;
    for (Block block : function.blocks) {
      block.terminator().ifPresent(terminator -> simplify(block, terminator));
      if (block.equals(function.blocks.get(0)) || !block.equals(function.labels.get(block.name))) {
        continue;
      }
      delete(block);
      merge(block);
      absorb(block);
      sink(block);
      List<Block> onward =
          block.successors.stream().distinct().filter(next -> !next.equals(block)).toList();
      onward.stream().limit(MOST_SUCCESSORS).forEach(next -> bypass(block, next, onward.size()));
      if (block.successors.isEmpty()) {
        if (exit != null) {
          bypass(block, exit, 0);
        }
        exit = block;
      }
    }
    return moves.stream();
  }

  /** A block goes with all that only it leads to. */
  private void delete(Block block) {
    List<Block> region = dominators.dominated(block);
    int around = dominators.dominated(dominators.parent(block)).size();
    int step = function.blocks.size() / STEPS + 1;
    if (region.size() <= STEPS || region.size() / step < around / step) {
      boolean reachable = dominators.isReachable(block);
      Rewriter rewriter = new Rewriter(source);
      region.forEach(member -> rewriter.delete(member.node));
      Move move = rewriter.move(reachable ? "delete" : "unreachable", Key.of("delete", block.node));
      moves.add(move.likely(reachable ? 0.6 : 0.95));
    }
  }

  /** What led to the block leads to the other. */
  private void bypass(Block block, Block next, int ways) {
    if (pads.contains(block) != pads.contains(next)) {
      return;
    }
    Key key = Key.of("bypass " + block.successors.indexOf(next), block.node);
    Move move = redirected(block, next).move("bypass " + Math.min(ways, 2), key);
    moves.add(move.likely(ways == 1 ? 0.6 : 0.35));
  }

  private Rewriter redirected(Block block, Block next) {
    Rewriter rewriter = new Rewriter(source).delete(block.node);
    for (Node use : function.uses(block.name)) {
      if (!Ir.is(use.parent(), "incoming") && !block.node.contains(use)) {
        rewriter.replace(use, next.name);
      }
    }
    return rewriter;
  }

  /** A block is bypassed, but its instructions go on in the only one that it leads to. */
  private void sink(Block block) {
    List<Node> instructions = block.instructions;
    Block next = block.successors.size() == 1 ? block.successors.get(0) : block;
    if (next.equals(block)
        || next.predecessors.size() < 2
        || instructions.isEmpty()
        || pads.contains(block)) {
      return;
    }
    int end = instructions.get(instructions.size() - 1).end();
    String text = source.text().latin1(instructions.get(0).start(), end) + "\n  ";
    next.node.children().stream()
        .filter(part -> !part.isLeaf() && Ir.child(part, "incoming").isEmpty())
        .findFirst()
        .map(first -> redirected(block, next).insert(first.start(), text))
        .ifPresent(sunk -> moves.add(sunk.move("sink", Key.of("sink", block.node)).likely(0.25)));
  }

  /** Two branches in a row become one switch. */
  private void absorb(Block block) {
    Block before = block.predecessors.size() == 1 ? block.predecessors.get(0) : block;
    Node branch = Ir.last(before.node);
    if (before.equals(block)
        || Math.min(before.successors.size(), block.successors.size()) < 2
        || before.successors.size() > STEPS
        || !block.instructions.isEmpty()
        || Stream.concat(before.successors.stream(), block.successors.stream())
            .anyMatch(pads::contains)) {
      return;
    }
    List<Block> ways = new ArrayList<>(before.successors);
    ways.remove(block);
    ways.addAll(block.successors);
    StringBuilder by = new StringBuilder("switch i8 0, label " + ways.get(0).name + " [");
    for (int i = 1; i < ways.size(); i++) {
      by.append("\n    i8 ").append(i - 1).append(", label ").append(ways.get(i).name);
    }
    Rewriter rewriter = new Rewriter(source).delete(block.node).replace(branch, by + "\n  ]");
    moves.add(rewriter.move("absorb", Key.of("absorb", block.node)).likely(0.4));
  }

  /** A block joins the only one that leads to it. */
  private void merge(Block block) {
    Block before = block.predecessors.size() == 1 ? block.predecessors.get(0) : block;
    Node branch = Ir.last(before.node);
    if (before.equals(block) || before.successors.size() > 1 || !ir.opcode(branch).equals("br")) {
      return;
    }
    Rewriter rewriter = new Rewriter(source);
    int start = block.node.end();
    for (Node part : block.node.children()) {
      Optional<Node> entry = Ir.child(part, "incoming");
      if (entry.isPresent()) {
        String value = ir.text(entry.get().children().get(1));
        function.usesOf(part).forEach(use -> rewriter.replace(use, value));
      } else if (!part.isLeaf()) {
        start = Math.min(start, part.start());
      }
    }
    if (before.node.sibling(1).equals(Optional.of(block.node))) {
      rewriter.replace(branch.start(), start, "");
    } else {
      rewriter.replace(branch, source.text().latin1(start, block.node.end())).delete(block.node);
    }
    moves.add(rewriter.move("merge", Key.of("merge", block.node)).likely(0.8));
  }

  private void simplify(Block block, Node terminator) {
    List<Block> ways = block.successors;
    String opcode = ir.opcode(terminator);
    if (!opcode.equals("ret")) {
      replace(terminator, "exit", "exit", function.exit(), ways.isEmpty() ? 0.7 : 0.2);
    }
    if (opcode.equals("invoke") && !ways.isEmpty()) {
      Edit call = asCall(ir, terminator, "br label " + ways.get(0).name);
      moves.add(new Move("call", Key.of("call", terminator), call).likely(0.7));
    } else if (ways.size() > 1) {
      for (int i = 0; i < Math.min(ways.size(), MOST_SUCCESSORS); i++) {
        replace(terminator, "jump", "jump " + i, "br label " + ways.get(i).name, 0.3);
      }
    }
    if (opcode.equals("switch") && ways.size() == 2) {
      String branch = "br i1 0, label " + ways.get(1).name + ", label " + ways.get(0).name;
      replace(terminator, "branch", "branch", branch, 0.5);
    }
    for (Node target : function.targets(block)) {
      Node element = target.parent();
      if (!element.equals(terminator)) {
        moves.add(new Rewriter(source).delete(element).move("case", Key.of("delete", element)));
      }
    }
  }

  private void replace(Node terminator, String kind, String action, String by, double chance) {
    Rewriter rewriter = new Rewriter(source).replace(terminator, by);
    moves.add(rewriter.move(kind, Key.of(action, terminator)).likely(chance));
  }
}
