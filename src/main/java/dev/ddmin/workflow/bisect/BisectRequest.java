package dev.ddmin.workflow.bisect;

import dev.ddmin.core.culprit.Bisection;
import dev.ddmin.git.Repository.Span;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.store.Settings;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Between which commits to search.
 *
 * @param flakeRate a first guess at how often a good commit fails
 * @param isolate whether to go on into the culprit's changes
 * @param findFix whether the commit that ended the failure is sought
 * @param metric whether the oracle prints a number, in which a step is sought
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

  Bisection bisection(Span span, int jobs) {
    // The search for a fix hears the outcomes swapped, so the guess is not about its good commits.
    OptionalDouble guess =
        flakeRate.filter(rate -> !findFix).map(OptionalDouble::of).orElse(OptionalDouble.empty());
    return Bisection.of(span.parents(), confidence, guess, jobs);
  }
}
