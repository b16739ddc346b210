package dev.ddmin.locate;

import dev.ddmin.coverage.Line;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A few lines to read together.
 *
 * @param focus the most suspect of them
 * @param score from 0 to 1, where the first region has 1
 */
public record Region(Suspect focus, int start, int end, double score) {
  private static final int MOST = 100;
  private static final int LONGEST = 10;
  private static final int WIDEST_GAP = 4;
  // A region takes in the lines that have this much of its focus's score.
  private static final double SHARE = 1.0 / 3;
  // Whoever has read a part of a function has seen something of the rest.
  private static final double SEEN = 0.9;

  /** Groups suspects, of which the likeliest come first. No two regions overlap. */
  static List<Region> of(List<Suspect> suspects) {
    Map<Line, Suspect> left = new LinkedHashMap<>();
    suspects.stream()
        .limit(MOST * LONGEST * 10L)
        .forEach(suspect -> left.put(suspect.line(), suspect));
    Map<Line, Double> unseen = new HashMap<>();
    ToDoubleFunction<Suspect> worth =
        suspect -> suspect.score() * unseen.getOrDefault(functionOf(suspect), 1.0);
    Set<Line> taken = new HashSet<>();
    List<Region> regions = new ArrayList<>();
    while (!left.isEmpty() && regions.size() < MOST) {
      Suspect focus = Collections.max(left.values(), Comparator.comparingDouble(worth));
      int line = focus.line().number();
      Region region =
          new Region(focus, line, line, worth.applyAsDouble(focus) / suspects.get(0).score());
      for (Region larger = region.grown(left, taken);
          !larger.equals(region);
          larger = region.grown(left, taken)) {
        region = larger;
      }
      region.lines().forEach(left::remove);
      region.lines().forEach(taken::add);
      unseen.merge(functionOf(focus), SEEN, (before, now) -> before * now);
      regions.add(region);
    }
    return regions;
  }

  /** With the likeliest line that is near enough, if there is one. */
  private Region grown(Map<Line, Suspect> left, Set<Line> taken) {
    return IntStream.concat(
            IntStream.range(0, WIDEST_GAP).map(gap -> start - 1 - gap),
            IntStream.rangeClosed(end + 1, end + WIDEST_GAP))
        .mapToObj(number -> left.get(new Line(focus.line().file(), number)))
        .filter(
            other ->
                other != null
                    && other.function() == focus.function()
                    && other.score() >= SHARE * focus.score())
        .sorted(Comparator.comparingDouble(other -> -other.score()))
        .map(
            other ->
                new Region(
                    focus,
                    Math.min(start, other.line().number()),
                    Math.max(end, other.line().number()),
                    score))
        .filter(
            larger ->
                larger.end - larger.start < LONGEST && larger.lines().noneMatch(taken::contains))
        .findFirst()
        .orElse(this);
  }

  private Stream<Line> lines() {
    return IntStream.rangeClosed(start, end)
        .mapToObj(number -> new Line(focus.line().file(), number));
  }

  private static Line functionOf(Suspect suspect) {
    return new Line(suspect.line().file(), suspect.function());
  }
}
