package dev.ddmin.debug.view;

import dev.ddmin.debug.program.Type;
import dev.ddmin.debug.state.Cell;
import dev.ddmin.debug.state.Region;
import dev.ddmin.debug.state.State;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A state, as the lists and trees in it.
 *
 * @param before the state against which changes are marked
 */
public record Heap(State state, Optional<State> before) {
  private static final Pattern BACK_LINK =
      Pattern.compile("(?i).*(prev|prv|pred|back|before|parent|father|blink).*|\\.(up|par)");

  /** The structs, nodes and arrays that are not freed: first those to which a variable leads. */
  List<Region> objects() {
    Set<Region> all = new LinkedHashSet<>(reachable());
    state.regions().values().stream().filter(region -> !state.isFreed(region)).forEach(all::add);
    all.removeIf(region -> !region.isNode() && !(region.type() instanceof Type.Struct));
    // A string is shown where it is pointed to.
    all.removeIf(
        region -> region.type() instanceof Type.Array array && array.element().isCharacter());
    return List.copyOf(all);
  }

  Set<Region> reachable() {
    return state.reachableFrom(
        state.regions().values().stream().filter(region -> !region.isNode()).toList());
  }

  /** All objects, with those first from which a list or a tree starts. */
  List<Region> roots() {
    Set<Region> reachable = reachable();
    Set<Long> linked = new HashSet<>();
    for (Region object : objects()) {
      links(object).stream()
          .filter(
              link ->
                  reachable.contains(object) || target(link).filter(reachable::contains).isEmpty())
          .forEach(link -> linked.add(state.value(link.address())));
    }
    List<Region> roots = new ArrayList<>(objects());
    roots.sort(
        Comparator.<Region, Boolean>comparing(object -> !reachable.contains(object))
            .thenComparing(object -> linked.contains(object.address())));
    return roots;
  }

  /**
   * The fields by which an object leads on to others of its type: one in a list, more in a tree.
   */
  List<Cell> links(Region object) {
    List<Cell> all =
        object.cells().stream()
            .filter(cell -> cell.type().equals(new Type.Pointer(object.type())))
            .toList();
    List<Cell> forward =
        all.stream().filter(cell -> !BACK_LINK.matcher(cell.path()).matches()).toList();
    return forward.isEmpty() ? all : forward;
  }

  /** The object at whose start a pointer points. */
  Optional<Region> target(Cell cell) {
    return Optional.ofNullable(state.regions().get(state.value(cell.address())))
        .filter(region -> cell.type() instanceof Type.Pointer && !state.isFreed(region))
        .filter(region -> region.isNode() || region.type() instanceof Type.Struct);
  }

  /** The variables of one frame, or for depth 0 the globals. */
  List<Region> variables(int depth) {
    return state.regions().values().stream()
        .filter(region -> !region.isNode() && region.depth() == depth)
        .toList();
  }

  String frameName(int depth) {
    return depth == 0 ? "globals" : state.position().frames().get(depth - 1).point().function();
  }

  boolean isNew(Region object) {
    return object.isNode()
        && before.filter(old -> !old.regions().containsKey(object.address())).isPresent();
  }

  boolean hasChanged(Cell cell) {
    long address = cell.address();
    return before
        .filter(old -> old.regionAt(address).isPresent())
        .filter(
            old ->
                old.value(address) != state.value(address)
                    || !Objects.equals(old.texts().get(address), state.texts().get(address)))
        .isPresent();
  }

  /** A field's name, without its dot. */
  static String label(Cell cell) {
    return cell.path().replaceFirst("^\\.", "");
  }
}
