package dev.ddmin.locate;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How far down a ranking a fault lies, after Henderson, Küçük and Podgurski, "Evaluating Automatic
 * Fault Localization Using Markov Processes" (2019). Half of the lines that tie with it count.
 */
final class RankScores {
  private static final double SAME = 1e-9;

  private RankScores() {}

  /** The standard rank score. A higher score is more suspect. */
  static double standard(double[] scores, int fault) {
    double rank = 0;
    for (double score : scores) {
      boolean ties = Math.abs(score - scores[fault]) <= SAME * Math.abs(scores[fault]);
      rank += ties ? 0.5 : score > scores[fault] ? 1 : 0;
    }
    return rank;
  }

  /**
   * The rank by how soon a reader comes to each line, who goes down the list and at each line may
   * jump to one that is linked with it.
   */
  static double hittingTime(double[] scores, boolean[][] linked, double jumpChance, int fault) {
    double[][] chain = chain(scores, linked, jumpChance);
    double[] soon = new double[scores.length];
    Arrays.setAll(soon, line -> -stepsTo(line, scores.length, chain));
    return standard(soon, fault);
  }

  /** A state for each line, and then one for each group of equal scores, the highest first. */
  private static double[][] chain(double[] scores, boolean[][] linked, double jumpChance) {
    int lines = scores.length;
    List<Double> groups =
        Arrays.stream(scores).boxed().distinct().sorted(Comparator.reverseOrder()).toList();
    double[][] chain = new double[lines + groups.size()][lines + groups.size()];
    for (int group = lines; group + 1 < chain.length; group++) {
      chain[group][group + 1] = 1.0 / (2 * lines);
      chain[group + 1][group] = (lines - 1.0) / (2 * lines);
    }
    for (int line = 0; line < lines; line++) {
      double score = scores[line];
      int group = lines + groups.indexOf(score);
      chain[group][line] = 0.5 / Arrays.stream(scores).filter(other -> other == score).count();
      boolean[] links = linked[line];
      int[] others = IntStream.range(0, lines).filter(other -> links[other]).toArray();
      chain[line][group] = others.length == 0 ? 1 : 1 - jumpChance;
      for (int other : others) {
        chain[line][other] = jumpChance / others.length;
      }
    }
    return chain;
  }

  /**
   * The expected steps from one state to another. They span hundreds of powers of ten, so the other
   * states are taken out one by one, with no subtraction. What a row lacks of 1 is a step in place.
   */
  static double stepsTo(int target, int start, double[][] chain) {
    double[][] rest = Stream.of(chain).map(double[]::clone).toArray(double[][]::new);
    double[] steps = new double[chain.length];
    Arrays.fill(steps, 1);
    for (int out = 0; out < rest.length; out++) {
      if (out == target || out == start) {
        continue;
      }
      rest[out][out] = 0;
      double leaving = Arrays.stream(rest[out]).sum();
      for (int from = 0; from < rest.length; from++) {
        double share = from > out || from == start ? rest[from][out] / leaving : 0;
        for (int to = 0; share > 0 && to < rest.length; to++) {
          rest[from][to] += share * rest[out][to];
        }
        steps[from] += share * steps[out];
        rest[from][out] = 0;
      }
    }
    return steps[start] / rest[start][target];
  }
}
