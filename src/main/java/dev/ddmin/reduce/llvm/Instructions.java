package dev.ddmin.reduce.llvm;

import static dev.ddmin.syntax.Category.DECLARES;
import static dev.ddmin.syntax.Category.EXPRESSION;

import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Deletes instructions. Their uses get a constant from the {@link Repair}, or another value. */
public final class Instructions {
  private static final int MOST_CHOICES = 2;
  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,18}");

  private final Source source;
  private final Function function;
  private final Ir ir;
  // Whether its signature may change without regard to callers.
  private final boolean uncalled;
  private final Map<String, String> parameterByType = new HashMap<>();
  private final Map<String, String> stored = new HashMap<>();
  private final List<Move> moves = new ArrayList<>();

  private Instructions(Source source, Function function, boolean uncalled) {
    this.source = source;
    this.function = function;
    this.ir = function.ir;
    this.uncalled = uncalled;
    for (Node parameter : function.parameters()) {
      Ir.child(parameter, "local")
          .ifPresent(name -> parameterByType.putIfAbsent(ir.type(name), ir.text(name)));
    }
  }

  public static Stream<Move> moves(Source source, int grain) {
    Ir ir = new Ir(source.tree());
    Map<String, List<Node>> globals = ir.occurrences("global");
    return ir.functions().stream()
        .flatMap(
            function -> {
              boolean uncalled = globals.getOrDefault(ir.text(function.name), List.of()).size() < 2;
              return new Instructions(source, function, uncalled).all(grain);
            });
  }

  private Stream<Move> all(int grain) {
    for (Block block : function.blocks) {
      for (Node instruction : block.instructions) {
        if (ir.isLandingPad(instruction) && !block.predecessors.isEmpty()) {
          continue;
        }
        List<Node> uses = function.usesOf(instruction);
        forward(instruction, uses);
        Move move =
            new Rewriter(source)
                .delete(instruction)
                .move(uses.isEmpty() ? "unused" : "constant", Key.of("delete", instruction));
        moves.add(move.essential(uses.isEmpty()));
        if (!uses.isEmpty() && source.size(instruction) >= grain) {
          substitute(instruction, instruction.child(DECLARES).orElseThrow(), uses);
        }
      }
    }
    return moves.stream();
  }

  /** A load gives way to what was last stored at its address, in the order of the text. */
  private void forward(Node instruction, List<Node> uses) {
    List<String> operands =
        instruction.children().stream().filter(n -> n.is(EXPRESSION)).map(ir::text).toList();
    String opcode = ir.opcode(instruction);
    if (opcode.equals("store") && operands.size() == 2) {
      stored.put(operands.get(1), operands.get(0));
    } else if (opcode.equals("load") && operands.size() == 1 && !uses.isEmpty()) {
      Optional.ofNullable(stored.get(operands.get(0)))
          .ifPresent(value -> replace(instruction, uses, "stored", 0, value, 0.75));
    }
  }

  private void substitute(Node instruction, Node name, List<Node> uses) {
    String type = ir.type(uses.get(0));
    List<Node> operands =
        ir.tree().subtree(instruction).stream()
            .filter(node -> node.is(EXPRESSION) && node.isLeaf() && !Ir.isCallee(node))
            .filter(node -> !ir.text(node).equals(ir.text(name)))
            .toList();
    List<String> alike =
        operands.stream()
            .filter(operand -> ir.type(operand).equals(type))
            .map(ir::text)
            .filter(text -> !text.equals(Ir.constant(type)))
            .distinct()
            .limit(MOST_CHOICES)
            .toList();
    for (int i = 0; i < alike.size(); i++) {
      replace(instruction, uses, "operand", i, alike.get(i), 0.4);
    }
    fold(ir.opcode(instruction), operands)
        .filter(value -> Ir.isInteger(type))
        .ifPresent(value -> replace(instruction, uses, "fold", 0, value.toString(), 0.8));
    if (Ir.isInteger(type) && !alike.contains("1")) {
      replace(instruction, uses, "one", 0, "1", 0.15);
    }
    String parameter = parameterByType.get(type);
    if (parameter != null && !alike.contains(parameter)) {
      replace(instruction, uses, "argument", 0, parameter, 0.35);
    }
    if (uncalled && !Ir.isCallee(uses.get(0))) {
      Rewriter rewriter = new Rewriter(source).delete(instruction);
      String comma = function.parameterList.elements().isEmpty() ? "" : ", ";
      rewriter.insert(function.parameterList.end() - 1, comma + type + " " + ir.text(name));
      moves.add(rewriter.move("parameter", Key.of("parameter", instruction)).likely(0.35));
    }
    Node user = uses.get(0).statement();
    if (uncalled && uses.size() == 1 && ir.opcode(user).equals("ret")) {
      operands.stream()
          .filter(operand -> Ir.is(operand, "local") && !ir.type(operand).equals(type))
          .limit(MOST_CHOICES)
          .forEach(operand -> returnInstead(instruction, user, operand));
    }
  }

  /** LLVM cuts a literal to the width of its type, so these need not know it. */
  private Optional<Long> fold(String opcode, List<Node> operands) {
    if (operands.isEmpty()
        || !operands.stream().allMatch(operand -> NUMBER.matcher(ir.text(operand)).matches())) {
      return Optional.empty();
    }
    long a = Long.parseLong(ir.text(operands.get(0)));
    long b = Long.parseLong(ir.text(operands.get(operands.size() - 1)));
    return Optional.ofNullable(
        switch (opcode) {
          case "add" -> a + b;
          case "sub" -> a - b;
          case "mul" -> a * b;
          case "shl" -> a << b;
          case "and" -> a & b;
          case "or" -> a | b;
          case "xor" -> a ^ b;
          case "sext", "trunc" -> a;
          case "zext" -> a < 0 ? null : a;
          default -> null;
        });
  }

  private void replace(
      Node instruction, List<Node> uses, String kind, int index, String by, double chance) {
    Rewriter rewriter = new Rewriter(source).delete(instruction);
    uses.stream().filter(u -> !instruction.contains(u)).forEach(use -> rewriter.replace(use, by));
    moves.add(rewriter.move(kind, Key.of(kind + index, instruction)).likely(chance));
  }

  /** An optimiser drops what nothing uses, so the operand is returned in the result's place. */
  private void returnInstead(Node instruction, Node ret, Node operand) {
    String type = ir.type(operand);
    moves.add(
        new Rewriter(source)
            .delete(instruction)
            .replace(function.returnType, type)
            .replace(ret, "ret " + type + " " + ir.text(operand))
            .move("return", Key.of("return", instruction, operand))
            .likely(0.4));
  }
}
