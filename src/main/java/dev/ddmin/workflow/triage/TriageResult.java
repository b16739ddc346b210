package dev.ddmin.workflow.triage;

import dev.ddmin.session.Status;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The bugs in a heap, the commonest first.
 *
 * @param directory absent if it was stopped before any crash had failed
 * @param notRun the crashes that it was stopped before
 */
public record TriageResult(
    Optional<Path> directory,
    List<Bug> bugs,
    List<Path> notReproduced,
    List<Path> notRun,
    Status status) {

  /**
   * One bug.
   *
   * @param members the smallest first
   * @param output the file that holds the example
   */
  public record Bug(List<Path> members, Path output, Example example) {}
}
