package dev.ddmin.debug.state;

import dev.ddmin.debug.program.Type;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What a stopped program holds.
 *
 * @param regions the variables in scope in every frame, and all nodes, by their addresses
 * @param values of each integer and pointer cell, each region's size cell, and the allocations
 * @param texts how to show the cells that hold strings or floating-point numbers
 */
public record State(
    Position position, Map<Long, Region> regions, Map<Long, Long> values, Map<Long, String> texts) {
  public long value(long cell) {
    return values.getOrDefault(cell, Address.UNDEFINED);
  }

  public Optional<Region> regionAt(long address) {
    return Optional.ofNullable(regions.get(Address.base(address)));
  }

  public boolean isFreed(Region region) {
    return region.size() > 0 && value(Address.sizeCell(region.address())) == 0;
  }

  public State with(long cell, long value) {
    Map<Long, Long> changed = new LinkedHashMap<>(values);
    changed.put(cell, value);
    return new State(position, regions, changed, texts);
  }

  /** The regions that pointers lead to from these, and these. Freed nodes are left out. */
  public Set<Region> reachableFrom(Collection<Region> roots) {
    Set<Long> seen = new HashSet<>();
    Set<Region> reached = new LinkedHashSet<>();
    Deque<Region> pending = new ArrayDeque<>(roots);
    while (!pending.isEmpty()) {
      Region region = pending.remove();
      if (!isFreed(region) && seen.add(region.address())) {
        reached.add(region);
        region.cells().stream()
            .filter(cell -> cell.type() instanceof Type.Pointer)
            .forEach(cell -> regionAt(value(cell.address())).ifPresent(pending::add));
      }
    }
    return reached;
  }

  public Optional<Cell> cellAt(long address) {
    return regionAt(address).stream()
        .flatMap(region -> region.cells().stream())
        .filter(cell -> cell.address() == address)
        .findFirst();
  }

  /** As the user would write it, such as {@code n4.prev}. */
  public String name(long cell) {
    return regionAt(cell).map(Region::name).orElse("?") + cellAt(cell).map(Cell::path).orElse("");
  }

  /** A caller's variable is named with its function if a later one hides it. */
  private String qualified(Region region) {
    boolean isHidden =
        region.depth() > 0
            && regions.values().stream()
                .anyMatch(
                    other -> other.depth() > region.depth() && other.name().equals(region.name()));
    return (isHidden ? position.frames().get(region.depth() - 1).point().function() + "::" : "")
        + region.name();
  }

  public String show(Cell cell) {
    return texts.getOrDefault(cell.address(), show(value(cell.address()), cell.type()));
  }

  public String show(long value, Type type) {
    if (value == Address.UNDEFINED) {
      return "?";
    }
    if (!(type instanceof Type.Pointer pointer)) {
      boolean isLetter = type.isCharacter() && value > ' ' && value <= '~';
      return isLetter ? "'" + (char) value + "'" : Long.toString(value);
    }
    Optional<Region> target = regionAt(value);
    if (target.isEmpty()) {
      return value == 0 ? "NULL" : "(elsewhere)";
    }
    Region region = target.get();
    if (value == region.address()
        && !(region.isNode()
            && region.type() instanceof Type.Struct
            && pointer.target().isScalar())) {
      return (region.isNode() ? "" : "&") + qualified(region) + (isFreed(region) ? "(freed)" : "");
    }
    // A struct within an object is named without its first field.
    String name = name(value);
    return "&"
        + (pointer.target() instanceof Type.Struct ? name.replaceFirst("\\.\\w+$", "") : name);
  }
}
