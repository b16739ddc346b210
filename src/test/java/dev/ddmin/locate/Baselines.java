package dev.ddmin.locate;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.coverage.Line;
import dev.ddmin.coverage.Point;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The published rankings that ddmin's own is measured against. */
final class Baselines {
  private static final int WALKS = 200;

  private final Spectrum spectrum;
  private final List<Profile> runs;
  private final int failing;

  Baselines(Spectrum spectrum) {
    this.spectrum = spectrum;
    failing = spectrum.runs(FAIL).size();
    runs = Stream.concat(spectrum.runs(FAIL).stream(), spectrum.controls().stream()).toList();
  }

  Map<Line, Double> ochiai() {
    return byLine(
        ran -> ran.get(0, failing).cardinality() / Math.sqrt(1.0 * failing * ran.cardinality()));
  }

  Map<Line, Double> relativeF1() {
    return byLine(this::relativeF1);
  }

  /**
   * Henderson and Podgurski's score-weighted random walks. Each grows a connected part of the
   * failing run's flow graph, edge by edge, and a line gets the best score of a part that has it.
   * Empty if the coverage has no edges.
   */
  Optional<Map<Line, Double>> swrw() {
    Map<List<Line>, BitSet> edges = new LinkedHashMap<>();
    for (int index = 0; index < spectrum.points().size(); index++) {
      Point point = spectrum.points().get(index);
      if (point.branch() > Point.JUMP) {
        edges.put(
            List.of(Line.of(point), new Line(point.file(), point.branch() - Point.JUMP)),
            runsThrough(index));
      }
    }
    Map<Line, Double> scores = new HashMap<>(relativeF1());
    Random random = new Random(1);
    for (int i = 0; i < WALKS; i++) {
      walk(edges, random, scores);
    }
    return Optional.of(scores).filter(any -> !edges.isEmpty());
  }

  private void walk(Map<List<Line>, BitSet> edges, Random random, Map<Line, Double> scores) {
    Set<Line> part = new HashSet<>();
    Map<List<Line>, BitSet> left = new LinkedHashMap<>(edges);
    BitSet support = new BitSet();
    support.set(0, runs.size());
    for (double score = 0; ; ) {
      // An edge is drawn by its weight: the largest of these random keys wins.
      List<Line> drawn = null;
      double largest = Double.NEGATIVE_INFINITY;
      for (Map.Entry<List<Line>, BitSet> edge : left.entrySet()) {
        if (part.isEmpty() || !Collections.disjoint(part, edge.getKey())) {
          BitSet both = (BitSet) support.clone();
          both.and(edge.getValue());
          double weight = relativeF1(both);
          double key = Math.log(random.nextDouble()) / weight;
          if (weight > 0 && weight > score && key > largest) {
            largest = key;
            drawn = edge.getKey();
          }
        }
      }
      if (drawn == null) {
        return;
      }
      support.and(left.remove(drawn));
      part.addAll(drawn);
      score = relativeF1(support);
      for (Line line : part) {
        scores.merge(line, score, Math::max);
      }
    }
  }

  /** F1, with the precision less what a guess would have. */
  private double relativeF1(BitSet ran) {
    double all = ran.cardinality();
    double gain = ran.get(0, failing).cardinality() / all - 1.0 * failing / runs.size();
    return 2 * all / (failing + all) * gain;
  }

  private Map<Line, Double> byLine(ToDoubleFunction<BitSet> measure) {
    Map<Line, Double> scores = new HashMap<>();
    for (int point = 0; point < spectrum.points().size(); point++) {
      if (spectrum.points().get(point).isLine()) {
        scores.put(
            Line.of(spectrum.points().get(point)), measure.applyAsDouble(runsThrough(point)));
      }
    }
    return scores;
  }

  private BitSet runsThrough(int point) {
    BitSet ran = new BitSet();
    IntStream.range(0, runs.size())
        .filter(run -> runs.get(run).counts().at(point) > 0)
        .forEach(ran::set);
    return ran;
  }
}
