package dev.ddmin.input;

import static java.util.stream.Collectors.toSet;

import dev.ddmin.input.FileChange.Version;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells which new files are old ones under another name. */
final class Renaming {
  private static final int MAX_PAIRS = 250_000;
  private static final double LEAST_SHARE = 0.5;

  private Renaming() {}

  /** For each new path that has one, the file that it was: equal, or with half its lines. */
  static Map<String, Version> origins(List<Version> gone, List<Version> arrived) {
    Map<Bytes, Deque<Version>> byContent = new HashMap<>();
    for (Version old : gone) {
      if (isComparable(old)) {
        byContent.computeIfAbsent(old.entry().content(), key -> new ArrayDeque<>()).add(old);
      }
    }
    Map<String, Version> origins = new HashMap<>();
    Set<String> taken = new HashSet<>();
    List<Version> unmatched = new ArrayList<>();
    for (Version fresh : arrived) {
      Deque<Version> equal = byContent.get(fresh.entry().content());
      if (isComparable(fresh) && equal != null && !equal.isEmpty()) {
        taken.add(equal.element().path());
        origins.put(fresh.path(), equal.remove());
      } else if (fresh.isText()) {
        unmatched.add(fresh);
      }
    }
    List<Version> left =
        gone.stream().filter(v -> v.isText() && !taken.contains(v.path())).toList();
    if (!left.isEmpty() && (long) left.size() * unmatched.size() <= MAX_PAIRS) {
      addSimilar(new ArrayList<>(left), unmatched, origins);
    }
    return origins;
  }

  private static void addSimilar(
      List<Version> gone, List<Version> arrived, Map<String, Version> origins) {
    List<Set<Integer>> goneLines = new ArrayList<>(gone.stream().map(Renaming::lines).toList());
    for (Version fresh : arrived) {
      Set<Integer> lines = lines(fresh);
      int best = -1;
      double most = LEAST_SHARE;
      for (int i = 0; i < gone.size(); i++) {
        Set<Integer> other = goneLines.get(i);
        double larger = Math.max(1, Math.max(lines.size(), other.size()));
        if (Math.min(lines.size(), other.size()) / larger > most) {
          double share = lines.stream().filter(other::contains).count() / larger;
          best = share > most ? i : best;
          most = Math.max(most, share);
        }
      }
      if (best >= 0) {
        origins.put(fresh.path(), gone.remove(best));
        goneLines.remove(best);
      }
    }
  }

  private static boolean isComparable(Version version) {
    return version.entry().kind() == FileTree.Kind.FILE && !version.entry().content().isEmpty();
  }

  private static Set<Integer> lines(Version version) {
    Bytes content = version.entry().content();
    return content.latin1().lines().map(String::hashCode).collect(toSet());
  }
}
