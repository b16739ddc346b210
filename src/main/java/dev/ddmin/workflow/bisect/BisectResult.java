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
 * @param submoduleCulprit the commit within the submodule that it moves
 * @param output where its hash, or the patch of its revert, was written
 * @param patch present if the search went on into its changes
 */
public record BisectResult(
    Optional<Culprit> culprit,
    Optional<String> submoduleCulprit,
    Optional<Path> output,
    Optional<IsolateResult.OfTrees> patch,
    Optional<RevertResult> reverts,
    Conclusion conclusion) {
  static BisectResult stopped(Conclusion conclusion) {
    return new BisectResult(
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        conclusion);
  }

  /** A commit's hash, and the evidence against it in words. */
  public record Culprit(String hash, boolean isFix, String evidence) {
    public Bytes line() {
      return Bytes.utf8(hash + "\n");
    }
  }
}
