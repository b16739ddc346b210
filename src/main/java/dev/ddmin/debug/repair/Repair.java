package dev.ddmin.debug.repair;

import dev.ddmin.debug.program.Patch;
import dev.ddmin.debug.state.Position;
import dev.ddmin.debug.symbolic.Variant;
import java.util.List;
import java.util.Set;

/**
 * A program that meets the specification, as text and as code.
 *
 * @param checkpoints those of the specification, in the order in which it comes to them
 * @param departures the branches that the user has seen go the other way
 */
public record Repair(
    Patch patch, Variant variant, List<Position> checkpoints, Set<Position> departures) {
  public static final Repair NONE = new Repair(Patch.NONE, Variant.ORIGINAL, List.of(), Set.of());
}
