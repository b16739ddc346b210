package dev.ddmin.input.settings;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds which entries of two containers are the same setting. */
final class Pairing {
  // A value that more items have says little about which is which.
  private static final int MOST_HOLDERS = 8;
  private static final Set<String> IDENTIFIERS = Set.of("name", "id", "key");
  private static final int WEIGHT_OF_IDENTIFIER = 10;

  private static final Pattern ESCAPE = Pattern.compile("\\\\u(\\p{XDigit}{4})");

  private record Name(String key, boolean isSection) {}

  private record Likeness(Entry failing, Entry passing, double score) {}

  private final Map<Entry, Entry> partners = new HashMap<>();
  private final Set<Entry> taken = new HashSet<>();

  private Pairing() {}

  /** The passing partner of each failing child that has one. */
  static Map<Entry, Entry> of(Entry passing, Entry failing) {
    Pairing pairing = new Pairing();
    Map<Name, List<Entry>> old = byName(passing);
    byName(failing)
        .forEach((name, fresh) -> pairing.pair(old.getOrDefault(name, List.of()), fresh));
    return pairing.partners;
  }

  private static Map<Name, List<Entry>> byName(Entry container) {
    return container.children.stream()
        .collect(groupingBy(entry -> new Name(spelled(entry), entry.isSection)));
  }

  /** One writer escapes the letters beyond ASCII, and another does not. */
  private static String spelled(Entry entry) {
    return ESCAPE
        .matcher(entry.source.shown(entry.key))
        .replaceAll(
            escape ->
                Matcher.quoteReplacement(
                    String.valueOf((char) Integer.parseInt(escape.group(1), 16))));
  }

  /** There are several of one name in a list, and where a key is repeated. */
  private void pair(List<Entry> old, List<Entry> fresh) {
    Entry first = fresh.get(0);
    // Of a repeated key the first or the last counts, whatever its value.
    boolean isRepeated = !first.key.isEmpty() && !first.isSection;
    if (old.size() == fresh.size() && (old.size() == 1 || isRepeated)) {
      IntStream.range(0, old.size()).forEach(i -> link(fresh.get(i), old.get(i)));
    } else if (!old.isEmpty()) {
      pairEqual(old, fresh);
      pairAlike(free(old), unpaired(fresh));
      pairByPlace(old, fresh);
    }
  }

  private void pairEqual(List<Entry> old, List<Entry> fresh) {
    int shorter = Math.min(old.size(), fresh.size());
    for (int i = 0; i < shorter; i++) {
      Entry before = old.get(i);
      boolean isAligned = old.size() == fresh.size() || i == 0 || taken.contains(old.get(i - 1));
      if (isAligned && before.fingerprint == fresh.get(i).fingerprint) {
        link(fresh.get(i), before);
      }
    }
    Map<Long, Deque<Entry>> equal =
        free(old).stream()
            .collect(groupingBy(entry -> entry.fingerprint, toCollection(ArrayDeque::new)));
    for (Entry entry : unpaired(fresh)) {
      Deque<Entry> twins = equal.get(entry.fingerprint);
      if (twins != null && !twins.isEmpty()) {
        link(entry, twins.remove());
      }
    }
  }

  /** By the rare values that they share, and most of all by their names. */
  private void pairAlike(List<Entry> old, List<Entry> fresh) {
    Map<String, List<Entry>> holders = new HashMap<>();
    for (Entry entry : old) {
      features(entry)
          .keySet()
          .forEach(
              feature -> holders.computeIfAbsent(feature, any -> new ArrayList<>()).add(entry));
    }
    List<Likeness> likenesses = new ArrayList<>();
    for (Entry entry : fresh) {
      Map<Entry, Double> scores = new HashMap<>();
      features(entry)
          .forEach(
              (feature, weight) -> {
                List<Entry> others = holders.getOrDefault(feature, List.of());
                if (others.size() <= MOST_HOLDERS) {
                  others.forEach(other -> scores.merge(other, weight / others.size(), Double::sum));
                }
              });
      scores.forEach((other, score) -> likenesses.add(new Likeness(entry, other, score)));
    }
    likenesses.sort(
        Comparator.comparingDouble((Likeness pair) -> -pair.score)
            .thenComparingInt(pair -> Math.abs(pair.failing.index - pair.passing.index))
            .thenComparingInt(pair -> pair.failing.index)
            .thenComparingInt(pair -> pair.passing.index));
    likenesses.forEach(pair -> link(pair.failing, pair.passing));
  }

  /** The values within an entry, each with its key, and how much each says. */
  private static Map<String, Double> features(Entry item) {
    Map<String, Double> features = new HashMap<>();
    for (Entry entry : item.subtree()) {
      if (entry.children.isEmpty() && !entry.equals(item)) {
        int depth = entry.depth - item.depth;
        boolean identifies = IDENTIFIERS.contains(entry.key.toLowerCase(Locale.ROOT));
        features.put(
            depth + " " + entry.key + "=" + entry.value(),
            (identifies ? WEIGHT_OF_IDENTIFIER : 1.0) / depth);
      }
    }
    return features;
  }

  /** What follows two partners has changed, and so has the only one left on each side. */
  private void pairByPlace(List<Entry> old, List<Entry> fresh) {
    Map<Entry, Integer> places = new HashMap<>();
    old.forEach(entry -> places.put(entry, places.size()));
    int next = 0;
    for (Entry entry : fresh) {
      if (next < old.size()) {
        link(entry, old.get(next));
      }
      next = places.getOrDefault(partners.getOrDefault(entry, entry), next - 1) + 1;
    }
    if (free(old).size() == 1 && unpaired(fresh).size() == 1) {
      link(unpaired(fresh).get(0), free(old).get(0));
    }
  }

  /** Unless either has a partner. */
  private void link(Entry failing, Entry passing) {
    if (!partners.containsKey(failing) && taken.add(passing)) {
      partners.put(failing, passing);
    }
  }

  private List<Entry> free(List<Entry> old) {
    return old.stream().filter(entry -> !taken.contains(entry)).toList();
  }

  private List<Entry> unpaired(List<Entry> fresh) {
    return fresh.stream().filter(entry -> !partners.containsKey(entry)).toList();
  }
}
