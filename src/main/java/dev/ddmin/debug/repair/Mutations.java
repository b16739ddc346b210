package dev.ddmin.debug.repair;

import dev.ddmin.debug.program.Expr;
import dev.ddmin.debug.program.Expr.Op;
import dev.ddmin.debug.program.Operator;
import dev.ddmin.debug.program.Point;
import dev.ddmin.debug.program.Program;
import dev.ddmin.debug.program.Routine;
import dev.ddmin.debug.program.Source;
import dev.ddmin.debug.program.Splice;
import dev.ddmin.debug.program.Type;
import dev.ddmin.debug.program.Variable;
import dev.ddmin.input.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts holes into the code of one point. */
final class Mutations {
  private static final int TOKEN = Sketch.TOKEN;
  private static final int MAX_ALTERNATIVES = 60;

  /** Other code for a part of the point, and the change to the text that makes it. */
  private record Alternative(Expr expr, int weight, List<Splice> splices) {}

  private final Sketch sketch;
  private final Program program;
  private final Source source;
  private final Point point;
  private final boolean isWide;
  private final Terms terms;
  // A macro may use its argument twice, and both must change alike.
  private final Map<Span, Expr> done = new HashMap<>();

  Mutations(Sketch sketch, Program program, Point point, boolean isWide) {
    this.sketch = sketch;
    this.program = program;
    this.source = program.source();
    this.point = point;
    this.isWide = isWide;
    this.terms = new Terms(program, point.scope(), 3);
  }

  Expr code() {
    Expr code = point.code();
    if (point.kind() == Point.Kind.IF || point.kind() == Point.Kind.LOOP) {
      return new Guards(sketch, point, terms).extended(() -> test(code), isWide);
    }
    Expr mutated = mutate(code, code.type());
    return point.kind() == Point.Kind.STATEMENT && !code.contains(Op.OUTPUT, Op.OPAQUE, Op.ASSERT)
        ? new Guards(sketch, point, terms).guarded(mutated, isWide)
        : mutated;
  }

  /** A value that is used as a condition may also be negated. */
  private Expr test(Expr expr) {
    Span span = expr.span();
    if (span == null || !(expr.isLvalue() || expr.op() == Op.CALL)) {
      return mutate(expr, expr.type());
    }
    Alternative negated =
        new Alternative(Expr.of(Operator.EQUAL), TOKEN, List.of(Splice.around(span, "!", "")));
    Expr operator = choice(Expr.of(Operator.UNEQUAL), List.of(negated));
    return Expr.of(Op.BINARY, Type.Int.INT, lvalue(expr, ""), Expr.FALSE, operator);
  }

  private Expr mutate(Expr expr, Type expected) {
    Span span = expr.span();
    Expr mutated = span == null ? null : done.get(span);
    if (mutated == null) {
      mutated = isPath(expr) ? replaceable(expr, expected, "") : byOp(expr);
      if (span != null) {
        done.put(span, mutated);
      }
    }
    return mutated;
  }

  private Expr byOp(Expr expr) {
    List<Expr> operands = expr.operands();
    return switch (expr.op()) {
      case OPAQUE, OUTPUT, ALLOCATE, ASSERT -> expr;
      case ASSIGN -> {
        Expr value = operands.get(1);
        String target = text(operands.get(0));
        yield expr.with(
            List.of(
                lvalue(operands.get(0), text(value)),
                isPath(value)
                    ? replaceable(value, expr.type(), target)
                    : mutate(value, expr.type())));
      }
      case UPDATE ->
          expr.with(
              List.of(
                  lvalue(operands.get(0), ""),
                  mutate(operands.get(1), Type.Int.INT),
                  operator(expr)));
      case BINARY ->
          expr.with(
              List.of(
                  mutate(operands.get(0), operands.get(1).type()),
                  mutate(operands.get(1), operands.get(0).type()),
                  operator(expr)));
      case LOGICAL -> {
        Expr connective = connective(expr);
        yield expr.with(List.of(test(operands.get(0)), test(operands.get(1)), connective));
      }
      case FIELD -> field(expr.with(List.of(byOp(operands.get(0)))));
      case ADDRESS -> expr.with(List.of(lvalue(operands.get(0), "")));
      case FREE ->
          expr.with(
              List.of(operands.get(0).isLvalue() ? lvalue(operands.get(0), "") : operands.get(0)));
      case CALL -> call(expr);
      default -> expr.with(operands.stream().map(operand -> mutate(operand, expr.type())).toList());
    };
  }

  private static boolean isPath(Expr expr) {
    return switch (expr.op()) {
      case VARIABLE, CONSTANT -> true;
      case FIELD, DEREFERENCE, ADDRESS -> isPath(expr.operand(0));
      default -> false;
    };
  }

