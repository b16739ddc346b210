package dev.ddmin.workflow.bisect;

import dev.ddmin.core.culprit.RevertTrial.Verdict;
import dev.ddmin.input.Bytes;
import dev.ddmin.session.Status;
import java.util.List;
import java.util.Optional;

/**
 * What came of reverting culprits.
 *
 * @param patch to the bad end, if one was asked for and found
 */
public record RevertResult(List<Revert> reverts, Optional<Bytes> patch, Status status) {
  /** The confidence is that the commit is a culprit, over all the tests that blame it. */
  public record Revert(String commit, double confidence, Verdict verdict, String reason) {}
}
