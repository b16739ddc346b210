package dev.ddmin.core.culprit;

import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.SplittableRandom;

/** Prints the table of docs/metric.md. Arguments: the number of histories, and the seed. */
public final class MetricSimulation {
  private static final List<List<Integer>> LINE =
      BisectionSimulation.line(BisectionSimulation.COMMITS);
  private static final int FEW_RUNS = 40;

  /**
   * Shares of the level.
   *
   * @param noise the standard deviation of a reading
   * @param outliers how many readings are twice what they should be
   */
  record Shape(String name, double step, double noise, double outliers) {}

  static final Shape USUAL = new Shape("a step of 20%, noise of 5%", 0.2, 0.05, 0);
  static final Shape FLAT = new Shape("no step, noise of 5%", 0, 0.05, 0);

  /** Of all histories: how many had the right answer, a wrong commit, and the right one soon. */
  record Score(int right, int wrongCommit, int soon, double meanRuns) {}

  private static final class World {
    private final Shape shape;
    private final SplittableRandom random;
    private final int culprit;
    private int runs;

    World(Shape shape, SplittableRandom random) {
      this.shape = shape;
      this.random = random;
      culprit = 1 + random.nextInt(BisectionSimulation.COMMITS);
    }

    double read(int commit) {
      runs++;
      double level = commit >= culprit ? 1 + shape.step : 1;
      return level
          * (1 + shape.noise * random.nextGaussian())
          * (random.nextDouble() < shape.outliers ? 2 : 1);
    }

    List<Integer> search() {
      Levels measured = Levels.UNMEASURED;
      while (!measured.areSettled()) {
        measured = measured.plus(read(0), read(BisectionSimulation.COMMITS));
      }
      Levels levels = measured;
      return levels.differ()
          ? Bisection.of(LINE, 0.999, OptionalDouble.empty(), 1)
              .judgedBy(levels)
              .search(List.of())
              .run(probe -> levels.judge(read(probe.commit())))
              .blamed()
          : List.of();
    }
  }

  private MetricSimulation() {}

  public static void main(String[] args) {
    int histories = args.length > 0 ? Integer.parseInt(args[0]) : 1000;
    long seed = args.length > 1 ? Long.parseLong(args[1]) : 2026;
    System.out.println("| metric | right | wrong commit | mean runs | right within 40 runs |");
    System.out.println("|---".repeat(5) + "|");
    for (Shape shape :
        List.of(
            new Shape("a step of 20%, no noise", 0.2, 0, 0),
            USUAL,
            new Shape("the same, and one reading in 20 doubled", 0.2, 0.05, 0.05),
            new Shape("a step of 10%, noise of 5%", 0.1, 0.05, 0),
            FLAT)) {
      Score score = score(shape, histories, seed);
      System.out.printf(
          Locale.ROOT,
          "| %s | %.1f%% | %d | %.1f | %.1f%% |%n",
          shape.name,
          100.0 * score.right / histories,
          score.wrongCommit,
          score.meanRuns,
          100.0 * score.soon / histories);
    }
  }

  static Score score(Shape shape, int histories, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int right = 0;
    int wrongCommit = 0;
    int soon = 0;
    double runs = 0;
    for (int i = 0; i < histories; i++) {
      World world = new World(shape, random.split());
      List<Integer> blamed = world.search();
      boolean isRight = blamed.equals(shape.step == 0 ? List.of() : List.of(world.culprit));
      right += isRight ? 1 : 0;
      wrongCommit += isRight || blamed.isEmpty() ? 0 : 1;
      soon += isRight && world.runs <= FEW_RUNS ? 1 : 0;
      runs += world.runs;
    }
    return new Score(right, wrongCommit, soon, runs / histories);
  }
}
