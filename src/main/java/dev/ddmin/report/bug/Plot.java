package dev.ddmin.report.bug;

import static java.util.Locale.ROOT;

import dev.ddmin.core.Outcome;
import dev.ddmin.message.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** The size of each run's candidate, by outcome. Shapes differ as well as colours. */
final class Plot {
  private static final int LEFT = 90;
  private static final int RIGHT = 860;
  private static final int TOP = 40;
  private static final int BOTTOM = 280;
  private static final int WIDE_RANGE = 30;
  private static final int TICKS = 6;
  // Failures last, so that they lie on top.
  private static final List<Outcome> LAYERS =
      List.of(Outcome.UNRESOLVED, Outcome.PASS, Outcome.FAIL);

  private record Run(long number, long size, Outcome outcome) {}

  private final List<Run> runs = new ArrayList<>();
  private String unit = "";
  private long earlier;

  /** Each session counts its runs from 1. */
  void beginSession() {
    earlier = runs.stream().mapToLong(Run::number).max().orElse(0);
  }

  /** Runs in another unit than the first are left out: they belong to another search. */
  void add(long number, long size, Outcome outcome, String unit) {
    if (runs.isEmpty() || this.unit.equals(unit)) {
      runs.add(new Run(earlier + number, size, outcome));
      this.unit = unit;
    }
  }

  String svg() {
    long last = runs.stream().mapToLong(Run::number).max().orElse(1);
    long most = runs.stream().mapToLong(Run::size).reduce(1, Math::max);
    long least =
        runs.stream().mapToLong(Run::size).filter(size -> size > 0).reduce(most, Math::min);
    boolean log = unit.equals("byte") && most > WIDE_RANGE * least;
    LongToDoubleFunction x = number -> LEFT + (RIGHT - LEFT) * (double) number / last;
    LongToDoubleFunction y =
        size ->
            BOTTOM
                - (BOTTOM - TOP)
                    * (log
                        ? Math.log1p((double) size) / Math.log1p((double) most)
                        : (double) size / most);
    StringBuilder svg = new StringBuilder();
    svg.append(
        "<svg viewBox=\"0 0 880 325\" role=\"img\" aria-label=\"Size over runs, by outcome\">\n");
    for (long size : log ? decades(most) : ticks(most)) {
      svg.append(
          String.format(
              ROOT,
              "<path class=\"grid\" d=\"M%d %.0fH%d\"/>\n",
              LEFT,
              y.applyAsDouble(size),
              RIGHT));
      svg.append(
          label(LEFT - 8, y.applyAsDouble(size) + 4, "end", String.format(ROOT, "%,d", size)));
    }
    for (long number : ticks(last)) {
      svg.append(
          label(
              x.applyAsDouble(number), BOTTOM + 20, "middle", String.format(ROOT, "%,d", number)));
    }
    svg.append(label(LEFT - 8, TOP - 20, "end", unit + "s"))
        .append(label(RIGHT, BOTTOM + 40, "end", "run"));
    for (Outcome outcome : LAYERS) {
      List<Run> alike = runs.stream().filter(run -> run.outcome == outcome).toList();
      String name = outcome.name().toLowerCase(ROOT);
      int key = LEFT + 370 - 170 * LAYERS.indexOf(outcome);
      String points =
          alike.stream()
              .map(run -> point(x.applyAsDouble(run.number), y.applyAsDouble(run.size), outcome))
              .distinct()
              .collect(Collectors.joining());
      svg.append(
          "<path class=\"" + name + "\" d=\"" + point(key, TOP - 24, outcome) + points + "\"/>\n");
      svg.append(label(key + 10, TOP - 20, "start", name + ": " + Text.count(alike.size(), "run")));
    }
    return svg + "</svg>\n";
  }

  private static String point(double x, double y, Outcome outcome) {
    return String.format(ROOT, "M%.0f %.0f", x, y)
        + (outcome == Outcome.UNRESOLVED
            ? "m-3-3l6 6m0-6l-6 6"
            : "m-3 0a3 3 0 0 0 6 0a3 3 0 0 0-6 0");
  }

  private static String label(double x, double y, String anchor, String text) {
    return String.format(
        ROOT, "<text x=\"%.0f\" y=\"%.0f\" text-anchor=\"%s\">%s</text>\n", x, y, anchor, text);
  }

  private static long[] decades(long most) {
    return LongStream.concat(LongStream.of(0), LongStream.iterate(10, n -> n <= most, n -> 10 * n))
        .toArray();
  }

  /** From zero, in steps of 1, 2 or 5 times a power of ten. */
  private static long[] ticks(long most) {
    long step =
        LongStream.iterate(1, n -> 10 * n)
            .flatMap(power -> LongStream.of(power, 2 * power, 5 * power))
            .filter(size -> most / size <= TICKS)
            .findFirst()
            .orElseThrow();
    return LongStream.iterate(0, n -> n <= most, n -> n + step).toArray();
  }
}
