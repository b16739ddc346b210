package dev.ddmin.debug.program;

import dev.ddmin.input.Span;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The changes of a repair, to the source as it was read.
 *
 * @param edits the changes within each point
 * @param guards the condition under which a statement is now run
 */
public record Patch(
    Map<Point, List<Splice>> edits,
    Set<Point> removed,
    Map<Point, String> guards,
    List<Insertion> insertions) {
  public static final Patch NONE = new Patch(Map.of(), Set.of(), Map.of(), List.of());

  /**
   * A new statement.
   *
   * @param isLate whether the program stops at the next point before it is run, rather than after
   */
  public record Insertion(Statement.Gap gap, boolean isLate, String text) {}

  public Set<Point> changedPoints() {
    return Stream.of(edits.keySet(), removed, guards.keySet())
        .flatMap(Set::stream)
        .collect(Collectors.toSet());
  }

  public List<Splice> splices() {
    return edits.values().stream().flatMap(List::stream).toList();
  }

  /** Whether it says the same as another, wherever in their blocks the two insert. */
  public boolean isLike(Patch other) {
    return edits.equals(other.edits)
        && removed.equals(other.removed)
        && guards.equals(other.guards)
        && insertedTexts().equals(other.insertedTexts());
  }

  private Set<Map.Entry<Span, String>> insertedTexts() {
    return insertions.stream()
        .map(insertion -> Map.entry(insertion.gap.block(), insertion.text))
        .collect(Collectors.toSet());
  }
}
