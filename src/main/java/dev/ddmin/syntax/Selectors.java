package dev.ddmin.syntax;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Matches all the selectors of a table at once. A selector such as {@code call/list@arguments} is a
 * path of steps, each a pattern for a kind and one for a field. The automaton is built as it is
 * used, so that a node costs one look-up.
 */
final class Selectors {
  /** One step of a selector. What the selector says is done at its last. */
  private record Step(Pattern kind, Pattern field, boolean first, Consumer<Match> action) {}

  private record Label(String kind, String field) {}

  /** What the selectors say of a node, given those above it. */
  final class Match {
    final Set<Category> categories = EnumSet.noneOf(Category.class);
    private final Set<String> found = new LinkedHashSet<>();
    final List<String> stubs;
    private final BitSet matched;
    private final Map<Label, Match> children = new ConcurrentHashMap<>();

    private Match(BitSet matched) {
      this.matched = matched;
      matched.stream().forEach(i -> steps.get(i).action.accept(this));
      stubs = List.copyOf(found);
    }

    Match child(String kind, String field) {
      Label label = new Label(kind, field);
      Match known = children.get(label);
      return known != null ? known : children.computeIfAbsent(label, this::next);
    }

    private Match next(Label label) {
      BitSet next = new BitSet();
      fitting.computeIfAbsent(label, Selectors.this::stepsFor).stream()
          .filter(i -> steps.get(i).first || matched.get(i - 1))
          .forEach(next::set);
      return matches.computeIfAbsent(next, Match::new);
    }
  }

  private static final Pattern ANY = Pattern.compile(".*");

  private final Table table;
  private final List<Step> steps = new ArrayList<>();
  private final Map<String, Pattern> patterns = new ConcurrentHashMap<>(Map.of("", ANY));
  private final Map<Label, BitSet> fitting = new ConcurrentHashMap<>();
  private final Map<Pattern, Map<String, Boolean>> answers = new ConcurrentHashMap<>();
  private final Map<BitSet, Match> matches = new ConcurrentHashMap<>();

  /** Above the root. */
  final Match start;

  Selectors(Table table) {
    this.table = table;
    for (Category category : Category.values()) {
      table.rows(category.key()).forEach(row -> add(row, m -> m.categories.add(category)));
    }
    for (String row : table.rows(TableKey.STUB)) {
      List<String> sides = Table.sides(row);
      add(sides.get(0), match -> match.found.add(sides.get(1)));
    }
    start = new Match(new BitSet());
  }

  private void add(String row, Consumer<Match> action) {
    for (String selector : expand(row).toList()) {
      String[] path = selector.split("/", -1);
      for (int i = 0; i < path.length; i++) {
        String[] step = (path[i] + "@").split("@", -1);
        steps.add(
            new Step(
                patterns.computeIfAbsent(step[0], Pattern::compile),
                patterns.computeIfAbsent(step[1], Pattern::compile),
                i == 0,
                i == path.length - 1 ? action : match -> {}));
      }
    }
  }

  /** {@code %key} stands for that key's selectors. */
  private Stream<String> expand(String row) {
    return Stream.of(row.split(" +", -1))
        .flatMap(
            word ->
                word.startsWith("%")
                    ? table.rows(word.substring(1)).stream().flatMap(this::expand)
                    : Stream.of(word));
  }

  private BitSet stepsFor(Label label) {
    BitSet fit = new BitSet();
    for (int i = 0; i < steps.size(); i++) {
      fit.set(i, fits(steps.get(i).field, label.field) && fits(steps.get(i).kind, label.kind));
    }
    return fit;
  }

  private boolean fits(Pattern pattern, String name) {
    return answers
        .computeIfAbsent(pattern, p -> new ConcurrentHashMap<>())
        .computeIfAbsent(name, n -> pattern.matcher(n).matches());
  }
}
