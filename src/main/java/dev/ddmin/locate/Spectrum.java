package dev.ddmin.locate;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static dev.ddmin.core.Outcome.UNRESOLVED;

import dev.ddmin.core.Outcome;
import dev.ddmin.coverage.Point;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Runs, by what they executed of one failing run's points. The fault must be among those.
 *
 * <p>A point is <i>needed</i> as often as every failing run passes it. A run that passes it less
 * often <i>misses</i> it. The fewer points a passing run misses, the more it says about them.
 */
public final class Spectrum {
  /** The news in a passing run that is unlike the others, but no nearer to failing. */
  public static final double FAR_MISS = 0.5;

  private static final double REJECTED = 0.3;

  private final List<Point> points;
  private final Map<Outcome, List<Profile>> runs = new EnumMap<>(Outcome.class);
  private final byte[] needed;
  // What each passing run misses, and those sets once each.
  private final IdentityHashMap<Profile, BitSet> passing = new IdentityHashMap<>();
  private final Set<BitSet> misses = new HashSet<>();
  private final Set<BitSet> rejections = new HashSet<>();

  /** The run is the failing one whose points these are. */
  public Spectrum(List<Point> points, Profile failing) {
    this.points = points;
    needed = new byte[points.size()];
    failing.counts().buffer().get(needed);
    add(failing);
  }

  public List<Point> points() {
    return points;
  }

  /** In the order in which they came. */
  public List<Profile> runs(Outcome outcome) {
    return Collections.unmodifiableList(runs.getOrDefault(outcome, List.of()));
  }

  /** Takes a run in, and says from 0 to 1 how much news it has. */
  public double add(Profile run) {
    // A run that left no coverage would clear every line, or accuse them all.
    if (IntStream.range(0, needed.length).allMatch(point -> run.counts().at(point) == 0)
        && run.outcome() != PASS) {
      return 0;
    }
    runs.computeIfAbsent(run.outcome(), any -> new ArrayList<>()).add(run);
    BitSet missed = missedBy(run);
    if (run.outcome() == FAIL && !missed.isEmpty()) {
      missed.stream().forEach(point -> needed[point] = (byte) run.counts().at(point));
      int[] lowered = missed.stream().toArray();
      misses.clear();
      passing.forEach(
          (other, its) -> {
            IntStream.of(lowered)
                .filter(point -> other.counts().at(point) >= needed[point])
                .forEach(its::clear);
            misses.add(its);
          });
      return 1;
    }
    if (run.outcome() == PASS) {
      passing.put(run, missed);
    }
    if (run.outcome() == FAIL || misses.contains(missed)) {
      return 0;
    }
    boolean isNearest =
        misses.stream().noneMatch(other -> !other.isEmpty() && holds(missed, other));
    if (run.outcome() == UNRESOLVED) {
      return isNearest && rejections.add(missed) ? REJECTED : 0;
    }
    misses.add(missed);
    return isNearest ? 1 : FAR_MISS;
  }

  /** How many points every failing run passes. */
  public int suspects() {
    return (int) IntStream.range(0, needed.length).filter(point -> needed[point] > 0).count();
  }

  /** How often every failing run passes a point. */
  public int needed(int point) {
    return needed[point];
  }

  /** How many of these runs pass a point at least so often. */
  public static int reaching(List<Profile> runs, int point, int times) {
    return (int) runs.stream().filter(run -> run.counts().at(point) >= times).count();
  }

  BitSet missedBy(Profile run) {
    BitSet missed = new BitSet();
    for (int point = 0; point < needed.length; point++) {
      if (run.counts().at(point) < needed[point]) {
        missed.set(point);
      }
    }
    return missed;
  }

  /** What the failing runs are compared with: those that pass, or for want of any, the rejected. */
  public List<Profile> controls() {
    return runs(runs(PASS).isEmpty() ? UNRESOLVED : PASS);
  }

  /** The controls, those that miss least first. Of those that miss the same, the smallest stays. */
  public List<Profile> nearest() {
    Map<BitSet, Profile> distinct = new LinkedHashMap<>();
    for (Profile run : controls()) {
      distinct.merge(
          missedBy(run),
          run,
          (one, other) -> other.input().size() < one.input().size() ? other : one);
    }
    return distinct.entrySet().stream()
        .sorted(Comparator.comparingInt(entry -> entry.getKey().cardinality()))
        .map(Map.Entry::getValue)
        .toList();
  }

  /**
   * The passing runs: first those that lack fewest points of the first run's, then the smallest.
   */
  public List<Profile> passingLikeTheFirst() {
    return runs(PASS).stream()
        .sorted(
            Comparator.comparingLong(this::lacking).thenComparingLong(run -> run.input().size()))
        .toList();
  }

  private long lacking(Profile run) {
    return IntStream.range(0, needed.length).filter(point -> run.counts().at(point) == 0).count();
  }

  private static boolean holds(BitSet whole, BitSet part) {
    BitSet rest = (BitSet) part.clone();
    rest.andNot(whole);
    return rest.isEmpty();
  }
}
