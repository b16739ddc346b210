package dev.ddmin.session;

import dev.ddmin.engine.FlakySearchRunner;
import dev.ddmin.engine.Rate;
import dev.ddmin.message.Text;
import java.util.Locale;

/** What is known of a flaky failure, as the summary has it. */
public record Flakiness(Measure before, Measure after, int repeats, double confidence) {
  /** A rate with its 95% interval. */
  public record Measure(int failures, int runs, double low, double high) {
    public static Measure of(Rate rate) {
      return new Measure(rate.failures(), rate.runs(), rate.low(), rate.high());
    }

    @Override
    public String toString() {
      return String.format(
          Locale.ROOT, "%d of %d runs (%.0f%% to %.0f%%)", failures, runs, 100 * low, 100 * high);
    }
  }

  public static Flakiness of(FlakySearchRunner.Report report) {
    return new Flakiness(
        Measure.of(report.before()),
        Measure.of(report.after()),
        report.repeats(),
        report.confidence());
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "the original failed in %s, the result in %s. Minimality rests on %s of each step further,"
            + " which catch one that fails as often with %.1f%% confidence",
        before,
        after,
        Text.count(repeats, "run"),
        Math.min(999, Math.floor(1000 * confidence)) / 10);
  }
}
