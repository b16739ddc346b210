package dev.ddmin.input.settings;

import dev.ddmin.input.settings.Entry.Style;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What two files have for one key or item. One of them may have nothing. */
final class Setting {
  private static final int PLACE_BITS = 32;

  final @Nullable Entry passing;
  @Nullable Entry failing;
  final @Nullable Setting parent;
  final List<Setting> children = new ArrayList<>();
  // The columns by which the failing file's text is moved to fit the passing file's.
  final int shift;
  // Its rank among its siblings: at first, and once it is moved to where the failing file has it.
  long place;
  long newPlace;

  Setting(@Nullable Entry passing, @Nullable Entry failing, @Nullable Setting parent) {
    this.passing = passing;
    this.failing = failing;
    this.parent = parent;
    shift = parent == null ? 0 : parent.shiftOfChildren();
  }

  /** The entry that lends it its comments and commas. */
  Entry own() {
    return passing != null ? passing : Objects.requireNonNull(failing);
  }

  boolean isInBoth() {
    return passing != null && failing != null;
  }

  /** Whether it has a value in each file whose entries can be mixed. */
  boolean isMixable() {
    return passing != null
        && failing != null
        && passing.style != Style.SCALAR
        && passing.style == failing.style
        && passing.isList == failing.isList
        && (passing.properties.equals(failing.properties)
            || (passing.style == Style.BLOCK && !passing.isInline && !failing.isInline));
  }

  /** Whether it differs by itself, and not only by what it holds. */
  boolean differs() {
    if (passing == null || failing == null) {
      return own().children.isEmpty();
    }
    return isMixable()
        ? !passing.properties.equals(failing.properties)
        : !passing.value().equals(failing.value());
  }

  /** Finds its children. */
  void expand() {
    if (passing != null && failing != null) {
      if (isMixable()) {
        pairChildren(passing, failing);
      }
      return;
    }
    for (Entry entry : own().children) {
      add(passing == null ? null : entry, passing == null ? entry : null, rank(entry.index, 0));
    }
  }

  private void pairChildren(Entry before, Entry after) {
    Map<Entry, Entry> partners = Pairing.of(before, after);
    Map<Entry, Entry> inverse = new HashMap<>();
    partners.forEach((fresh, old) -> inverse.put(old, fresh));
    before.children.forEach(old -> add(old, inverse.get(old), rank(old.index, 0)));
    Set<Entry> staying = inOrder(after.children, partners);
    List<Setting> asFailing = new ArrayList<>();
    int anchor = -1;
    for (Entry fresh : after.children) {
      Entry old = partners.get(fresh);
      Setting child =
          old == null ? add(null, fresh, rank(anchor, fresh.index + 1)) : children.get(old.index);
      if (old != null && staying.contains(old)) {
        anchor = old.index;
      } else {
        child.newPlace = rank(anchor, fresh.index + 1);
      }
      asFailing.add(child);
    }
    keepAmongNamesakes(asFailing);
  }

  /** An added entry that repeats a key must be on the right side of the others, to count or not. */
  private static void keepAmongNamesakes(List<Setting> asFailing) {
    Map<String, Setting> nearest = new HashMap<>();
    for (int i = asFailing.size() - 1; i >= 0; i--) {
      Setting child = asFailing.get(i);
      Setting later = nearest.put(child.own().key, child);
      if (child.passing == null && later != null && child.place >= later.place) {
        child.place = later.place - 1;
      }
    }
    nearest.clear();
    for (Setting child : asFailing) {
      Setting earlier = nearest.put(child.own().key, child);
      if (child.passing == null && earlier != null && child.place <= earlier.place) {
        child.place = earlier.place + 1;
      }
    }
  }

  /** The most passing entries that are in the same order in both files. */
  private static Set<Entry> inOrder(List<Entry> failing, Map<Entry, Entry> partners) {
    record Run(Entry last, @Nullable Run before) {}
    // For each length, the run that ends earliest, by the place of its end.
    TreeMap<Integer, Run> runs = new TreeMap<>();
    for (Entry fresh : failing) {
      Entry old = partners.get(fresh);
      if (old != null) {
        Map.Entry<Integer, Run> shorter = runs.lowerEntry(old.index);
        runs.tailMap(old.index, false).pollFirstEntry();
        runs.put(old.index, new Run(old, shorter == null ? null : shorter.getValue()));
      }
    }
    Set<Entry> longest = new HashSet<>();
    for (Run run = runs.isEmpty() ? null : runs.lastEntry().getValue();
        run != null;
        run = run.before) {
      longest.add(run.last);
    }
    return longest;
  }

  private Setting add(@Nullable Entry old, @Nullable Entry fresh, long rank) {
    Setting child = new Setting(old, fresh, this);
    child.place = rank;
    child.newPlace = rank;
    children.add(child);
    return child;
  }

  /** So far after the passing file's entry with this index. */
  private static long rank(int index, int after) {
    return ((long) index << PLACE_BITS) + after;
  }

  private int shiftOfChildren() {
    return passing != null && failing != null && passing.style == Style.BLOCK
        ? passing.column() - failing.column()
        : shift;
  }
}
