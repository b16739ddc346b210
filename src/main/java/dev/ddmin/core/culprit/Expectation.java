package dev.ddmin.core.culprit;

import java.util.OptionalDouble;
import java.util.function.IntToDoubleFunction;

/**
 * What is expected of a test before it has run. It decides where the test runs, and has no say in
 * its verdict.
 *
 * @param suspicion for each commit a weight above zero, on any scale
 * @param flakeRate how often a good commit may fail, below 1
 */
public record Expectation(IntToDoubleFunction suspicion, OptionalDouble flakeRate) {
  public static final Expectation NONE = new Expectation(commit -> 1, OptionalDouble.empty());
}
