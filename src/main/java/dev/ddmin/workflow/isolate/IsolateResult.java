package dev.ddmin.workflow.isolate;

import dev.ddmin.core.Difference;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Patch;
import dev.ddmin.input.Unit;
import dev.ddmin.input.settings.KeyChange;
import dev.ddmin.request.FileInput;
import dev.ddmin.session.Conclusion;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The smallest difference that was found. */
public sealed interface IsolateResult {
  Conclusion conclusion();

  /**
   * Two versions of a file.
   *
   * @param output where the diff was written
   * @param minimalBy the unit in which the difference is proven minimal, if any
   * @param keys those that differ, if the two are settings files
   */
  record OfFiles(
      FileInput original,
      Difference<Bytes> pair,
      Bytes diff,
      Optional<Path> output,
      List<String> minimalBy,
      Optional<List<KeyChange>> keys,
      Conclusion conclusion)
      implements IsolateResult {}

  /**
   * A patch that makes the passing tree fail.
   *
   * @param base that tree, as the user knows it
   * @param subdirectory where it lies in a repository, if that is below the top
   */
  record OfTrees(
      String base,
      Optional<String> subdirectory,
      Patch patch,
      Bytes diff,
      Optional<Path> output,
      List<Unit> minimalBy,
      Conclusion conclusion)
      implements IsolateResult {}
}
