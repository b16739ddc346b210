package dev.ddmin.reduce.move;

import dev.ddmin.input.Edit;
import dev.ddmin.syntax.Node;
import java.util.List;

/**
 * One edit that a pass offers. The search makes many at once, so separators are settled only then.
 *
 * @param kind moves of a pass that are of one kind are expected to fare alike
 * @param deleted the elements that go
 * @param replaced what else changes
 * @param prior how likely its kind is to keep the failure; 0 for what its pass expects
 * @param essential whether its place is needed for the failure if the move loses it
 * @param awaited groups of words that must all be gone before it has a chance
 */
public record Move(
    String kind,
    Key key,
    List<Node> deleted,
    Edit replaced,
    double prior,
    boolean essential,
    List<List<Node>> awaited) {
  /** A move that needs no {@link Rewriter}. */
  public Move(String kind, Key key, Edit edit) {
    this(kind, key, List.of(), edit, 0, false, List.of());
  }

  public Move likely(double chance) {
    return new Move(kind, key, deleted, replaced, chance, essential, awaited);
  }

  public Move essential(boolean is) {
    return new Move(kind, key, deleted, replaced, prior, is, awaited);
  }

  public Move awaiting(List<List<Node>> words) {
    return new Move(kind, key, deleted, replaced, prior, essential, words);
  }

  /** Its edit without regard to separators. */
  public Edit outline() {
    if (deleted.isEmpty()) {
      return replaced;
    }
    Edit.Builder outline = new Edit.Builder().add(replaced);
    deleted.forEach(node -> outline.delete(node.start(), node.end()));
    return outline.build();
  }
}
