package dev.ddmin.report.live;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * A small bar chart.
 *
 * @param heights of the bars, from 0 to 1
 */
record Chart(List<Double> heights) {
  private static final int EIGHTHS = 8;

  /** Sizes in order of time. The scale is logarithmic, or the last 1% would be a flat line. */
  static Chart ofSizes(List<Long> sizes, long largest, int width) {
    int bars = Math.min(width, sizes.size());
    List<Double> heights = new ArrayList<>();
    for (int bar = 0; bar < bars; bar++) {
      long size = sizes.get(bars == 1 ? sizes.size() - 1 : bar * (sizes.size() - 1) / (bars - 1));
      heights.add(Math.log1p((double) size) / Math.log1p((double) Math.max(1, largest)));
    }
    return new Chart(heights);
  }

  /** Each bar is the mean of the commits that fall to it, against the highest bar. */
  static Chart ofProbabilities(List<Double> probabilities, int width) {
    long commits = probabilities.size();
    double[] means = new double[width];
    for (int bar = 0; bar < width; bar++) {
      int from = (int) (bar * commits / width);
      int to = Math.max(from + 1, (int) ((bar + 1) * commits / width));
      means[bar] = probabilities.subList(from, to).stream().mapToDouble(p -> p).sum() / (to - from);
    }
    double highest = Math.max(Double.MIN_VALUE, Arrays.stream(means).max().orElse(0));
    return new Chart(Arrays.stream(means).mapToObj(mean -> mean / highest).toList());
  }

  /** From the top down. Even the lowest bar shows, so that there is a base line. */
  List<String> rows(int count, TerminalStyle look) {
    List<String> rows = new ArrayList<>();
    for (int row = 0; row < count; row++) {
      StringBuilder text = new StringBuilder();
      for (double height : heights) {
        int filled = Math.max(1, (int) Math.round(height * count * EIGHTHS)) - row * EIGHTHS;
        text.append(look.bars().charAt(Math.max(0, Math.min(EIGHTHS, filled))));
      }
      rows.add(text.toString().stripTrailing());
    }
    Collections.reverse(rows);
    return rows;
  }
}
