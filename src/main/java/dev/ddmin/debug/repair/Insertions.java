package dev.ddmin.debug.repair;

import dev.ddmin.debug.program.Expr;
import dev.ddmin.debug.program.Expr.Op;
import dev.ddmin.debug.program.Operator;
import dev.ddmin.debug.program.Patch;
import dev.ddmin.debug.program.Point;
import dev.ddmin.debug.program.Program;
import dev.ddmin.debug.program.Routine;
import dev.ddmin.debug.program.Statement;
import dev.ddmin.debug.program.Type;
import dev.ddmin.input.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/**
 * The statements that may be inserted into one gap. Each stays out until its first hole changes.
 */
final class Insertions {
  private static final int TOKEN = Sketch.TOKEN;
  private static final int MAX_TERMS = 40;

  private final Sketch sketch;
  private final Program program;
  private final Scope scope;
  private final Statement.Gap gap;
  private final boolean isLate;
  private final Terms terms;
  private final int risk;
  private final List<Expr> statements = new ArrayList<>();

  Insertions(Sketch sketch, Program program, Scope scope, Statement.Gap gap, boolean isLate) {
    this.sketch = sketch;
    this.program = program;
    this.scope = scope;
    this.gap = gap;
    this.isLate = isLate;
    this.terms = new Terms(program, gap.scope(), 2);
    this.risk = risk(program, gap);
  }

  /** Few specs leave many places open. One after the function's tests and loops is the safest. */
  private static int risk(Program program, Statement.Gap gap) {
    int at = gap.next().map(Span::start).orElse(gap.block().end() - 1);
    int end = program.routine(gap.function()).span().end();
    boolean isInLoop =
        program.loops().stream().anyMatch(one -> one.span().start() < at && at < one.span().end());
    boolean isBeforeTest =
        program.points().stream()
            .anyMatch(
                one -> one.isCondition() && at < one.span().start() && one.span().end() < end);
    return isInLoop || isBeforeTest ? 1 : 0;
  }

  Expr code() {
    for (Type type : terms.types()) {
      boolean isLink = type instanceof Type.Pointer;
      List<Terms.Term> targets =
          terms.lvalues(type).stream()
              .filter(
                  target ->
                      scope.assignable().test(target.expr()) && (isLink || target.depth() < 2))
              .toList();
      List<Terms.Term> values =
          terms.values(type).stream()
              .filter(value -> value.depth() <= (scope.isWide() && isLink ? 2 : 1))
              .toList();
      for (int copy = 0; copy < (scope.isWide() && isLink ? 2 : 1); copy++) {
        add(
            targets,
            values,
            "%s = %s;",
            (target, value) -> Expr.of(Op.ASSIGN, type, target, value));
      }
      if (!isLink) {
        List<Terms.Term> steps =
            Stream.of(Operator.PLUS, Operator.MINUS)
                .map(one -> new Terms.Term(Expr.of(one), one.symbol.repeat(2), 0))
                .toList();
        List<Terms.Term> counters =
            targets.stream()
                .map(one -> new Terms.Term(one.expr(), one.base(), one.depth()))
                .toList();
        add(
            counters,
            steps,
            "%s%s;",
            (target, step) -> Expr.of(Op.UPDATE, type, target, Expr.TRUE, step));
      }
    }
    program.routines().values().stream().filter(this::isUpdater).forEach(this::addCall);
    if (scope.insertsReturns() && !gap.function().equals("main")) {
      addReturn(program.routine(gap.function()).result());
    }
    return Expr.NOTHING.with(statements);
  }

  /** Whether it is a short function that sets fields of its one argument, such as a height. */
  private boolean isUpdater(Routine routine) {
    List<Point> points =
        program.points().stream().filter(point -> point.function().equals(routine.name())).toList();
    return routine.result().equals(Type.Other.VOID)
        && routine.parameters().size() == 1
        && routine.span().end() < gap.block().start()
        && points.stream()
            .noneMatch(point -> point.isLoop() || point.code().contains(Op.FREE, Op.OUTPUT))
        && points.stream()
            .map(Point::code)
            .anyMatch(
                code ->
                    code.op() == Op.ASSIGN
                        && code.operand(0).op() == Op.FIELD
                        && scope.assignable().test(code.operand(0)));
  }

