package dev.ddmin.locate;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.coverage.Line;
import dev.ddmin.coverage.Point;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Says how well each point sets the failing runs apart. A passing run shares its blame among the
 * lines that it misses, so the nearest runs have the most to say.
 */
final class Blame {
  // A point that runs too seldom says less than one that does not run.
  private static final double TOO_SELDOM = 0.7;
  // A failing run that does without a point may have met another bug, which fails alike.
  private static final double IF_CLEARED = 0.4;

  private Blame() {}

  /** From 0 to 1 for each point. */
  static double[] of(Spectrum spectrum) {
    List<Profile> controls = spectrum.nearest();
    List<Profile> failing = spectrum.runs(FAIL);
    double[] blame = of(spectrum.points(), controls, spectrum::needed);
    double[] lenient =
        of(spectrum.points(), controls, point -> Math.max(1, spectrum.needed(point)));
    for (int point = 0; point < blame.length; point++) {
      if (spectrum.needed(point) == 0) {
        blame[point] =
            IF_CLEARED * lenient[point] * Spectrum.reaching(failing, point, 1) / failing.size();
      }
    }
    return blame;
  }

  /** Half is for the nearest run that misses a point, and half for how many near ones do. */
  private static double[] of(List<Point> points, List<Profile> controls, IntUnaryOperator needed) {
    // The points of a line are next to each other.
    int[] lines = new int[points.size()];
    for (int point = 1; point < lines.length; point++) {
      lines[point] =
          lines[point - 1]
              + (Line.of(points.get(point)).equals(Line.of(points.get(point - 1))) ? 0 : 1);
    }
    double[] sharpest = new double[points.size()];
    double[] shares = new double[points.size()];
    for (Profile run : controls) {
      int[] missed =
          IntStream.range(0, lines.length)
              .filter(point -> run.counts().at(point) < needed.applyAsInt(point))
              .toArray();
      IntToDoubleFunction degree = point -> run.counts().at(point) == 0 ? 1 : TOO_SELDOM;
      double[] ofLines = new double[points.size()];
      for (int point : missed) {
        ofLines[lines[point]] = Math.max(ofLines[lines[point]], degree.applyAsDouble(point));
      }
      double distance = Math.max(1, Arrays.stream(ofLines).sum());
      for (int point : missed) {
        sharpest[point] =
            Math.max(sharpest[point], degree.applyAsDouble(point) / Math.sqrt(distance));
        shares[point] += degree.applyAsDouble(point) / distance;
      }
    }
    double mostSharp = Math.max(Double.MIN_NORMAL, Arrays.stream(sharpest).max().orElse(0));
    double mostShares = Math.max(Double.MIN_NORMAL, Arrays.stream(shares).max().orElse(0));
    return IntStream.range(0, points.size())
        .mapToDouble(point -> (sharpest[point] / mostSharp + shares[point] / mostShares) / 2)
        .toArray();
  }
}
