package dev.ddmin.debug.translate;

import dev.ddmin.debug.program.Expr;
import dev.ddmin.debug.program.Expr.Op;
import dev.ddmin.debug.program.Point;
import dev.ddmin.debug.program.Routine;
import dev.ddmin.debug.program.Source;
import dev.ddmin.debug.program.Statement;
import dev.ddmin.debug.program.Type;
import dev.ddmin.debug.program.Variable;
import dev.ddmin.input.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Translates the bodies of functions into points, and the control flow between them. */
final class Statements {
  // As many as the hooks of the real program count.
  private static final int MAX_LOOPS = 8;

  final List<Point> points = new ArrayList<>();
  final List<Statement.Gap> gaps = new ArrayList<>();
  final List<Statement.Loop> loops = new ArrayList<>();

  private final Source source;
  private final Names names;
  private final Expressions expressions;
  private final Set<Span> macroLoops;
  private final Set<String> labels = new HashSet<>();
  private String function = "";
  private Type result = Type.Other.VOID;
  private int nesting;

  Statements(Source source, Names names, Expressions expressions, Set<Span> macroLoops) {
    this.macroLoops = macroLoops;
    this.source = source;
    this.names = names;
    this.expressions = expressions;
  }

  Routine routine(Declarations.Declared declared, Syntax body) {
    function = declared.name();
    result = declared.result();
    labels.clear();
    List<Variable> parameters =
        expressions.declarations.parameters(declared).stream()
            .map(parameter -> names.declare(parameter.name(), parameter.type(), false))
            .toList();
    Untranslatable.unless(body.is("compound_statement") && !body.hasError());
    Statement statements = sequence(body.parts(), body.span(), true);
    Span brace = new Span(body.span().end() - 1, body.span().end());
    Point exit = point(Point.Kind.EXIT, brace, Expr.NOTHING);
    return new Routine(function, result, parameters, body.span(), statements, exit);
  }

  private Statement translate(Syntax syntax) {
    if (syntax.kind().matches("preproc_.*|type_definition|.*_specifier|;")) {
      return Statement.Sequence.EMPTY;
    }
    Untranslatable.unless(!syntax.hasError() || syntax.is("expression_statement"));
    return switch (syntax.kind()) {
      case "compound_statement" -> body(syntax);
      case "declaration" -> declaration(syntax);
      case "expression_statement" -> expression(syntax);
      case "return_statement" -> exit(syntax);
      case "if_statement" -> branch(syntax);
      case "while_statement" -> loop(syntax, () -> whileLoop(syntax));
      case "do_statement" -> loop(syntax, () -> doLoop(syntax));
      case "for_statement" -> names.inBlock(() -> forLoop(syntax));
      case "switch_statement" -> choice(syntax);
      case "break_statement" -> jump(syntax, Statement.BREAK);
      case "continue_statement" -> jump(syntax, Statement.CONTINUE);
      case "goto_statement" -> jump(syntax, syntax.part(0).text());
      case "labeled_statement" -> {
        labels.add(syntax.part(0).text());
        yield both(new Statement.Label(syntax.part(0).text()), translate(syntax.part(1)));
      }
      default -> throw new Untranslatable();
    };
  }

  private Statement body(Syntax syntax) {
    boolean hasBraces = syntax.is("compound_statement");
    Untranslatable.unless(!hasBraces || !syntax.hasError());
    return names.inBlock(
        () -> sequence(hasBraces ? syntax.parts() : List.of(syntax), syntax.span(), hasBraces));
  }

  private Statement sequence(List<Syntax> parts, Span block, boolean hasBraces) {
    List<Statement> statements = new ArrayList<>();
    Optional<Span> previous = Optional.empty();
    for (Syntax part : parts) {
      List<Variable> scope = names.scope();
      int first = points.size();
      Statement statement = translate(part);
      if (points.size() == first) {
        previous = hasBraces ? previous : Optional.of(part.span());
      } else {
        Optional<Point> next =
            Optional.of(points.get(first))
                .filter(point -> point.canStop() && point.loops() == nesting)
                .filter(any -> !part.is("labeled_statement") && !part.is("compound_statement"));
        statements.add(gap(scope, block, hasBraces, previous, Optional.of(part.span()), next));
        previous = Optional.of(part.span());
      }
      statements.add(statement);
    }
    statements.add(
        gap(names.scope(), block, hasBraces, previous, Optional.empty(), Optional.empty()));
    return new Statement.Sequence(statements);
  }

