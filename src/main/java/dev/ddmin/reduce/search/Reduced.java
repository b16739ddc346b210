package dev.ddmin.reduce.search;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Unit;
import java.util.List;

/**
 * The result of a reduction.
 *
 * @param minimalBy the units of which no single one can be removed
 * @param laidOut whether white space was arranged for reading, and so is exempt from that claim
 */
public record Reduced(Bytes bytes, List<Unit> minimalBy, boolean laidOut) {}
