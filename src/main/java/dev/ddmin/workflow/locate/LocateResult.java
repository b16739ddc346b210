package dev.ddmin.workflow.locate;

import dev.ddmin.coverage.Sources;
import dev.ddmin.locate.Ranking;
import dev.ddmin.locate.Spectrum;
import dev.ddmin.session.Status;
import dev.ddmin.workflow.reduce.ReduceResult;
import java.util.List;
import java.util.Optional;

/**
 * Where a fault is likely to be.
 *
 * @param answer absent if the command was stopped before the reduced input had run with coverage
 */
public record LocateResult(
    ReduceResult reduction, String inputName, Optional<Answer> answer, Status status) {
  /**
   * The ranking, and what it rests on.
   *
   * @param tools what took the coverage
   */
  public record Answer(Ranking ranking, Spectrum spectrum, Sources sources, List<String> tools) {}
}
