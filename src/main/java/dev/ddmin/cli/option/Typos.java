package dev.ddmin.cli.option;

import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Finds the word that the user meant. Picocli's own guess goes by the first two letters alone. */
public final class Typos {
  private static final int SHORTEST_ABBREVIATION = 3;

  private Typos() {}

  /** The nearest of the known words, if any is near. Leading dashes and case do not count. */
  static List<String> nearest(String given, Collection<String> known) {
    String word = bare(given);
    int allowed = word.length() < SHORTEST_ABBREVIATION ? 0 : Math.max(1, word.length() / 3);
    int least = known.stream().mapToInt(other -> distance(word, bare(other))).min().orElse(0);
    return known.stream()
        .filter(
            other ->
                least <= allowed
                    ? distance(word, bare(other)) == least
                    : allowed > 0 && bare(other).startsWith(word))
        .sorted()
        .toList();
  }

  /** A question to follow a sentence that lacks its full stop, or nothing. */
  public static String suggestion(String given, Collection<String> known) {
    List<String> near = nearest(given, known);
    return near.isEmpty() ? "" : ". Did you mean " + String.join(" or ", near) + "?";
  }

  private static String bare(String word) {
    return word.replaceFirst("^-+", "").toLowerCase(Locale.ROOT);
  }

  /** How many letters must be added, dropped, replaced, or swapped with their neighbour. */
  private static int distance(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replaced = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replaced, 1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], 1 + cost[i - 2][j - 2]);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