  private Statement gap(
      List<Variable> scope,
      Span block,
      boolean hasBraces,
      Optional<Span> previous,
      Optional<Span> next,
      Optional<Point> nextPoint) {
    Statement.Gap gap =
        new Statement.Gap(
            gaps.size(), function, scope, block, hasBraces, previous, next, nextPoint);
    gaps.add(gap);
    return gap;
  }

  private Statement expression(Syntax syntax) {
    if (syntax.parts().isEmpty()) {
      return Statement.Sequence.EMPTY;
    }
    Untranslatable.unless(syntax.parts().size() == 1);
    Expr code =
        macroLoops.contains(syntax.span())
            ? names.opaque(syntax, Type.Other.VOID, Optional.empty())
            : expressions.effect(syntax.part(0));
    return simple(Point.Kind.STATEMENT, syntax.span(), code);
  }

  private Statement exit(Syntax syntax) {
    Expr code = Expr.of(Op.RETURN, Type.Other.VOID);
    if (!syntax.parts().isEmpty() && result.isScalar()) {
      code = Expr.of(Op.RETURN, result, expressions.value(syntax.part(0), result));
    } else if (!syntax.parts().isEmpty() && result.equals(Type.Other.VOID)) {
      code = Expr.of(Op.RETURN, result, expressions.effect(syntax.part(0)));
    }
    return simple(Point.Kind.RETURN, syntax.span(), code);
  }

  private Statement declaration(Syntax syntax) {
    List<Statement> statements = new ArrayList<>();
    List<Expr> statics = new ArrayList<>();
    for (Syntax declarator : Declarations.declarators(syntax)) {
      Declarations.Declared declared =
          expressions.declarations.read(syntax, Optional.of(declarator));
      Type type = declared.type();
      if (type.equals(Type.Other.FUNCTION) || Declarations.hasStorage(syntax, "extern")) {
        continue;
      }
      List<Variable> scope = names.scope();
      Variable variable = names.declare(declared.name(), type, false);
      Expr code = Expr.of(Op.DECLARE, type).numbered(variable.id());
      Point.Kind kind = Point.Kind.INITIALIZER;
      if (Declarations.hasStorage(syntax, "static")) {
        statics.addAll(
            List.of(code, names.opaque(declarator, Type.Other.VOID, Optional.of(variable))));
        continue;
      } else if (!declarator.is("init_declarator")) {
        kind = Point.Kind.DECLARATOR;
      } else if (type.isScalar() && !declarator.lastPart().is("initializer_list")) {
        code = code.with(List.of(expressions.value(declarator.lastPart(), type)));
      } else {
        Expr opaque = names.opaque(declarator, Type.Other.VOID, Optional.of(variable));
        code = Expr.of(Op.SEQUENCE, Type.Other.VOID, code, opaque);
      }
      statements.add(new Statement.Simple(point(kind, declarator.span(), code, scope)));
    }
    return statics.isEmpty()
        ? new Statement.Sequence(statements)
        : simple(Point.Kind.STATIC, syntax.span(), Expr.NOTHING.with(statics));
  }

  private Statement branch(Syntax syntax) {
    Point test = condition(Point.Kind.IF, syntax.part(0));
    Statement then = body(syntax.part(1));
    if (syntax.parts().size() == 2) {
      return new Statement.If(test, then, Statement.Sequence.EMPTY);
    }
    return new Statement.If(test, then, body(syntax.part(2).part(0)));
  }

  private Statement loop(Syntax syntax, Supplier<Statement.Loop> translation) {
    nesting++;
    Untranslatable.unless(nesting <= MAX_LOOPS && !syntax.hasError());
    Statement.Loop loop = translation.get();
    nesting--;
    loops.add(loop);
    return loop;
  }

