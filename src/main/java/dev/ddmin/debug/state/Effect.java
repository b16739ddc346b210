package dev.ddmin.debug.state;

import dev.ddmin.debug.program.Opaque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What opaque code once did in the real program.
 *
 * @param inputs the values that its variables had, in their order
 * @param allocations how many nodes there had been
 */
public record Effect(
    Position position, List<Long> inputs, long allocations, Map<Long, Long> writes, long value) {
  public static Effect between(Opaque opaque, State before, State after, long value) {
    int depth = before.position().depth();
    long declared = opaque.declared().map(variable -> Address.of(variable, depth)).orElse(0L);
    Map<Long, Long> writes = new LinkedHashMap<>(after.values());
    writes
        .entrySet()
        .removeIf(
            cell ->
                before.value(cell.getKey()) == cell.getValue()
                    && Address.base(cell.getKey()) != declared);
    List<Long> inputs =
        opaque.inputs().stream().map(input -> before.value(Address.of(input, depth))).toList();
    return new Effect(before.position(), inputs, before.value(Address.ALLOCATIONS), writes, value);
  }
}
