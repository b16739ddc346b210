package dev.ddmin.workflow.isolate;

import dev.ddmin.engine.Digest;
import dev.ddmin.input.Unit;
import dev.ddmin.output.OutputFile;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.store.Settings;
import java.util.List;
import java.util.Optional;

/**
 * An isolation between two trees that are already read.
 *
 * @param command the name under which its journal is kept
 * @param by the units to narrow by, in order; without any it stops at lines
 * @param file already claimed for the patch
 */
public record PatchRequest(
    String command,
    SearchRequest search,
    TreePair sides,
    List<Unit> by,
    Optional<OutputFile> file) {
  private static final List<Unit> LINES = List.of(Unit.LINE);

  List<Unit> units() {
    return by.isEmpty() ? LINES : by;
  }

  Settings settings() {
    return Settings.NONE
        .constants("by", units().equals(LINES) ? List.of() : by)
        .content("passing-tree", Digest.of(sides.passing()));
  }
}
