package dev.ddmin.workflow.bisect;

import dev.ddmin.core.culprit.Bisection;
import dev.ddmin.core.culprit.Expectation;
import dev.ddmin.core.culprit.Rounds.TestRun;
import dev.ddmin.core.culprit.SuiteBisection;
import dev.ddmin.git.Repository.Span;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.store.Settings;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/**
 * Between which commits to search.
 *
 * @param flakeRate a first guess at how often a good commit fails
 * @param isolate whether to go on into the culprit's changes
 * @param findFix whether the commit that ended the failure is sought
 * @param metric whether the oracle prints a number, in which a step is sought
 * @param isSuite whether the oracle takes the name of a test
 * @param revert whether to try each culprit's revert
 * @param commandLine as the user typed it but for {@code --isolate}, for advice
 */
public record BisectRequest(
    SearchRequest search,
    String good,
    String bad,
    double confidence,
    Optional<Double> flakeRate,
    boolean firstParent,
    boolean isolate,
    boolean findFix,
    boolean metric,
    boolean isSuite,
    boolean usesHistory,
    boolean revert,
    List<String> commandLine) {
  public static final double USUAL_CONFIDENCE = 0.999;

  Settings settings(Span span) {
    return Settings.NONE
        .text("good", span.commits().get(0))
        .fraction("confidence", confidence == USUAL_CONFIDENCE ? null : confidence)
        .fraction("flake-rate", flakeRate.orElse(null))
        .flag("first-parent", firstParent)
        .flag("find-fix", findFix)
        .flag("metric", metric);
  }

  /** Whether reverts are to be narrowed down to a patch. */
  boolean wantsPatch() {
    return revert && search.output().isPresent();
  }

  /** For the culprit alone. It resumes only if there is something to. */
  BisectRequest forSubmodule(boolean isUnfinished) {
    SearchRequest inner =
        new SearchRequest(
            search.oracle(), Optional.empty(), search.resume() && isUnfinished, false);
    return new BisectRequest(
        inner,
        good,
        bad,
        confidence,
        flakeRate,
        firstParent,
        false,
        findFix,
        metric,
        isSuite,
        false,
        false,
        commandLine);
  }

  SuiteBisection bisection(
      Span span, int tests, IntFunction<Expectation> expectations, Predicate<TestRun> mayLack) {
    return new SuiteBisection(span.parents(), confidence, guess(), tests, expectations, mayLack);
  }

  Bisection bisection(Span span, int jobs) {
    return Bisection.of(span.parents(), confidence, guess(), jobs);
  }

  /**
   * The search for a fix hears the outcomes swapped, so the guess is not about its good commits.
   */
  private OptionalDouble guess() {
    return flakeRate
        .filter(rate -> !findFix)
        .map(OptionalDouble::of)
        .orElse(OptionalDouble.empty());
  }
}
