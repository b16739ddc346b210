package dev.ddmin.oracle.signature;

import dev.ddmin.core.Outcome;
import dev.ddmin.input.Candidate;
import dev.ddmin.oracle.Invocation;
import dev.ddmin.process.Execution;
import dev.ddmin.process.Exit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;

/**
 * Learns how much more processor time a program takes on the original than a reference, and from
 * then on accepts only what is slower by a good part of that.
 */
public final class Slowdown implements Learner {
  /** Less than this is no slowdown, unless the user says so. */
  public static final double LEAST_FACTOR = 1.1;

  // In seconds. Shorter times are mostly the start of a process, and vary too much for a ratio.
  private static final double SHORTEST = 0.01;
  private static final double LEAST_GAP = 0.02;
  // Half of a factor below 3 would be little or no slowdown.
  private static final double CLEAR_FACTOR = 3;
  private static final int SAMPLES_IF_CLEAR = 2;
  private static final int SAMPLES = 4;
  private static final double MARGIN = 1.3;

  /** The seconds of the program and of the reference. */
  private record Times(double own, double other) {
    Times(Execution own, Execution other) {
      this(own.processorTime().toNanos() / 1e9, other.processorTime().toNanos() / 1e9);
    }

    double factor() {
      return own / Math.max(other, SHORTEST);
    }

    /** It is 1 where the program is just slow enough. */
    double excess(double threshold) {
      return Math.min(factor() / threshold, (own - other) / LEAST_GAP);
    }
  }

  private final Invocation reference;
  private final OptionalDouble given;
  // Of the original.
  private final List<Times> samples = new ArrayList<>();
  // By the hash of each candidate, which may be too large to keep.
  private final Map<Integer, Outcome> firstOutcomes = new HashMap<>();
  private Exit end = Exit.SUCCESS;
  private Phase phase = Phase.CHECKS;
  // The most excess that a check has passed with.
  private double harmless;

  /** Without a factor, half of the original's is asked for. */
  public Slowdown(Invocation reference, OptionalDouble factor) {
    this.reference = reference;
    given = factor;
  }

  @Override
  public Outcome judge(Candidate candidate, Execution execution, Rerun rerun)
      throws IOException, InterruptedException {
    return mayEndIn(execution.exit())
        ? judge(candidate.hashCode(), execution, rerun.run(reference))
        : Outcome.UNRESOLVED;
  }

  /** Both sides may exit as on the original, as a search does that finds nothing. */
  private synchronized boolean mayEndIn(Exit exit) {
    return samples.isEmpty()
        ? exit.kind() == Exit.Kind.STATUS && exit.number() < SKIP.number()
        : exit.equals(Exit.SUCCESS) || exit.equals(end);
  }

  private synchronized Outcome judge(int hash, Execution own, Execution other) {
    if (!own.exit().equals(other.exit())) {
      return Outcome.UNRESOLVED;
    }
    Times times = new Times(own, other);
    if (samples.isEmpty()) {
      if (times.excess(given.orElse(LEAST_FACTOR)) < 1) {
        return own.exit().equals(Exit.SUCCESS) ? Outcome.PASS : Outcome.UNRESOLVED;
      }
      end = own.exit();
      firstOutcomes.put(hash, Outcome.FAIL);
      samples.add(times);
      return Outcome.FAIL;
    }
    if (phase == Phase.REPEATS) {
      // Whether it fails after all is for the objection to say.
      samples.add(times);
      return Outcome.FAIL;
    }
    double excess = times.excess(threshold());
    if (phase == Phase.SEARCH) {
      // The edge of the margin is as noisy as any, and to cross it is no sign of flakiness.
      return switch (firstOutcomes.computeIfAbsent(hash, any -> withMargin(excess))) {
        case FAIL -> excess < 1 ? Outcome.PASS : Outcome.FAIL;
        case PASS -> withMargin(excess) == Outcome.FAIL ? Outcome.FAIL : Outcome.PASS;
        case UNRESOLVED -> Outcome.UNRESOLVED;
      };
    }
    harmless = excess < 1 ? Math.max(harmless, excess) : harmless;
    return excess < 1 ? Outcome.PASS : Outcome.FAIL;
  }

  /**
   * A search ends at the edge of what it accepts, where the next run may go either way. So it keeps
   * clear of the threshold, by as much as both its ends leave room for.
   */
  private Outcome withMargin(double excess) {
    double margin = MARGIN + noise();
    if (excess >= Math.min(margin, Math.sqrt(Math.max(1, best().excess(threshold()))))) {
      return Outcome.FAIL;
    }
    return excess < Math.max(1 / margin, Math.sqrt(harmless)) ? Outcome.PASS : Outcome.UNRESOLVED;
  }

  /** Noise only adds to a time. */
  private Times best() {
    return new Times(spread(Times::own).getMin(), spread(Times::other).getMin());
  }

  /** By what share the original's times vary, on the side where they vary more. */
  private double noise() {
    return Math.max(share(spread(Times::own)), share(spread(Times::other)));
  }

  private static double share(DoubleSummaryStatistics times) {
    return (times.getMax() - times.getMin()) / Math.max(times.getMin(), SHORTEST);
  }

  private DoubleSummaryStatistics spread(ToDoubleFunction<Times> side) {
    return samples.stream().mapToDouble(side).summaryStatistics();
  }

  private double threshold() {
    double factor = best().factor();
    double half = Math.max(factor / 2, (Math.min(factor, 2) + 1) / 2);
    return Math.max(given.orElse(half), 1 + noise());
  }

  @Override
  public synchronized void enter(Phase next) {
    phase = next;
  }

  @Override
  public synchronized boolean wantsRepeat() {
    return !samples.isEmpty()
        && samples.size()
            < (best().factor() < CLEAR_FACTOR || objection().isPresent()
                ? SAMPLES
                : SAMPLES_IF_CLEAR);
  }

  @Override
  public synchronized Optional<String> description() {
    return samples.stream()
        .findAny()
        .map(
            any ->
                String.format(
                    Locale.ROOT,
                    "the program takes at least %.2f times the processor time of the reference%s",
                    threshold(),
                    best().other < SHORTEST ? ", which counts as 10 ms at least" : ""));
  }

  @Override
  public synchronized Optional<String> objection() {
    if (samples.isEmpty()) {
      return Optional.empty();
    }
    double needed = Math.max(given.orElse(LEAST_FACTOR), 1 + 2 * noise());
    return best().excess(needed) >= 1
        ? Optional.empty()
        : Optional.of(
            String.format(
                Locale.ROOT,
                "the original does not fail: %s, and runs vary by %.0f%%. It must be %.2f times,"
                    + " and 20 ms more.\nGive an input on which the difference is larger, or"
                    + " measure on a quieter machine.",
                describe(best()),
                100 * noise(),
                needed));
  }

  @Override
  public Optional<String> comparison(Execution own, Execution other) {
    return Optional.of(" " + describe(new Times(own, other)));
  }

  private static String describe(Times times) {
    return String.format(
        Locale.ROOT,
        "the program takes %.3f s of processor time, %.2f times the reference's %.3f s",
        times.own,
        times.own / Math.max(times.other, 1e-6),
        times.other);
  }
}
