package dev.ddmin.workflow.reduce;

import dev.ddmin.core.Difference;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import dev.ddmin.input.FileTree;
import dev.ddmin.input.Unit;
import dev.ddmin.session.Conclusion;
import dev.ddmin.session.Status;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A reduced input. Its candidates are {@link Bytes} or {@link FileTree}s, as the input was.
 *
 * @param reduction how the search for it ended; the command may have been stopped after that
 * @param minimalBy the units in which it is proven minimal, but for what the strategy keeps
 * @param difference what makes it fail, if that was asked for
 */
public record ReduceResult(
    Candidate original,
    Candidate best,
    Optional<Path> output,
    Status reduction,
    List<Unit> minimalBy,
    boolean keepsSomething,
    History history,
    List<OtherCrash> others,
    Optional<Difference<Bytes>> difference,
    Optional<ShortCommand> command,
    Conclusion conclusion) {
  /** How to compile a standalone result in its directory, and the compiler's version. */
  public record ShortCommand(List<String> words, String version) {}

  /**
   * The way to the result, as named files.
   *
   * @param trail the original and the latest gains, which end in the result
   * @param nearMiss the passing candidate that came closest to a failing one, and that one
   */
  public record History(List<FileTree> trail, Optional<Difference<FileTree>> nearMiss) {}

  /** A crash that was met beside the one sought, and where its smallest input was saved. */
  public record OtherCrash(String signature, long bytes, Optional<Path> path) {}
}
