package dev.ddmin.input.settings;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.ddmin.input.Bytes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What differs between two settings files, key by key, whatever the order of the keys. */
public final class KeyDiff {
  /** One step from the passing file to the failing one: a key's value, or its place. */
  public static final class Change {
    final Setting setting;
    final boolean isMove;

    private Change(Setting setting, boolean isMove) {
      this.setting = setting;
      this.isMove = isMove;
    }
  }

  private final SettingsFile passing;
  // Each before its children, in the order of the passing file.
  private final List<Setting> settings = new ArrayList<>();
  // For keys of the failing file that the passing one writes in another way: that one's.
  private final Map<Setting, Setting> rewritten = new HashMap<>();
  private final Set<String> values;

  public KeyDiff(SettingsFile passing, SettingsFile failing) throws Unreadable {
    this.passing = passing;
    Setting root = new Setting(passing.root, failing.root, null);
    if (passing.root.source.encoding != failing.root.source.encoding) {
      throw new Unreadable("the other side has another encoding");
    }
    if (!root.isMixable()) {
      throw new Unreadable("the sides are not two objects or two lists");
    }
    Deque<Setting> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty()) {
      Setting setting = pending.pop();
      settings.add(setting);
      setting.expand();
      for (int i = setting.children.size() - 1; i >= 0; i--) {
        pending.push(setting.children.get(i));
      }
    }
    values = Stream.concat(passing.values(), failing.values()).collect(toSet());
    pairByPath();
  }

  /** The changes of values. Those within one added or removed section or item are one group. */
  public List<List<Change>> ofValues() {
    return List.copyOf(byOutermost().values());
  }

  /** The changes of order, each as a group of its own. */
  public List<List<Change>> ofOrder() {
    return settings.stream()
        .filter(setting -> setting.place != setting.newPlace)
        .map(setting -> List.of(new Change(setting, true)))
        .toList();
  }

  /** The passing file with these changes. */
  public Bytes apply(List<Change> chosen) {
    return chosen.isEmpty() ? passing.bytes : Merge.of(settings, chosen);
  }

  /**
   * Whether a mix of the two files parses, and has only values that one of them has. An alias may
   * have lost its anchor, or a mapping its last key.
   */
  public boolean isSound(Bytes mix) {
    try {
      return SettingsFile.read(passing.format, mix).values().allMatch(values::contains);
    } catch (Unreadable e) {
      return false;
    }
  }

  /** The keys whose values differ; if there are none, those that have moved. */
  public List<KeyChange> keys() {
    List<Setting> changed = new ArrayList<>();
    byOutermost()
        .forEach((whole, parts) -> changed.add(parts.size() == 1 ? parts.get(0).setting : whole));
    if (!changed.isEmpty()) {
      return changed.stream().map(setting -> describe(setting, setting.isMixable())).toList();
    }
    return ofOrder().stream()
        .map(move -> describe(move.get(0).setting, false))
        .map(key -> new KeyChange(key.path(), key.failing(), key.failing()))
        .toList();
  }

  private Map<Setting, List<Change>> byOutermost() {
    return settings.stream()
        .filter(setting -> setting.differs() && !rewritten.containsKey(setting))
        .map(setting -> new Change(setting, false))
        .collect(groupingBy(change -> outermost(change.setting), LinkedHashMap::new, toList()));
  }

  private static Setting outermost(Setting setting) {
    Setting whole = setting;
    while (!whole.isInBoth() && whole.parent != null && !whole.parent.isInBoth()) {
      whole = whole.parent;
    }
    return whole;
  }

  /** One file may have {@code pool.min = 1} where the other has a section, or braces. */
  private void pairByPath() {
    Map<String, List<Setting>> alone =
        settings.stream()
            .filter(setting -> !setting.isInBoth() && setting.own().isSimple())
            .sorted(Comparator.comparing(setting -> setting.passing == null))
            .collect(groupingBy(setting -> setting.own().path()));
    // The number of an item is no name.
    alone.keySet().removeIf(path -> path.contains("["));
    for (List<Setting> pair : alone.values()) {
      if (pair.size() == 2 && pair.get(0).failing == null && pair.get(1).passing == null) {
        pair.get(0).failing = pair.get(1).failing;
        rewritten.put(pair.get(1), pair.get(0));
      }
    }
    // A section cannot add to what braces have closed. Then the one must go for the other to come.
    if (!rewritten.isEmpty()
        && !isSound(apply(ofValues().stream().flatMap(List::stream).toList()))) {
      rewritten.values().forEach(setting -> setting.failing = null);
      rewritten.clear();
    }
  }

  private static KeyChange describe(Setting setting, boolean byProperties) {
    Entry named = Objects.requireNonNullElse(setting.failing, setting.own());
    String path = named.source.shown(named.path());
    return new KeyChange(
        path.isEmpty() ? "." : path,
        shown(setting.passing, byProperties),
        shown(setting.failing, byProperties));
  }

  private static @Nullable String shown(@Nullable Entry entry, boolean byProperties) {
    return entry == null
        ? null
        : entry.source.shown(byProperties ? entry.properties : entry.value());
  }
}