  private void addCall(Routine routine) {
    List<Terms.Term> arguments =
        terms.lvalues(routine.parameters().get(0).type()).stream()
            .filter(one -> one.depth() == 0)
            .toList();
    add(
        arguments,
        List.of(Terms.number(0)),
        routine.name() + "(%s);",
        (argument, unused) -> Expr.of(Op.CALL, Type.Other.VOID, argument).named(routine.name()));
  }

  private void addReturn(Type result) {
    if (result.equals(Type.Other.VOID)) {
      List<Terms.Term> none = List.of(Terms.number(0));
      add(none, none, "return;", (value, unused) -> Expr.of(Op.RETURN, result));
    } else if (result.isTracked()) {
      List<Terms.Term> values =
          terms.values(result).stream().filter(one -> one.depth() == 0).toList();
      add(
          values,
          List.of(Terms.number(0)),
          "return %s;",
          (value, unused) -> Expr.of(Op.RETURN, result, value));
    }
  }

  /** A statement of two parts, which may have a null test before it. */
  private void add(
      List<Terms.Term> firsts,
      List<Terms.Term> seconds,
      String format,
      BinaryOperator<Expr> statement) {
    if (firsts.isEmpty()) {
      return;
    }
    List<Terms.Term> tests = new ArrayList<>();
    for (Terms.Term link : terms.links(1)) {
      tests.add(terms.nullTest(link, Operator.UNEQUAL));
      tests.add(terms.nullTest(link, Operator.EQUAL));
    }
    int place = sketch.holes.size();
    Part first = part(place, firsts, TOKEN + risk);
    Part second = part(place, seconds, TOKEN);
    Part test = part(place, tests, 3 * TOKEN);
    sketch.dependencies.add(new Sketch.Dependency(first.hole, second.hole));
    sketch.dependencies.add(new Sketch.Dependency(second.hole, first.hole));
    sketch.dependencies.add(new Sketch.Dependency(test.hole, first.hole));
    sketch.whenChanged(
        first.hole,
        draft -> {
          String guard = draft.chosen(test.hole) == 0 ? "" : "if (" + test.text(draft) + ") ";
          String text = guard + format.formatted(first.text(draft), second.text(draft));
          draft.patch().insertions().add(new Patch.Insertion(gap, isLate, text));
        });
    List<Expr> isInserted = new ArrayList<>(List.of(Expr.FALSE));
    first.terms.forEach(any -> isInserted.add(Expr.TRUE));
    Expr code = statement.apply(first.choice(Expr.NOTHING), second.choice(Expr.NOTHING));
    statements.add(
        Guards.when(
            first.hole.choice(Type.Int.INT, isInserted),
            Guards.when(test.choice(Expr.TRUE), code)));
  }

  private Part part(int place, List<Terms.Term> all, int weight) {
    List<Terms.Term> kept =
        all.stream().sorted(Comparator.comparingInt(Terms.Term::depth)).limit(MAX_TERMS).toList();
    List<Integer> weights = new ArrayList<>(List.of(0));
    kept.forEach(
        term ->
            weights.add(
                weight + TOKEN * term.depth() / 2 + (term.expr().op() == Op.CONSTANT ? 1 : 0)));
    return new Part(sketch.add(Sketch.Kind.INSERTION, place, weights), kept);
  }

  private record Part(Sketch.Hole hole, List<Terms.Term> terms) {
    Expr choice(Expr unused) {
      List<Expr> alternatives =
          Stream.concat(Stream.of(unused), terms.stream().map(Terms.Term::expr)).toList();
      return hole.choice(alternatives.get(alternatives.size() - 1).type(), alternatives);
    }

    String text(Sketch.Draft draft) {
      return terms.get(draft.chosen(hole) - 1).text();
    }
  }
}
