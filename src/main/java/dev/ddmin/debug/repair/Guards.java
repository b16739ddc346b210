package dev.ddmin.debug.repair;

import dev.ddmin.debug.program.Expr;
import dev.ddmin.debug.program.Expr.Op;
import dev.ddmin.debug.program.Operator;
import dev.ddmin.debug.program.Point;
import dev.ddmin.debug.program.Splice;
import dev.ddmin.debug.program.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The holes that give a condition another clause, or a statement a condition. */
record Guards(Sketch sketch, Point point, Terms terms) {
  private static final int MAX_TESTS = 16;

  /** A test that is joined to a condition. */
  private record Clause(Terms.Term test, boolean isAnd, boolean isFirst) {}

  /** The condition is mutated after this hole is made, so that its changes lie within this one. */
  Expr extended(Supplier<Expr> condition, boolean isWide) {
    List<Clause> clauses = new ArrayList<>();
    for (Terms.Term test : tests(isWide)) {
      boolean excludes = test.text().contains("!=");
      clauses.add(new Clause(test, excludes, true));
      clauses.add(new Clause(test, excludes, false));
    }
    List<Integer> weights = new ArrayList<>(List.of(0));
    clauses.forEach(
        clause -> weights.add(Sketch.TOKEN * (2 + clause.test.depth()) + (clause.isFirst ? 1 : 2)));
    // A place of its own, so that it counts as a change beside those within the condition.
    Sketch.Hole hole = sketch.add(Sketch.Kind.GUARD, ~point.id(), weights);
    sketch.whenChanged(
        hole,
        draft ->
            draft
                .patch()
                .edits()
                .computeIfAbsent(point, any -> new ArrayList<>())
                .add(splice(clauses.get(draft.chosen(hole) - 1))));
    Expr code = condition.get();
    for (boolean isFirst : List.of(true, false)) {
      for (boolean isAnd : List.of(true, false)) {
        Expr neutral = isAnd ? Expr.TRUE : Expr.FALSE;
        List<Expr> tests = new ArrayList<>(List.of(neutral));
        clauses.forEach(
            one ->
                tests.add(
                    one.isAnd == isAnd && one.isFirst == isFirst ? one.test.expr() : neutral));
        Expr test = hole.choice(Type.Int.INT, tests);
        Expr.Connective connective = isAnd ? Expr.Connective.AND : Expr.Connective.OR;
        code = isFirst ? connective.join(test, code) : connective.join(code, test);
      }
    }
    return code;
  }

  private List<Terms.Term> tests(boolean isWide) {
    List<Terms.Term> tests = new ArrayList<>();
    List<Terms.Term> links = terms.links(1).stream().limit(MAX_TESTS).toList();
    for (Operator operator : List.of(Operator.UNEQUAL, Operator.EQUAL)) {
      links.forEach(link -> tests.add(terms.nullTest(link, operator)));
      for (int i = 0; isWide && i < links.size(); i++) {
        for (Terms.Term other : links.subList(0, i)) {
          if (other.depth() == 0 && other.expr().type().equals(links.get(i).expr().type())) {
            tests.add(Terms.comparison(links.get(i), operator, other));
          }
        }
      }
    }
    return tests;
  }

  private Splice splice(Clause clause) {
    Expr code = point.code();
    boolean isOtherConnective =
        code.op() == Op.LOGICAL
            && code.operand(2).equals(Expr.Connective.AND.index()) != clause.isAnd;
    boolean needsBrackets =
        isOtherConnective
            || Set.of(Op.CONDITIONAL, Op.ASSIGN, Op.SEQUENCE, Op.OPAQUE).contains(code.op());
    String symbol = clause.isAnd ? " && " : " || ";
    return Splice.around(
        point.span(),
        (clause.isFirst ? clause.test.text() + symbol : "") + (needsBrackets ? "(" : ""),
        (needsBrackets ? ")" : "") + (clause.isFirst ? "" : symbol + clause.test.text()));
  }

  /** A statement may be removed, or be run only if a pointer that it follows is not null. */
  Expr guarded(Expr statement, boolean isWide) {
    Set<Expr> followed = new HashSet<>();
    point
        .code()
        .parts()
        .filter(part -> part.op() == Op.DEREFERENCE)
        .forEach(part -> followed.add(plain(part.operand(0))));
    List<Terms.Term> tests = new ArrayList<>();
    for (Terms.Term link : terms.links(2)) {
      if (followed.contains(link.expr()) || (isWide && link.depth() == 0)) {
        tests.add(terms.nullTest(link, Operator.UNEQUAL));
      }
    }
    Expr code = statement;
    if (!tests.isEmpty()) {
      List<Integer> weights = new ArrayList<>(List.of(0));
      tests.forEach(test -> weights.add(Sketch.TOKEN * (3 + test.depth())));
      Sketch.Hole hole = sketch.add(Sketch.Kind.GUARD, point.id(), weights);
      sketch.whenChanged(
          hole,
          draft -> draft.patch().guards().put(point, tests.get(draft.chosen(hole) - 1).text()));
      List<Expr> alternatives =
          Stream.concat(Stream.of(Expr.TRUE), tests.stream().map(Terms.Term::expr)).toList();
      code = when(hole.choice(Type.Int.INT, alternatives), code);
    }
    // No state shows that a node is missing its free.
    if (!point.code().contains(Op.FREE)) {
      Sketch.Hole hole =
          sketch.add(Sketch.Kind.STATEMENT, point.id(), List.of(0, Sketch.TOKEN + 3));
      sketch.whenChanged(hole, draft -> draft.patch().removed().add(point));
      code = when(hole.choice(Type.Int.INT, List.of(Expr.TRUE, Expr.FALSE)), code);
    }
    return code;
  }

  static Expr when(Expr condition, Expr code) {
    return Expr.of(Op.CONDITIONAL, Type.Other.VOID, condition, code, Expr.NOTHING);
  }

  private static Expr plain(Expr expr) {
    List<Expr> operands = expr.operands().stream().map(Guards::plain).toList();
    return new Expr(expr.op(), expr.type(), operands, expr.number(), expr.name(), null);
  }
}
