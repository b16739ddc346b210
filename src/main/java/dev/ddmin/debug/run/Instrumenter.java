package dev.ddmin.debug.run;

import static java.util.stream.Collectors.joining;

import dev.ddmin.debug.program.Expr;
import dev.ddmin.debug.program.Expr.Op;
import dev.ddmin.debug.program.Opaque;
import dev.ddmin.debug.program.Patch;
import dev.ddmin.debug.program.Point;
import dev.ddmin.debug.program.Program;
import dev.ddmin.debug.program.Routine;
import dev.ddmin.debug.program.Splice;
import dev.ddmin.debug.program.Statement;
import dev.ddmin.debug.program.Type;
import dev.ddmin.debug.program.Variable;
import dev.ddmin.input.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Puts the hooks of {@code hooks.h} into a patched program. Every line keeps its number. */
final class Instrumenter {
  // With these, each declarator of a declaration has a place for hooks before it and after it.
  private static final String BEFORE_DECLARATOR = "*ddmin_before%d = (%s, (void *) 0), ";
  private static final String AFTER_DECLARATOR = ", *ddmin_after%d = (%s, (void *) 0)";

  private final Program program;
  private final Patch patch;
  private final List<Splice> splices = new ArrayList<>();

  private Instrumenter(Program program, Patch patch) {
    this.program = program;
    this.patch = patch;
  }

  static String instrument(Program program, Patch patch) {
    return new Instrumenter(program, patch).text();
  }

  private String text() {
    program.routines().values().forEach(this::instrument);
    patch.insertions().stream()
        .map(Patch.Insertion::gap)
        .filter(gap -> !gap.hasBraces())
        .map(Statement.Gap::block)
        .distinct()
        .forEach(body -> splices.add(Splice.around(body, "{ ", " }")));
    program.gaps().forEach(this::insert);
    for (Statement.Loop loop : program.loops()) {
      splices.add(Splice.around(loop.span(), "{ " + iteration(loop.test()) + " = 0; ", " }"));
    }
    program.points().forEach(this::instrument);
    splices.addAll(patch.splices());
    program.points().forEach(point -> instrument(point.code()));
    String globals =
        program.globals().stream().map(one -> declare(one, false) + "; ").collect(joining());
    return Splice.apply(program.source().text(), splices)
        + "\n__attribute__((constructor)) static void ddmin_globals(void) { "
        + globals
        + "}\n";
  }

  private void instrument(Routine routine) {
    String parameters =
        routine.parameters().stream().map(one -> declare(one, false) + "; ").collect(joining());
    splices.add(
        Splice.insert(
            routine.span().start() + 1, " DDMIN_ENTER(" + routine.exit().id() + ") " + parameters));
  }

  private void insert(Statement.Gap gap) {
    String statements = inserted(one -> !one.isLate() && one.gap().equals(gap));
    if (statements.isEmpty()) {
      return;
    }
    String code = " if (ddmin_mark(ddmin_here.restart), ddmin_runs()) { " + statements + " } ";
    if (gap.next().isPresent()) {
      splices.add(Splice.around(gap.next().get(), code, ""));
    } else if (gap.previous().isPresent()) {
      splices.add(Splice.around(gap.previous().get(), "", code));
    } else {
      splices.add(Splice.insert(gap.block().end() - 1, code));
    }
  }

  private String inserted(Predicate<Patch.Insertion> filter) {
    return patch.insertions().stream()
        .filter(filter)
        .map(Patch.Insertion::text)
        .collect(joining(" "));
  }

