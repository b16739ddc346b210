package dev.ddmin.reduce.smtlib;

import static dev.ddmin.syntax.Category.EXPRESSION;
import static dev.ddmin.syntax.Category.PARAMETERS;

import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.reduce.smtlib.Script.Symbol;
import dev.ddmin.syntax.Node;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A term gives way to its value, or to a constant, variable or subterm of its own sort. */
public final class Terms {
  // How far below a term, and among how many nodes, others of its sort are looked for.
  private static final int DEEPEST = 4;
  private static final int MOST_SUBTERMS = 12;
  private static final int MOST_VARIABLES = 2;

  private final Source source;
  private final Script script;
  private final Map<Sort, List<Symbol>> variables = new HashMap<>();
  private final List<Move> moves = new ArrayList<>();

  private Terms(Source source) {
    this.source = source;
    this.script = new Script(source);
    for (Symbol symbol : script.symbols) {
      if (symbol.isGlobal() && symbol.value().isEmpty() && symbol.parameters().isEmpty()) {
        variables.computeIfAbsent(script.sort(symbol), sort -> new ArrayList<>()).add(symbol);
      }
    }
  }

  public static Stream<Move> moves(Source source, int grain) {
    Terms terms = new Terms(source);
    source.nodes(grain).stream().filter(node -> node.is(EXPRESSION)).forEach(terms::offer);
    return terms.moves.stream();
  }

  private void offer(Node term) {
    Sort sort = script.sort(term);
    Optional<String> value = script.value(term).map(sort::spell);
    value.ifPresent(text -> replace(term, "fold", text, 0.85));
    if (isAsserted(term) && value.equals(Optional.of("true"))) {
      Rewriter rewriter = new Rewriter(source).delete(term.parent());
      moves.add(rewriter.move("same", Key.of("true", term)).likely(0.95));
    }
    List<String> constants = sort.constants();
    for (int i = 0; i < constants.size(); i++) {
      // To assert a constant is to assert nothing, or to end the search for a model.
      if (!value.equals(Optional.of(constants.get(i))) && !isAsserted(term)) {
        String kind = (sort.equals(Sort.BOOL) ? "truth " : "constant ") + i;
        replace(term, kind, constants.get(i), i == 0 ? 0.3 : 0.15);
      }
    }
    if (term.isLeaf() && !Script.is(term, "literal")) {
      return;
    }
    variables.getOrDefault(sort, List.of()).stream()
        .limit(MOST_VARIABLES)
        .filter(variable -> variable.node().end() <= term.start())
        .forEach(variable -> replace(term, "variable", source.text(variable.name()), 0.15));
    hoist(term, sort);
    equate(term, Script.operands(term));
    if (Script.is(term, "application") && script.operator(term).isVariadic()) {
      shorten(term, Script.operands(term));
    }
  }

  private boolean isAsserted(Node term) {
    return term.parent().isStatement() && script.head(term.parent()).equals("assert");
  }

  /** The nearest terms of its sort. Those below a binder may not do without it. */
  private void hoist(Node term, Sort sort) {
    List<Node> level = List.of(term);
    for (int depth = 0; depth < DEEPEST; depth++) {
      level = level.stream().flatMap(node -> inner(node).stream()).limit(MOST_SUBTERMS).toList();
      for (Node inner : level) {
        if (sort.admits(script.sort(inner))) {
          Rewriter rewriter =
              new Rewriter(source)
                  .replace(term.start(), inner.start(), "")
                  .replace(inner.end(), term.end(), "");
          Key key = Key.of("hoist", term, inner);
          moves.add(
              depth == 0 && amountsTo(term, inner)
                  ? rewriter.move("same", key).likely(0.95)
                  : rewriter
                      .move("hoist " + Math.min(depth, 1), key)
                      .likely(depth == 0 ? 0.35 : 0.15));
        }
      }
    }
  }

  /** Whether the constants among the other operands leave a term no value but this one's. */
  private boolean amountsTo(Node term, Node operand) {
    List<Node> operands = Script.operands(term);
    if (script.head(term).equals("ite") && operands.size() == 3) {
      return script
          .value(operands.get(0))
          .filter(truth -> operand.equals(operands.get(truth.signum() != 0 ? 1 : 2)))
          .isPresent();
    }
    return Script.is(term, "annotation")
        || (script.operator(term).neutral().isPresent()
            && operands.stream().allMatch(other -> other.equals(operand) || isNeutral(other)));
  }

  private boolean isNeutral(Node operand) {
    Optional<BigInteger> value = script.value(operand);
    return value.isPresent() && value.equals(script.operator(operand.parent()).neutral());
  }

  /** {@code (bvsgt a #x7)} to {@code (= a #x0)}: the bound that served before may not serve now. */
  private void equate(Node term, List<Node> operands) {
    if (operands.size() == 2 && script.operator(term).isOrder() && operands.get(1).isLeaf()) {
      Node bound = operands.get(1);
      Stream.concat(Stream.of(source.text(bound)), script.sort(bound).constants().stream())
          .distinct()
          .forEach(
              by -> {
                Rewriter rewriter = new Rewriter(source).replace(term.children().get(1), "=");
                Key key = Key.of("equate " + by, term);
                moves.add(rewriter.replace(bound, by).move("equate", key).likely(0.2));
              });
    }
  }

  private static List<Node> inner(Node term) {
    return switch (term.kind()) {
      case "let" ->
          term.child(PARAMETERS).map(Script::parts).orElse(List.of()).stream()
              .flatMap(binding -> binding.child(EXPRESSION).stream())
              .toList();
      case "quantifier" -> List.of();
      default -> Script.operands(term);
    };
  }

  /** {@code (and a (and b c) d)} loses an operand, or the inner brackets. */
  private void shorten(Node term, List<Node> operands) {
    for (Node operand : operands) {
      if (operands.size() > 2) {
        Rewriter rewriter = new Rewriter(source);
        rewriter.replace(operand.sibling(-1).orElse(operand).end(), operand.end(), "");
        // Some must remain, so the first and the last overlap and never go in one batch.
        if (operand.equals(operands.get(0)) || operand.end() == term.end() - 1) {
          rewriter.replace(term.start(), term.start() + 1, "(");
        }
        boolean neutral = isNeutral(operand);
        Move move = rewriter.move(neutral ? "same" : "operand", Key.of("delete", operand));
        moves.add(move.likely(neutral ? 0.95 : 0.6));
      }
      List<Node> inner = Script.operands(operand);
      if (inner.size() > 1 && script.head(operand).equals(script.head(term))) {
        moves.add(
            new Rewriter(source)
                .replace(operand.start(), inner.get(0).start(), "")
                .replace(operand.end() - 1, operand.end(), "")
                .move("flatten", Key.of("flatten", operand))
                .likely(0.7));
      }
    }
  }

  private void replace(Node term, String kind, String by, double chance) {
    Rewriter rewriter = new Rewriter(source).replace(term, by);
    moves.add(rewriter.move(kind, Key.of("stub " + by, term)).likely(chance));
  }
}