  private Expr lvalue(Expr expr, String except) {
    return isPath(expr) ? replaced(expr, terms.lvalues(expr.type()), except) : byOp(expr);
  }

  private Expr replaceable(Expr expr, Type expected, String except) {
    boolean isConstant = expr.op() == Op.CONSTANT;
    Type type = isConstant && expr.number() == 0 && expected.isTracked() ? expected : expr.type();
    String text = text(expr);
    if ((isConstant && !text.matches("NULL|true|false|-?\\d+"))
        || (expr.op() == Op.ADDRESS && !text.startsWith("&"))
        || type.equals(Type.Pointer.ANY)) {
      return expr;
    }
    List<Terms.Term> others = new ArrayList<>(terms.values(type));
    if (type instanceof Type.Int && isConstant) {
      LongStream.of(expr.number() + 1, expr.number() - 1, -expr.number())
          .distinct()
          .filter(number -> number != 0 && number != 1)
          .forEach(number -> others.add(0, Terms.number(number)));
    } else if (type instanceof Type.Int) {
      boolean needsBrackets = point.code().parts().anyMatch(part -> isProductOf(part, expr));
      for (Operator operator : List.of(Operator.PLUS, Operator.MINUS)) {
        String sum = (needsBrackets ? "(%s %s 1)" : "%s %s 1").formatted(text, operator.symbol);
        others.add(
            new Terms.Term(Expr.of(Op.BINARY, type, expr, Expr.TRUE, Expr.of(operator)), sum, 0));
      }
    }
    return replaced(expr, others, except);
  }

  private static boolean isProductOf(Expr parent, Expr child) {
    return parent.op() == Op.BINARY
        && parent.operands().contains(child)
        && (!Operator.ALL.get((int) parent.operand(2).number()).compares()
            || parent.name().equals("!"));
  }

  private Expr replaced(Expr expr, List<Terms.Term> others, String except) {
    Span span = expr.span();
    if (span == null || !expr.type().isTracked()) {
      return expr;
    }
    String text = source.text(span);
    List<Alternative> alternatives = new ArrayList<>();
    for (Terms.Term other : others) {
      int distance = Terms.distance(text, other.text());
      boolean isNear = distance == 1 || other.depth() <= (isWide ? 2 : 1);
      if (distance > 0 && isNear && !other.text().equals(except)) {
        // A constant fits the few states of a specification by chance more often than a name does.
        boolean isChance = other.expr().op() == Op.CONSTANT && expr.op() != Op.CONSTANT;
        int weight = TOKEN * distance + (isChance ? 2 : 0);
        alternatives.add(
            new Alternative(other.expr(), weight, List.of(Splice.replace(span, other.text()))));
      }
    }
    alternatives.sort(Comparator.comparingInt(Alternative::weight));
    return choice(expr, alternatives.stream().limit(MAX_ALTERNATIVES).toList());
  }

  /** For the field of what is no path, as in {@code f(x)->next} or {@code a[i]->next}. */
  private Expr field(Expr expr) {
    Span span = expr.span();
    List<Alternative> alternatives = new ArrayList<>();
    if (span != null
        && text(expr).endsWith(expr.name())
        && expr.operand(0).type() instanceof Type.Struct struct) {
      Span name = new Span(span.end() - expr.name().length(), span.end());
      for (Type.Field field : struct.fields()) {
        if (field.type().equals(expr.type()) && !field.name().equals(expr.name())) {
          Splice splice = Splice.replace(name, field.name());
          alternatives.add(new Alternative(expr.operand(0).field(field), TOKEN, List.of(splice)));
        }
      }
    }
    return choice(expr, alternatives);
  }

  /** The numbers that main passes are the input of the test, which is not what is wrong. */
  private Expr call(Expr expr) {
    Routine callee = program.routine(expr.name());
    boolean isTest = point.function().equals("main");
    List<Expr> arguments = new ArrayList<>();
    for (Expr argument : expr.operands()) {
      boolean isInput = isTest && argument.type() instanceof Type.Int;
      arguments.add(isInput ? argument : mutate(argument, argument.type()));
    }
    Expr call = expr.with(arguments);
    List<Alternative> alternatives = new ArrayList<>();
    Optional<Span> name = find(expr.name(), expr.span());
    for (Routine other : program.routines().values()) {
      if (name.isPresent()
          && !isTest
          && !other.name().equals(callee.name())
          && other.exit().id() < point.id()
          && signature(other).equals(signature(callee))) {
        Splice splice = Splice.replace(name.get(), other.name());
        alternatives.add(new Alternative(call.named(other.name()), TOKEN + 1, List.of(splice)));
      }
    }
    return choice(call, alternatives);
  }

