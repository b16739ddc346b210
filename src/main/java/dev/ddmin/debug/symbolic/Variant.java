package dev.ddmin.debug.symbolic;

import dev.ddmin.debug.program.Expr;
import dev.ddmin.debug.program.Expr.Op;
import dev.ddmin.debug.program.Point;
import dev.ddmin.debug.program.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A program with other code at some points, and new code in some gaps. With choices in it, it
 * stands for many programs.
 *
 * @param late the new code that runs after the program has stopped at a point
 */
public record Variant(
    Map<Point, Expr> changed, Map<Statement.Gap, Expr> inserted, Map<Point, Expr> late) {
  public static final Variant ORIGINAL = new Variant(Map.of(), Map.of(), Map.of());

  /** The one program that has this alternative for each hole. */
  public Variant select(List<Integer> selection) {
    return new Variant(
        select(changed, selection), select(inserted, selection), select(late, selection));
  }

  private static <K> Map<K, Expr> select(Map<K, Expr> code, List<Integer> selection) {
    Map<K, Expr> selected = new HashMap<>(code);
    selected.replaceAll((place, expr) -> select(expr, selection));
    return selected;
  }

  private static Expr select(Expr expr, List<Integer> selection) {
    return expr.op() == Op.CHOICE
        ? select(expr.operand(selection.get((int) expr.number())), selection)
        : expr.with(expr.operands().stream().map(one -> select(one, selection)).toList());
  }
}