  private void instrument(Point point) {
    String late = inserted(one -> one.isLate() && one.gap().nextPoint().equals(Optional.of(point)));
    String reach =
        (point.isLoop() ? iteration(point) + "++, " : "")
            + "DDMIN_REACH(%d, %d)".formatted(point.id(), point.loops())
            + (late.isEmpty() ? "" : ", ({ if (ddmin_runs()) { " + late + " } })");
    String guard = patch.removed().contains(point) ? "0" : patch.guards().getOrDefault(point, "1");
    Span span = point.span();
    switch (point.kind()) {
      case STATEMENT ->
          around(span, "{ if (" + reach + ", ddmin_runs() && (" + guard + ")) { ", "; } }");
      case CLAUSE -> around(span, "(" + reach + ", !ddmin_runs() ? 0 : (", "))");
      case IF, LOOP -> around(span, "ddmin_decide((" + reach + ", ddmin_runs() && (", ")))");
      case ENDLESS_LOOP -> around(span, "ddmin_decide((" + reach + ", 1))", "");
      case JUMP -> around(span, "{ " + reach + "; ", " }");
      case RETURN -> exit(point, reach);
      case INITIALIZER, DECLARATOR -> declarator(point, reach);
      case STATIC -> around(span, "", " " + reach + "; " + statics(point));
      case EXIT -> {}
    }
  }

  /** A return that is skipped gives an undefined value. */
  private void exit(Point point, String reach) {
    Type type = point.code().type();
    String undefined =
        type instanceof Type.Pointer ? "(void *) DDMIN_UNDEFINED" : "DDMIN_UNDEFINED";
    String skip = type.isScalar() ? "if (!ddmin_runs()) return " + undefined + "; " : "";
    around(point.span(), "{ " + reach + "; " + skip, " }");
  }

  private void declarator(Point point, String reach) {
    Expr code = point.code();
    boolean isOpaque = code.op() == Op.SEQUENCE;
    Variable variable = program.variable((isOpaque ? code.operand(0) : code).number());
    String before = reach + (isOpaque ? ", ddmin_before(" + code.operand(1).number() + ")" : "");
    String after =
        declare(variable, !point.canStop())
            + (isOpaque ? ", ddmin_after(" + code.operand(1).number() + ", 0)" : "");
    around(
        point.span(),
        point.canStop() ? BEFORE_DECLARATOR.formatted(point.id(), before) : "",
        AFTER_DECLARATOR.formatted(point.id(), after));
    if (point.canStop() && !isOpaque) {
      int value = program.source().text().indexOf('=', point.span().start()) + 1;
      String undefined = "(__typeof__(" + variable.name() + ")) DDMIN_UNDEFINED";
      around(new Span(value, point.span().end()), " !ddmin_runs() ? " + undefined + " : (", ")");
    }
  }

  private String statics(Point point) {
    StringBuilder hooks = new StringBuilder();
    for (Expr part : point.code().operands()) {
      if (part.op() == Op.OPAQUE) {
        Opaque opaque = program.opaque(part.number());
        String declare = declare(opaque.declared().orElseThrow(), false);
        hooks.append(
            "ddmin_before(%1$d); %2$s; ddmin_after(%1$d, 0); ".formatted(opaque.id(), declare));
      }
    }
    return hooks.toString();
  }

  private void instrument(Expr code) {
    code.parts()
        .filter(part -> part.op() == Op.OPAQUE)
        .map(part -> program.opaque(part.number()))
        .filter(opaque -> opaque.declared().isEmpty())
        .distinct()
        .forEach(this::instrument);
    Set<Span> seen = new HashSet<>();
    for (Expr call : code.parts().filter(part -> part.op() == Op.CALL).toList()) {
      Span span = call.span();
      if (span != null && call.number() != 0 && seen.add(span)) {
        around(span, "({ DDMIN_SITE(" + call.number() + ") ", "; })");
      }
    }
  }

  private void instrument(Opaque opaque) {
    String before = "({ ddmin_before(" + opaque.id() + "); ";
    String after = "; ddmin_after(" + opaque.id();
    if (opaque.hasValue()) {
      around(
          opaque.span(),
          before + "__auto_type ddmin_value = (0, (",
          "))" + after + ", (long) ddmin_value); ddmin_value; })");
    } else {
      around(opaque.span(), before, after + ", 0); })");
    }
  }

  private void around(Span span, String before, String after) {
    splices.add(Splice.around(span, before, after));
  }

  private static String iteration(Point test) {
    return "ddmin_here.iterations[" + (test.loops() - 1) + "]";
  }

  private static String declare(Variable variable, boolean isUndefined) {
    return "DDMIN_DECLARE(%d, %s, %d)"
        .formatted(variable.id(), variable.name(), isUndefined ? 1 : 0);
  }
}
