package dev.ddmin.locate;

/**
 * A forced condition that made the failing input pass.
 *
 * @param tried how many passing inputs were run with it
 * @param spared how many of them still passed
 */
public record Cause(Forcing forcing, int tried, int spared) {
  /** From 0 to 1. A change that breaks passing inputs has only switched a feature off. */
  double strength() {
    return Math.pow((spared + 0.5) / (tried + 1), 2);
  }
}
