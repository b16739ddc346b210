package dev.ddmin.workflow.triage;

import dev.ddmin.reduce.Strategy;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.store.TriageLog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A heap to sort, and how to reduce its bugs.
 *
 * @param inputs the files and directories that hold the crashes
 * @param name what each crash is called in its run, if the user has said
 * @param allowEmpty whether it is no mistake if all fails alike, the empty input too
 */
public record TriageRequest(
    SearchRequest search,
    List<String> inputs,
    Optional<String> name,
    Strategy strategy,
    boolean allowEmpty) {
  /** With AFL's {@code @@} taken for the candidate. */
  OracleSpec oracle() {
    OracleSpec given = search.oracle();
    return given.running(
        given.program().stream()
            .map(word -> word.replaceFirst("^([\\w.-]+=|-\\w)?@@$", "$1{}"))
            .toList());
  }

  /**
   * Beside the first input; or to resume, beside the one that was first when the heap was smaller.
   */
  Path usualDirectory() throws IOException {
    for (String input : search.resume() ? inputs : List.<String>of()) {
      if (TriageLog.isIn(beside(input))) {
        return beside(input);
      }
    }
    return beside(inputs.get(0));
  }

  private static Path beside(String input) throws IOException {
    Path path = Path.of(input);
    boolean named = !path.endsWith(".") && !path.endsWith("..") && !input.isEmpty();
    return Path.of((named ? path : path.toRealPath()) + ".triage");
  }
}
