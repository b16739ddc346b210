package dev.ddmin.core.culprit;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Prints the tables of docs/bisect.md. Arguments: the number of histories, and the seed. */
public final class BisectionSimulation {
  static final int COMMITS = 1000;
  private static final List<List<Integer>> LINE = line(COMMITS);

  /** How often good and bad commits fail. If equally often, there is no culprit. */
  record Noise(String name, double good, double bad) {}

  private static final List<Noise> NOISES =
      List.of(
          new Noise("none", 0, 1),
          new Noise("good commits fail 10%", 0.1, 1),
          new Noise("good commits fail 30%", 0.3, 1),
          new Noise("good commits fail 50%", 0.5, 1),
          new Noise("bad commits fail only 70%", 0, 0.7),
          new Noise("bad commits fail only 30%", 0, 0.3),
          new Noise("good fail 15%, bad 80%", 0.15, 0.8),
          new Noise("no culprit, all fail 10%", 0.1, 0.1),
          new Noise("no culprit, all fail 50%", 0.5, 0.5));

  /** A linear history with a culprit drawn at random, and a test that counts its runs. */
  static final class World {
    private final Noise noise;
    private final SplittableRandom random;
    private final int culprit;
    private int runs;

    World(Noise noise, SplittableRandom random) {
      this.noise = noise;
      this.random = random;
      culprit = 1 + random.nextInt(COMMITS);
    }

    boolean fails(int commit) {
      runs++;
      return random.nextDouble() < (commit >= culprit ? noise.bad : noise.good);
    }

    List<Integer> truth() {
      return noise.good == noise.bad ? List.of() : List.of(culprit);
    }
  }

  /** Whom a method blames, and the probability that it gives to being wrong. */
  record Answer(List<Integer> blamed, double doubt) {}

  /** A method's record over many histories; {@code doubt} is how many it expected to get wrong. */
  record Score(int histories, int wrong, double doubt, double meanRuns) {
    String cell() {
      return format("%.1f%% in %.1f", 100.0 * (histories - wrong) / histories, meanRuns);
    }
  }

  private BisectionSimulation() {}

  public static void main(String[] args) {
    int histories = args.length > 0 ? Integer.parseInt(args[0]) : 1000;
    long seed = args.length > 1 ? Long.parseLong(args[1]) : 2026;
    System.out.println(
        "| noise | ddmin | wrong | expected | plain | 2 repeats | 4 repeats | 8 repeats |");
    System.out.println("|---".repeat(8) + "|");
    for (Noise noise : NOISES) {
      Score ours = score(noise, histories, seed, world -> ddmin(world, OptionalDouble.empty(), 1));
      StringBuilder row =
          new StringBuilder(
              format("| %s | %s | %d | %.1f |", noise.name, ours.cell(), ours.wrong, ours.doubt));
      for (int repeats : List.of(1, 2, 4, 8)) {
        Score theirs = score(noise, histories, seed, world -> bisect(world, repeats));
        row.append(' ').append(theirs.cell()).append(" |");
      }
      System.out.println(row);
    }
  }

  static Score score(Noise noise, int histories, long seed, Function<World, Answer> method) {
    SplittableRandom random = new SplittableRandom(seed);
    int wrong = 0;
    double doubt = 0;
    double runs = 0;
    for (int i = 0; i < histories; i++) {
      World world = new World(noise, random.split());
      Answer answer = method.apply(world);
      wrong += answer.blamed.equals(world.truth()) ? 0 : 1;
      doubt += answer.doubt;
      runs += world.runs;
    }
    return new Score(histories, wrong, doubt, runs / histories);
  }

  static Answer ddmin(World world, OptionalDouble flakeRate, int workers) {
    Finding finding =
        Bisection.of(LINE, 0.999, flakeRate, workers)
            .search(List.of())
            .run(probe -> world.fails(probe.commit()) ? FAIL : PASS);
    return new Answer(finding.blamed(), 1 - finding.confidence());
  }

  /** The runs of steady searches, for each culprit that is a multiple of the step. */
  static Map<Integer, List<Integer>> steadySearches(int step) {
    Map<Integer, List<Integer>> searches = new TreeMap<>();
    for (int c = step; c <= COMMITS; c += step) {
      int culprit = c;
      List<Integer> tested = new ArrayList<>();
      Bisection.of(LINE, 0.999, OptionalDouble.empty(), 1)
          .search(List.of())
          .run(
              probe -> {
                tested.add(probe.commit());
                return probe.commit() >= culprit ? FAIL : PASS;
              });
      searches.put(culprit, tested);
    }
    return searches;
  }

  /**
   * The chance that noise acts out a whole steady search for an innocent commit. It is the larger
   * part of the wrong answers, which are too rare for a small sample to count.
   */
  static double imitation(Noise noise, Map<Integer, List<Integer>> steadySearches) {
    double sum = 0;
    for (Map.Entry<Integer, List<Integer>> search : steadySearches.entrySet()) {
      int innocent = search.getKey();
      for (int culprit = 1; culprit <= COMMITS; culprit++) {
        double chance = culprit == innocent ? 0 : 1;
        for (int commit : search.getValue()) {
          double fails = commit >= culprit ? noise.bad : noise.good;
          chance *= commit >= innocent ? fails : 1 - fails;
        }
        sum += chance;
      }
    }
    return sum / steadySearches.size();
  }

  /** Bisection that trusts the ends, as git does, and states no doubt. */
  static Answer bisect(World world, int repeats) {
    int good = 0;
    int bad = COMMITS;
    while (bad - good > 1) {
      int middle = (good + bad) / 2;
      if (seemsBad(world, middle, repeats)) {
        bad = middle;
      } else {
        good = middle;
      }
    }
    return new Answer(List.of(bad), 0);
  }

  /** The rival is told which outcome cannot lie, and stops at it. If both can, it takes a vote. */
  private static boolean seemsBad(World world, int commit, int repeats) {
    if (world.noise.bad == 1) {
      return IntStream.range(0, repeats).allMatch(i -> world.fails(commit));
    }
    if (world.noise.good == 0) {
      return IntStream.range(0, repeats).anyMatch(i -> world.fails(commit));
    }
    return 2 * IntStream.range(0, repeats).filter(i -> world.fails(commit)).count() > repeats;
  }

  /** The good end, and so many commits after it. */
  static List<List<Integer>> line(int commits) {
    return IntStream.rangeClosed(0, commits)
        .mapToObj(commit -> commit == 0 ? List.<Integer>of() : List.of(commit - 1))
        .toList();
  }

  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
