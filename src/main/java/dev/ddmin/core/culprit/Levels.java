package dev.ddmin.core.culprit;

import dev.ddmin.core.Outcome;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * What a metric reads at the two ends of a history, which are measured in turn. The means are
 * trimmed, as in Yuen's test, since timings have outliers.
 */
public record Levels(List<Double> goodReadings, List<Double> badReadings) {
  public static final Levels UNMEASURED = new Levels(List.of(), List.of());

  private static final int FEWEST = 3;
  private static final int MOST = 24;
  // One reading in so many is trimmed from each side.
  private static final int TRIMMED = 6;

  /** With one more reading of each end. */
  public Levels plus(double good, double bad) {
    return new Levels(
        Stream.concat(goodReadings.stream(), Stream.of(good)).toList(),
        Stream.concat(badReadings.stream(), Stream.of(bad)).toList());
  }

  /** How often each end was measured. */
  public int count() {
    return goodReadings.size();
  }

  public double good() {
    return mean(goodReadings);
  }

  public double bad() {
    return mean(badReadings);
  }

  /** The standard deviation of one reading. */
  public double noise() {
    return Math.sqrt((variance(goodReadings) + variance(badReadings)) / 2);
  }

  /**
   * Whether the step is too large for chance. The bar is low, as the search that follows blames
   * nobody if chance it was.
   */
  public boolean differ() {
    return count() >= FEWEST && step() > 0 && standardErrors() >= 3 + 24.0 / count() / count();
  }

  /** Whether more readings would change nothing. */
  public boolean areSettled() {
    boolean hopeless = noise() == 0 || (count() >= MOST / 2 && standardErrors() < 1);
    return differ() || count() >= MOST || (count() >= FEWEST && hopeless);
  }

  /** A reading fails if it is nearer to the bad end's level. */
  public Outcome judge(double reading) {
    return (reading - (good() + bad()) / 2) * Math.signum(bad() - good()) > 0
        ? Outcome.FAIL
        : Outcome.PASS;
  }

  /** How often a reading should be judged wrongly, by the logistic fit to a normal tail. */
  double errorRate() {
    return 1 / (1 + StrictMath.exp(1.7 * step() / 2 / noise()));
  }

  private double step() {
    return Math.abs(bad() - good());
  }

  private double standardErrors() {
    return step() / (noise() * Math.sqrt(2.0 / count()));
  }

  private static double mean(List<Double> readings) {
    int cut = readings.size() / TRIMMED;
    double[] kept = sorted(readings).skip(cut).limit(readings.size() - 2L * cut).toArray();
    // From the least, so that equal readings are their own mean whatever the rounding.
    return kept.length == 0
        ? 0
        : kept[0] + DoubleStream.of(kept).map(each -> each - kept[0]).sum() / kept.length;
  }

  /** Winsorized, and scaled up for what that takes off. */
  private static double variance(List<Double> readings) {
    double[] all = sorted(readings).toArray();
    int cut = all.length / TRIMMED;
    int kept = all.length - 2 * cut;
    double mean = mean(readings);
    double squares =
        DoubleStream.of(all)
            .map(each -> Math.max(all[cut], Math.min(all[all.length - 1 - cut], each)) - mean)
            .map(deviation -> deviation * deviation)
            .sum();
    return kept < 2 ? 0 : squares * all.length / kept / (kept - 1);
  }

  private static DoubleStream sorted(List<Double> readings) {
    return readings.stream().mapToDouble(Double::doubleValue).sorted();
  }
}
