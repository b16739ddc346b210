package dev.ddmin.workflow.bisect;

import dev.ddmin.input.Bytes;
import dev.ddmin.session.Conclusion;
import dev.ddmin.workflow.isolate.IsolateResult;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The commit that brought a failure.
 *
 * @param culprit absent if the search was stopped
 * @param output where its hash was written
 * @param patch present if the search went on into its changes
 */
public record BisectResult(
    Optional<Culprit> culprit,
    Optional<Path> output,
    Optional<IsolateResult.OfTrees> patch,
    Conclusion conclusion) {
  /** A commit's hash, and the evidence against it in words. */
  public record Culprit(String hash, boolean isFix, String evidence) {
    public Bytes line() {
      return Bytes.utf8(hash + "\n");
    }
  }
}