  private static List<Type> signature(Routine routine) {
    return Stream.concat(
            Stream.of(routine.result()), routine.parameters().stream().map(Variable::type))
        .toList();
  }

  private Expr operator(Expr expr) {
    Operator old = Operator.ALL.get((int) expr.operand(2).number());
    boolean isStep = expr.op() == Op.UPDATE && expr.operand(1).span() == null;
    boolean isNegation = expr.name().equals("!");
    String symbol = isNegation ? "!" : isStep ? old.symbol.repeat(2) : old.symbol;
    Optional<Span> span =
        isNegation || isStep ? find(symbol, expr.span()) : find(symbol, between(expr));
    List<Alternative> alternatives = new ArrayList<>();
    for (Operator other : Operator.ALL) {
      boolean isSum = Set.of(Operator.PLUS, Operator.MINUS).containsAll(List.of(old, other));
      boolean areNumbers = expr.operand(0).type() instanceof Type.Int && !isNegation;
      boolean isComparison =
          old.compares()
              && other.compares()
              && (areNumbers || other == Operator.EQUAL || other == Operator.UNEQUAL);
      if (span.isPresent() && other != old && (isSum || isComparison)) {
        String text = isNegation ? "" : isStep ? other.symbol.repeat(2) : other.symbol;
        boolean isOffByOne = other.symbol.charAt(0) == old.symbol.charAt(0);
        Splice splice = Splice.replace(span.get(), text);
        alternatives.add(
            new Alternative(Expr.of(other), TOKEN + (isOffByOne ? -1 : 1), List.of(splice)));
      }
    }
    return choice(expr.operand(2), alternatives);
  }

  /** A change that would need new brackets to mean what it should is not offered. */
  private Expr connective(Expr expr) {
    boolean isAnd = expr.operand(2).equals(Expr.Connective.AND.index());
    Optional<Span> symbol = find(isAnd ? "&&" : "||", between(expr));
    Span whole = expr.span();
    List<Alternative> alternatives = new ArrayList<>();
    if (symbol.isPresent() && whole != null) {
      Span at = symbol.get();
      int left = source.text().substring(0, at.start()).stripTrailing().length();
      int right =
          whole.end() - source.text(new Span(at.end(), whole.end())).stripLeading().length();
      if (point.code().parts().filter(part -> part.op() == Op.LOGICAL).count() == 1) {
        Expr.Connective other = isAnd ? Expr.Connective.OR : Expr.Connective.AND;
        alternatives.add(
            new Alternative(
                other.index(), TOKEN, List.of(Splice.replace(at, isAnd ? "||" : "&&"))));
      }
      Splice withoutRight = Splice.replace(new Span(left, whole.end()), "");
      Splice withoutLeft = Splice.replace(new Span(whole.start(), right), "");
      alternatives.add(
          new Alternative(Expr.Connective.LEFT.index(), 3 * TOKEN, List.of(withoutRight)));
      alternatives.add(
          new Alternative(Expr.Connective.RIGHT.index(), 3 * TOKEN, List.of(withoutLeft)));
    }
    return choice(expr.operand(2), alternatives);
  }

  private static @Nullable Span between(Expr expr) {
    Span left = expr.operand(0).span();
    Span right = expr.operand(1).span();
    return left == null || right == null || right.start() < left.end()
        ? null
        : new Span(/* start= */ left.end(), /* end= */ right.start());
  }

  private Optional<Span> find(String token, @Nullable Span within) {
    int at = within == null ? -1 : source.text(within).indexOf(token);
    return Optional.ofNullable(within)
        .filter(any -> at >= 0)
        .map(span -> new Span(span.start() + at, span.start() + at + token.length()));
  }

  private String text(Expr expr) {
    return expr.span() == null ? "" : source.text(expr.span());
  }

  private Expr choice(Expr original, List<Alternative> others) {
    if (others.isEmpty()) {
      return original;
    }
    List<Alternative> all = new ArrayList<>(List.of(new Alternative(original, 0, List.of())));
    all.addAll(others);
    Sketch.Kind kind = point.isCondition() ? Sketch.Kind.GUARD : Sketch.Kind.STATEMENT;
    Sketch.Hole hole = sketch.add(kind, point.id(), all.stream().map(Alternative::weight).toList());
    sketch.whenChanged(
        hole,
        draft ->
            draft
                .patch()
                .edits()
                .computeIfAbsent(point, any -> new ArrayList<>())
                .addAll(all.get(draft.chosen(hole)).splices));
    return hole.choice(original.type(), all.stream().map(Alternative::expr).toList());
  }
}
