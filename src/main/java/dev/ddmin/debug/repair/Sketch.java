package dev.ddmin.debug.repair;

import dev.ddmin.debug.program.Expr;
import dev.ddmin.debug.program.Expr.Op;
import dev.ddmin.debug.program.Patch;
import dev.ddmin.debug.program.Type;
import dev.ddmin.debug.symbolic.Variant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A program with holes: each stands for its original text, or for one of some alternatives. */
final class Sketch {
  /** The weight of one name or operator. Among repairs with as many changes, the lightest wins. */
  static final int TOKEN = 4;

  /** The kinds of change, in the order in which they are tried. */
  enum Kind {
    GUARD,
    STATEMENT,
    INSERTION
  }

  /**
   * A choice. Its first alternative changes nothing. Holes of one kind and place are one change.
   *
   * @param weights of its alternatives
   */
  record Hole(int id, Kind kind, int place, List<Integer> weights) {
    Expr choice(Type type, List<Expr> alternatives) {
      return Expr.of(Op.CHOICE, type).with(alternatives).numbered(id);
    }
  }

  /** The first hole is changed only if the second is. */
  record Dependency(Hole dependent, Hole needed) {}

  /** The text of one selection, as it is put together. */
  record Draft(List<Integer> selection, Patch patch) {
    int chosen(Hole hole) {
      return selection.get(hole.id);
    }
  }

  final List<Hole> holes = new ArrayList<>();
  final List<Dependency> dependencies = new ArrayList<>();
  final Variant variant = new Variant(new HashMap<>(), new HashMap<>(), new HashMap<>());
  private final Map<Hole, Consumer<Draft>> writers = new LinkedHashMap<>();

  Hole add(Kind kind, int place, List<Integer> weights) {
    Hole hole = new Hole(holes.size(), kind, place, weights);
    holes.add(hole);
    return hole;
  }

  /** Says how to write the patch of a selection that changes a hole. */
  void whenChanged(Hole hole, Consumer<Draft> writer) {
    writers.put(hole, writer);
  }

  Patch patch(List<Integer> selection) {
    Patch patch = new Patch(new HashMap<>(), new HashSet<>(), new HashMap<>(), new ArrayList<>());
    writers.forEach(
        (hole, writer) -> {
          if (selection.get(hole.id) != 0) {
            writer.accept(new Draft(selection, patch));
          }
        });
    return patch;
  }
}
