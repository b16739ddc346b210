package dev.ddmin.reduce.search;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.input.Span;
import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Spans;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The moves that lost the failure, and those found doubtful. A cache of contents forgets them as
 * soon as anything else changes; this follows them through every later edit.
 */
record RejectedEdits(Map<Key, Loss> losses, Map<Key, Doubt> doubts) {
  static final RejectedEdits EMPTY = new RejectedEdits(Map.of(), Map.of());

  /**
   * How a move lost the failure.
   *
   * @param size that of the text then
   * @param count how often it has
   * @param root whether its place is needed although nothing names it
   * @param essential whether its place is needed for the failure
   */
  record Loss(int size, int count, boolean root, boolean essential) {
    private Loss then(Loss later) {
      return new Loss(
          later.size, count + later.count, root || later.root, essential || later.essential);
    }
  }

  boolean has(Key key) {
    return losses.containsKey(key);
  }

  RejectedEdits with(Map<Key, Loss> lost, Map<Key, Doubt> doubted) {
    RejectedEdits more = new RejectedEdits(new HashMap<>(losses), new HashMap<>(doubts));
    lost.forEach((key, loss) -> more.losses.merge(key, loss, Loss::then));
    more.doubts.putAll(doubted);
    return more;
  }

  /** With every loss at this size at least. Roots stay as they are. */
  RejectedEdits aged(int size) {
    Map<Key, Loss> older = new HashMap<>(losses);
    older.replaceAll(
        (key, loss) ->
            loss.root
                ? loss
                : new Loss(Math.max(size, loss.size), loss.count, false, loss.essential));
    return new RejectedEdits(older, doubts);
  }

  RejectedEdits onlyRoots() {
    Map<Key, Loss> roots = new HashMap<>(losses);
    roots.values().removeIf(loss -> !loss.root);
    return new RejectedEdits(roots, Map.of());
  }

  Spans places(Predicate<Loss> chosen) {
    return new Spans(
        losses.entrySet().stream()
            .filter(entry -> chosen.test(entry.getValue()))
            .map(entry -> entry.getKey().place()));
  }

  /** The same memory for the text that an edit gave. */
  RejectedEdits after(Edit edit, Bytes edited) {
    Shift shift = new Shift(edit, edited);
    RejectedEdits moved = new RejectedEdits(new HashMap<>(), new HashMap<>());
    losses.forEach(
        (key, loss) ->
            shift.apply(key).ifPresent(to -> moved.losses.merge(to, loss, RejectedEdits::later)));
    // Whether a name dangles changes with every use that goes, and is quick to find out again.
    doubts.forEach(
        (key, doubt) ->
            shift
                .apply(key)
                .filter(to -> doubt == Doubt.BREAKS_SYNTAX && isAsLong(key.place(), to.place()))
                .ifPresent(to -> moved.doubts.put(to, doubt)));
    return moved;
  }

  private static Loss later(Loss one, Loss other) {
    return one.size >= other.size ? one.then(other) : other.then(one);
  }

  private static boolean isAsLong(Span one, Span other) {
    return one.end() - one.start() == other.end() - other.start();
  }
}
