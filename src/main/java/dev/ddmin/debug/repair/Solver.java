package dev.ddmin.debug.repair;

import static java.util.stream.Collectors.joining;

import dev.ddmin.debug.program.Expr;
import dev.ddmin.debug.program.Point;
import dev.ddmin.debug.program.Program;
import dev.ddmin.debug.program.Statement;
import dev.ddmin.debug.symbolic.Circuit;
import dev.ddmin.debug.tool.Deadline;
import dev.ddmin.debug.tool.Z3;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the closest programs of one scope. It starts with no change allowed, and raises a bound on
 * the changed guards, statements or insertions only when an unsatisfiable core names that bound.
 */
final class Solver implements AutoCloseable {
  private static final List<Sketch.Kind> KINDS = List.of(Sketch.Kind.values());
  // Fewer changes first. Of as many, guards before statements, and those before insertions.
  private static final Comparator<List<Integer>> CLOSEST =
      Comparator.<List<Integer>>comparingInt(Solver::total)
          .thenComparing(bounds -> bounds.get(2))
          .thenComparing(bounds -> bounds.get(1));

  final Sketch sketch = new Sketch();
  private final Circuit circuit = new Circuit();
  private final List<int[]> selectors = new ArrayList<>();
  private final TreeSet<List<Integer>> untried = new TreeSet<>(CLOSEST);
  private final Map<Sketch.Kind, Map<Integer, Integer>> changes = new EnumMap<>(Sketch.Kind.class);
  private final Map<Integer, Integer> weights = new LinkedHashMap<>();
  private final List<Integer> excuses = new ArrayList<>();
  private final Set<String> assumptions = new HashSet<>();
  private final Z3 z3;
  private final Formula formula;

  Solver(Z3 z3) {
    this.z3 = z3;
    this.formula = new Formula(circuit, z3);
  }

  void encode(Task task, Scope scope, Encoder.Bounds bounds, Deadline deadline) {
    Program program = task.program();
    for (Point point : scope.points()) {
      sketch
          .variant
          .changed()
          .put(point, new Mutations(sketch, program, point, scope.isWide()).code());
    }
    Set<Point> stops = new HashSet<>();
    task.specification().specs().keySet().forEach(position -> stops.add(position.point()));
    for (Statement.Gap gap : scope.gaps()) {
      deadline.check();
      Function<Boolean, Expr> code =
          isLate -> new Insertions(sketch, program, scope, gap, isLate).code();
      sketch.variant.inserted().put(gap, code.apply(false));
      gap.nextPoint()
          .filter(stops::contains)
          .ifPresent(point -> sketch.variant.late().put(point, code.apply(true)));
    }
    sketch.holes.forEach(
        hole -> selectors.add(hole.weights().stream().mapToInt(any -> circuit.input()).toArray()));
    Encoder encoder = new Encoder(task, circuit, scope.freeBranches(), bounds, deadline);
    if (encoder.encode(task.environment().with(selectors), sketch.variant)) {
      sketch.holes.forEach(this::declare);
      for (Sketch.Dependency one : sketch.dependencies) {
        z3.add(
            "(assert (=> %s %s))"
                .formatted(
                    formula.term(isChanged(one.dependent())),
                    formula.term(isChanged(one.needed()))));
      }
      encoder.differences.values().stream()
          .map(circuit::or)
          .filter(one -> one > Circuit.TRUE)
          .forEach(this::excuse);
      // A selector that the encoder has found to be true or false no longer shows in the gates.
      selectors.stream()
          .flatMapToInt(Arrays::stream)
          .filter(literal -> circuit.simplify(literal) != literal)
          .forEach(
              literal ->
                  z3.add(
                      "(assert (= %s %s))"
                          .formatted(
                              formula.term(literal), formula.term(circuit.simplify(literal)))));
      untried.add(List.of(0, 0, 0));
    }
  }

  /** A variable that no spec requires may differ, at a small weight. */
  private void excuse(int differs) {
    int excuse = circuit.input();
    excuses.add(excuse);
    weights.put(excuse, 1);
    formula.term(excuse);
    circuit.require(circuit.or(Circuit.not(differs), excuse));
  }

  private void declare(Sketch.Hole hole) {
    int[] literals = selectors.get(hole.id());
    z3.add(
        "(assert (or %1$s))(assert ((_ at-most 1) %1$s))"
            .formatted(formula.terms(Arrays.stream(literals))));
    changes
        .computeIfAbsent(hole.kind(), any -> new HashMap<>())
        .merge(hole.place(), isChanged(hole), circuit::or);
    // One literal for all alternatives of a weight keeps the sum short.
    Map<Integer, List<Integer>> byWeight = new TreeMap<>();
    for (int i = 1; i < literals.length; i++) {
      byWeight.computeIfAbsent(hole.weights().get(i), any -> new ArrayList<>()).add(literals[i]);
    }
    byWeight.forEach(
        (weight, alternatives) -> weights.merge(circuit.or(alternatives), weight, Integer::sum));
  }

