package dev.ddmin.oracle.remote;

import dev.ddmin.core.Outcome;
import dev.ddmin.oracle.Limits;
import java.util.List;

/**
 * What a machine has to show before its outcomes count.
 *
 * @param fails whether one of the candidates has to fail, or else has not to
 * @param tries how often each may be run for that, while no machine has shown it
 * @param complaint what to say of a machine where it is otherwise
 * @param <C> the candidates
 */
public record WorkerCheck<C>(
    List<C> candidates, boolean fails, int tries, Limits limits, String complaint) {
  boolean isShownBy(Outcome outcome) {
    return (outcome == Outcome.FAIL) == fails;
  }
}
