package dev.ddmin.debug.repair;

import dev.ddmin.debug.program.Expr;
import dev.ddmin.debug.program.Expr.Op;
import dev.ddmin.debug.program.Operator;
import dev.ddmin.debug.program.Program;
import dev.ddmin.debug.program.Type;
import dev.ddmin.debug.program.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The expressions that a repair can write at one place, with their texts. */
final class Terms {
  private static final int MAX_TERMS = 400;
  private static final Pattern TOKEN = Pattern.compile("\\w+|[*&+]|-(?!>)");

  /**
   * One of them.
   *
   * @param depth how many fields it goes through
   */
  record Term(Expr expr, String text, int depth) {
    String base() {
      return text.startsWith("*") ? "(" + text + ")" : text;
    }
  }

  private final List<Term> paths = new ArrayList<>();
  private final Term nothing;

  Terms(Program program, List<Variable> scope, int maxDepth) {
    nothing = new Term(Expr.NULL, program.source().text().contains("NULL") ? "NULL" : "0", 0);
    Set<String> names = new HashSet<>();
    Stream.concat(scope.stream(), program.globals().stream())
        .filter(variable -> names.add(variable.name()))
        .forEach(variable -> paths.add(new Term(Expr.of(variable), variable.name(), 0)));
    for (int i = 0; i < paths.size() && paths.size() < MAX_TERMS; i++) {
      extend(paths.get(i), maxDepth);
    }
    paths.sort(Comparator.comparingInt(Term::depth));
  }

  private void extend(Term term, int maxDepth) {
    Expr expr = term.expr;
    if (expr.type() instanceof Type.Struct struct) {
      for (Type.Field field : struct.fields()) {
        paths.add(new Term(expr.field(field), term.text + "." + field.name(), term.depth));
      }
    } else if (expr.type() instanceof Type.Pointer pointer) {
      Expr object = Expr.of(Op.DEREFERENCE, pointer.target(), expr);
      if (pointer.target() instanceof Type.Struct struct && term.depth < maxDepth) {
        for (Type.Field field : struct.fields()) {
          paths.add(
              new Term(object.field(field), term.base() + "->" + field.name(), term.depth + 1));
        }
      } else if (pointer.target().isTracked()
          && !pointer.target().isCharacter()
          && term.depth == 0) {
        paths.add(new Term(object, "*" + term.text, 0));
      }
    }
  }

  /** The types of what can be assigned to. Pointers to text are not among them. */
  List<Type> types() {
    return paths.stream()
        .map(path -> path.expr.type())
        .filter(type -> type instanceof Type.Int || isLink(type))
        .distinct()
        .toList();
  }

  List<Term> lvalues(Type type) {
    return paths.stream().filter(path -> path.expr.type().equals(type)).toList();
  }

  List<Term> values(Type type) {
    List<Term> values = new ArrayList<>(lvalues(type));
    if (type instanceof Type.Pointer pointer) {
      values.add(nothing);
      lvalues(pointer.target())
          .forEach(path -> values.add(new Term(path.expr.address(), "&" + path.text, path.depth)));
    } else {
      values.addAll(List.of(number(0), number(1)));
    }
    return values;
  }

  /** The pointers to structs. */
  List<Term> links(int maxDepth) {
    return paths.stream()
        .filter(path -> path.depth <= maxDepth)
        .filter(
            path ->
                path.expr.type() instanceof Type.Pointer to && to.target() instanceof Type.Struct)
        .toList();
  }

  Term nullTest(Term pointer, Operator operator) {
    return comparison(pointer, operator, nothing);
  }

  static Term comparison(Term left, Operator operator, Term right) {
    return new Term(
        Expr.compare(left.expr, operator, right.expr),
        left.text + " " + operator.symbol + " " + right.text,
        left.depth + right.depth);
  }

  static Term number(long value) {
    return new Term(Expr.constant(value, Type.Int.INT), Long.toString(value), 0);
  }

  /** How many names must be added, dropped or changed to get from one text to the other. */
  static int distance(String from, String to) {
    List<String> a = TOKEN.matcher(from).results().map(MatchResult::group).toList();
    List<String> b = TOKEN.matcher(to).results().map(MatchResult::group).toList();
    int[] row = IntStream.rangeClosed(0, b.size()).toArray();
    for (String token : a) {
      int diagonal = row[0]++;
      for (int j = 1; j <= b.size(); j++) {
        int changed = diagonal + (token.equals(b.get(j - 1)) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(changed, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.size()];
  }

  private static boolean isLink(Type type) {
    return type instanceof Type.Pointer pointer
        && (pointer.target() instanceof Type.Struct || isLink(pointer.target()));
  }
}
