package dev.ddmin.workflow.bisect;

import dev.ddmin.request.Revisions;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.store.Settings;
import dev.ddmin.workflow.isolate.EndpointErrors;
import java.util.Optional;

/**
 * Between which commits to search.
 *
 * @param flakeRate a first guess at how often a good commit fails
 * @param isolate whether to go on into the culprit's changes
 */
public record BisectRequest(
    SearchRequest search,
    String good,
    String bad,
    double confidence,
    Optional<Double> flakeRate,
    boolean firstParent,
    boolean isolate) {
  public static final double USUAL_CONFIDENCE = 0.999;

  Settings settings(Revisions ends) {
    return Settings.NONE
        .text("good", ends.good())
        .fraction("confidence", confidence == USUAL_CONFIDENCE ? null : confidence)
        .fraction("flake-rate", flakeRate.orElse(null))
        .flag("first-parent", firstParent);
  }

  EndpointErrors ends() {
    return EndpointErrors.ofRevisions(good, bad, search.oracle());
  }
}
