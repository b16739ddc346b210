package dev.ddmin.debug.state;

import dev.ddmin.debug.program.Liveness;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A state that the user has called right.
 *
 * @param required the cells that a repair must get right. It is preferred if it gets the others too
 */
public record Spec(int number, State state, Map<Long, Long> required) {
  /**
   * Users correct what matters, and leave alone a variable that will not be read again, or is a
   * caller's own. So those are not required, nor is a node to which nothing leads.
   *
   * @param corrected the cells that the user has set
   */
  public static Spec of(int number, State state, Set<Long> corrected, Liveness liveness) {
    List<Region> roots = new ArrayList<>();
    state.regions().values().stream().filter(region -> !region.isNode()).forEach(roots::add);
    corrected.forEach(cell -> state.regionAt(cell).ifPresent(roots::add));
    Map<Long, Long> required = new LinkedHashMap<>();
    required.put(Address.ALLOCATIONS, state.value(Address.ALLOCATIONS));
    for (Region region : state.reachableFrom(roots)) {
      boolean isCurrent = region.depth() == state.position().depth();
      boolean matters =
          region.variable().stream()
              .allMatch(
                  one ->
                      liveness.isShared(one)
                          || (isCurrent && liveness.isLive(one, state.position().point())));
      if (region.isNode()) {
        required.put(Address.sizeCell(region.address()), (long) region.size());
      }
      for (Cell cell : region.cells()) {
        long value = state.value(cell.address());
        if (value != Address.UNDEFINED && (matters || corrected.contains(cell.address()))) {
          required.put(cell.address(), value);
        }
      }
    }
    return new Spec(number, state, required);
  }

  public Position position() {
    return state.position();
  }

  /** A cell in which another state at this position fails it. */
  public Optional<Long> firstDifference(State other) {
    return required.keySet().stream()
        .filter(cell -> other.value(cell) != state.value(cell))
        .findFirst();
  }
}