  private int isChanged(Sketch.Hole hole) {
    return Circuit.not(selectors.get(hole.id())[0]);
  }

  /** The closest selection with at most so many changes that has not been excluded. */
  Optional<List<Integer>> next(int maxChanges) {
    while (!untried.isEmpty() && total(untried.first()) <= maxChanges) {
      List<Integer> bounds = untried.first();
      List<String> assumed =
          IntStream.range(0, KINDS.size())
              .mapToObj(i -> bound(KINDS.get(i), bounds.get(i)))
              .toList();
      Optional<Model> model = solve(assumed);
      if (model.isPresent()) {
        return Optional.of(lightest(model.get(), assumed));
      }
      untried.remove(bounds);
      for (String blamed : z3.core()) {
        int kind = assumed.indexOf(blamed);
        if (kind >= 0) {
          List<Integer> relaxed = new ArrayList<>(bounds);
          relaxed.set(kind, bounds.get(kind) + 1);
          untried.add(relaxed);
        }
      }
    }
    return Optional.empty();
  }

  /** Rules out a selection, and those that only add to its changes. */
  void exclude(List<Integer> selection) {
    IntStream others =
        IntStream.range(0, selection.size())
            .filter(hole -> selection.get(hole) != 0)
            .map(hole -> Circuit.not(selectors.get(hole)[selection.get(hole)]));
    z3.add("(assert (or false " + formula.terms(others) + "))");
  }

  private String bound(Sketch.Kind kind, int most) {
    String name = kind + "_" + most;
    if (assumptions.add(name)) {
      String changed =
          formula.terms(
              changes.getOrDefault(kind, Map.of()).values().stream().mapToInt(Integer::intValue));
      z3.add(
          "(declare-const %1$s Bool)(assert (=> %1$s ((_ at-most %2$d) false %3$s)))"
              .formatted(name, most, changed));
    }
    return name;
  }

  /** A selection and its weight. */
  private record Model(List<Integer> selection, int weight) {}

  private Optional<Model> solve(List<String> assumed) {
    while (z3.isSatisfiable(assumed)) {
      BitSet inputs = new BitSet();
      IntStream originals = selectors.stream().mapToInt(hole -> hole[0]);
      Arrays.stream(
              formula.trueAmong(IntStream.concat(originals, excuses.stream().mapToInt(one -> one))))
          .forEach(inputs::set);
      IntStream alternatives =
          selectors.stream().filter(hole -> !inputs.get(hole[0])).flatMapToInt(Arrays::stream);
      Arrays.stream(formula.trueAmong(alternatives)).forEach(inputs::set);
      if (formula.accepts(inputs.stream())) {
        List<Integer> selection =
            selectors.stream()
                .map(hole -> IntStream.range(0, hole.length).filter(i -> inputs.get(hole[i])).sum())
                .toList();
        int weight =
            sketch.holes.stream()
                .mapToInt(hole -> hole.weights().get(selection.get(hole.id())))
                .sum();
        return Optional.of(
            new Model(selection, weight + (int) excuses.stream().filter(inputs::get).count()));
      }
    }
    return Optional.empty();
  }

  /** Bisects on the weight, within the same bounds. */
  private List<Integer> lightest(Model first, List<String> bounds) {
    Model best = first;
    for (int least = 0; least < best.weight; ) {
      int limit = (least + best.weight) / 2 + 1;
      Optional<Model> lighter =
          solve(Stream.concat(bounds.stream(), Stream.of(lighterThan(limit))).toList());
      best = lighter.orElse(best);
      least = lighter.isPresent() ? least : limit;
    }
    return best.selection;
  }

  private String lighterThan(int weight) {
    String name = "WEIGHT_" + weight;
    if (assumptions.add(name)) {
      String factors = weights.values().stream().map(String::valueOf).collect(joining(" "));
      String terms = formula.terms(weights.keySet().stream().mapToInt(Integer::intValue));
      z3.add(
          "(declare-const %1$s Bool)(assert (=> %1$s ((_ pble %2$d %3$s) %4$s)))"
              .formatted(name, weight - 1, factors, terms));
    }
    return name;
  }

  private static int total(List<Integer> bounds) {
    return bounds.stream().mapToInt(Integer::intValue).sum();
  }

  @Override
  public void close() {
    z3.close();
  }
}
