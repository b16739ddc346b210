package dev.ddmin.workflow.isolate;

import dev.ddmin.input.Unit;
import dev.ddmin.request.FileInput;
import dev.ddmin.request.SearchRequest;
import java.util.List;
import java.util.Optional;

/**
 * Between what to isolate.
 *
 * @param by the units to narrow by, in order; empty for the usual ones
 */
public record IsolateRequest(SearchRequest search, Sides sides, List<Unit> by) {
  /** What passes and what fails. A passing side that is absent is empty. */
  public sealed interface Sides {}

  /** Two versions of one file. */
  public record OfFiles(Optional<String> passing, FileInput failing) implements Sides {}

  /** The paths of two directories. */
  public record OfDirectories(Optional<String> passing, String failing) implements Sides {}

  /** The names of two revisions, in the repository that the user stands in. */
  public record OfRevisions(String good, String bad) implements Sides {}
}
