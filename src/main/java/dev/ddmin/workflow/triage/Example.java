package dev.ddmin.workflow.triage;

import dev.ddmin.input.Bytes;
import dev.ddmin.oracle.signature.Fault;
import dev.ddmin.request.Crash;
import dev.ddmin.session.Witness;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * An input that shows a bug: one of its crashes, as far as that has been reduced.
 *
 * @param complete whether its reduction came to an end
 * @param minimalBy the units in which it is proven minimal
 * @param witness absent if this command has not run it
 */
public record Example(
    Crash crash,
    Bytes bytes,
    Fault fault,
    boolean complete,
    List<String> minimalBy,
    Optional<Witness> witness) {
  static final Comparator<Example> BEST_FIRST =
      Comparator.comparing((Example example) -> !example.complete)
          .thenComparingLong(example -> example.bytes.size());

  Example with(Witness run) {
    return new Example(crash, bytes, fault, complete, minimalBy, Optional.of(run));
  }
}