  private Statement.Loop whileLoop(Syntax syntax) {
    Point test = condition(Point.Kind.LOOP, syntax.part(0));
    Statement body = body(syntax.part(1));
    return new Statement.Loop(syntax.span(), test, body, Statement.Sequence.EMPTY, true);
  }

  private Statement.Loop doLoop(Syntax syntax) {
    Statement body = body(syntax.part(0));
    Point test = condition(Point.Kind.LOOP, syntax.part(1));
    return new Statement.Loop(syntax.span(), test, body, Statement.Sequence.EMPTY, false);
  }

  private Statement forLoop(Syntax syntax) {
    // After "for" and its bracket, each clause is followed by a semicolon or the other bracket.
    Deque<Syntax> rest = new ArrayDeque<>(syntax.children().subList(2, syntax.children().size()));
    Syntax first = rest.remove();
    Statement start = first.is("declaration") ? declaration(first) : clause(first);
    if (!first.is("declaration") && !first.is(";")) {
      rest.remove();
    }
    Supplier<Statement.Loop> loop =
        () -> {
          Syntax second = rest.remove();
          Point test =
              second.is(";")
                  ? point(Point.Kind.ENDLESS_LOOP, second.span(), Expr.TRUE)
                  : point(Point.Kind.LOOP, second.span(), expressions.test(second));
          Untranslatable.unless(second.is(";") || rest.remove().is(";"));
          Statement step = clause(rest.remove());
          return new Statement.Loop(syntax.span(), test, body(syntax.lastPart()), step, true);
        };
    return both(start, loop(syntax, loop));
  }

  private Statement clause(Syntax syntax) {
    return syntax.node().isNamed()
        ? simple(Point.Kind.CLAUSE, syntax.span(), expressions.effect(syntax))
        : Statement.Sequence.EMPTY;
  }

  private Statement choice(Syntax syntax) {
    Point subject = condition(Point.Kind.CLAUSE, syntax.part(0));
    List<Long> values = new ArrayList<>();
    List<Statement> body = new ArrayList<>();
    for (Syntax label : syntax.part(1).parts()) {
      Untranslatable.unless(label.is("case_statement") && !label.hasError());
      Optional<Long> value = Optional.empty();
      if (label.operator().equals("case")) {
        value = Optional.of(expressions.constant(label.part(0)).orElseThrow(Untranslatable::new));
        values.add(value.get());
      }
      List<Syntax> parts = label.parts().stream().skip(value.isPresent() ? 1 : 0).toList();
      body.add(new Statement.Case(value));
      if (!parts.isEmpty()) {
        body.add(sequence(parts, label.span(), true));
      }
    }
    if (!body.contains(new Statement.Case(Optional.empty()))) {
      body.add(new Statement.Case(Optional.empty()));
    }
    return new Statement.Switch(subject, values, new Statement.Sequence(body));
  }

  private Statement jump(Syntax syntax, String label) {
    Untranslatable.unless(!labels.contains(label));
    return new Statement.Jump(point(Point.Kind.JUMP, syntax.span(), Expr.NOTHING), label);
  }

  private Point condition(Point.Kind kind, Syntax brackets) {
    Untranslatable.unless(!brackets.hasError());
    return point(kind, brackets.part(0).span(), expressions.test(brackets.part(0)));
  }

  private Statement simple(Point.Kind kind, Span span, Expr code) {
    return new Statement.Simple(point(kind, span, code));
  }

  private Point point(Point.Kind kind, Span span, Expr code) {
    return point(kind, span, code, names.scope());
  }

  private Point point(Point.Kind kind, Span span, Expr code, List<Variable> scope) {
    int line = source.line(span.start());
    Point point = new Point(points.size(), kind, function, line, span, nesting, scope, code);
    points.add(point);
    return point;
  }

  private static Statement both(Statement first, Statement second) {
    return new Statement.Sequence(List.of(first, second));
  }
}
