package dev.ddmin.locate;

import dev.ddmin.coverage.Line;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A line that may be the fault.
 *
 * @param function the line where its function starts
 * @param frame its depth in the failure's stack, from 0
 * @param cause present if forcing its condition ends the failure
 */
public record Suspect(
    Line line,
    int function,
    double score,
    Evidence evidence,
    OptionalInt frame,
    Optional<Cause> cause) {}
