package dev.ddmin.core.culprit;

import java.util.List;
import java.util.Map;

/**
 * What earlier searches have learned about the tests of a repository.
 *
 * @param failRates how often some tests fail with no commit to blame; 1 for an old failure
 */
public record Experience(List<Breakage> breakages, Map<String, Double> failRates) {
  public static final Experience NONE = new Experience(List.of(), Map.of());

  /** A culprit, the files that it changed, and the tests that it broke. */
  public record Breakage(String commit, List<String> files, List<String> tests) {}
}
