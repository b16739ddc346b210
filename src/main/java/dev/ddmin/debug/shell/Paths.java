package dev.ddmin.debug.shell;

import static java.util.stream.Collectors.joining;

import dev.ddmin.debug.program.Expr;
import dev.ddmin.debug.program.Type;
import dev.ddmin.debug.state.Address;
import dev.ddmin.debug.state.Cell;
import dev.ddmin.debug.state.Position;
import dev.ddmin.debug.state.Region;
import dev.ddmin.debug.state.State;
import dev.ddmin.debug.tool.DebugException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads what the user calls a cell or a value: {@code head}, {@code n4.prev}, {@code p->next}. */
record Paths(State state) {
  private static final Pattern STEP = Pattern.compile("(.+)(?:(\\.|->)(\\w+)|\\[(\\d{1,6})\\])");

  /** An object or a part of one. */
  private record Place(long address, Type type) {}

  /** The cell that a target names. */
  Cell cell(String text) {
    Place place = place(text, false);
    if (!place.type.isScalar()
        && !(place.type instanceof Type.Array array && array.element().isCharacter())) {
      throw new DebugException(text + " is no single value. Name a field of it" + fields(place));
    }
    return state
        .cellAt(place.address)
        .orElseThrow(() -> new DebugException(text + " is not followed, or is outside its node"));
  }

  /** The value that a text stands for, which must suit the cell. */
  long value(String text, Cell cell) {
    if (cell.type() instanceof Type.Pointer pointer) {
      return text.matches("(?i)null|nil|nullptr|0") ? 0 : pointer(text, pointer);
    }
    if (!(cell.type() instanceof Type.Int integer)) {
      throw new DebugException("only pointers and integers can be changed");
    }
    long value;
    try {
      value =
          text.matches("'.'")
              ? text.charAt(1)
              : text.equals("true") ? 1 : text.equals("false") ? 0 : Long.decode(text);
    } catch (NumberFormatException e) {
      if (text.matches("(?i)null|[-+\\d].*") || !(place(text, false).type instanceof Type.Int)) {
        throw new DebugException(
            state.name(cell.address()) + " is an integer, and " + text + " is none");
      }
      return state.value(place(text, false).address);
    }
    if (integer.wrap(value) != value) {
      throw new DebugException(text + " does not fit into " + state.name(cell.address()));
    }
    return value;
  }

  private long pointer(String text, Type.Pointer wanted) {
    if (text.matches("[-+\\d'].*")) {
      throw new DebugException("a pointer takes a node, such as n1, or NULL, and not " + text);
    }
    Place place = place(text.replaceFirst("^&", ""), true);
    boolean isAddress =
        text.startsWith("&")
            || (text.matches("n\\d+") && Address.isNode(place.address))
            || !place.type.isScalar();
    Type target =
        isAddress
            ? place.type
            : place.type instanceof Type.Pointer to ? to.target() : Type.Other.FUNCTION;
    target = target instanceof Type.Array array ? array.element() : target;
    if (!target.equals(wanted.target())
        && !target.equals(Type.Other.VOID)
        && !wanted.target().equals(Type.Other.VOID)) {
      throw new DebugException(text + " has another type than this pointer points to");
    }
    long value = isAddress ? place.address : state.value(place.address);
    if (value == Expr.FOREIGN) {
      throw new DebugException(text + " points to memory that is not followed");
    }
    return value;
  }

  /**
   * Of a variable and a node that are both called n1, a target is the first, and a value the node.
   */
  private Place place(String text, boolean prefersNode) {
    Matcher step = STEP.matcher(text);
    if (text.startsWith("*")) {
      return followed(place(text.substring(1), false), text.substring(1));
    } else if (text.matches("\\(.*\\)")) {
      return place(text.substring(1, text.length() - 1), prefersNode);
    } else if (!step.matches()) {
      Optional<Region> node =
          regions().filter(one -> one.isNode() && one.name().equals(text)).findFirst();
      Region region =
          (prefersNode ? node.or(() -> variable(text)) : variable(text).or(() -> node))
              .orElseThrow(() -> unknown(text));
      return new Place(region.address(), region.type());
    }
    Place object = place(step.group(1), ".".equals(step.group(2)));
    object = object.type instanceof Type.Pointer ? followed(object, step.group(1)) : object;
    if (step.group(4) != null) {
      Type element = object.type instanceof Type.Array array ? array.element() : object.type;
      return new Place(
          object.address + (long) element.size() * Integer.parseInt(step.group(4)), element);
    }
    Optional<Type.Field> field =
        object.type instanceof Type.Struct struct ? struct.field(step.group(3)) : Optional.empty();
    if (field.isEmpty()) {
      throw new DebugException(step.group(1) + " has no field " + step.group(3) + fields(object));
    }
    return new Place(object.address + field.get().offset(), field.get().type());
  }

  private Place followed(Place pointer, String text) {
    long value = state.value(pointer.address);
    if (pointer.type instanceof Type.Pointer type && Address.isInObject(value)) {
      return new Place(value, type.target());
    }
    throw new DebugException(
        text + " is " + state.show(value, pointer.type) + ", and points to no node");
  }

  /** That of the innermost call which has one of this name, or that of {@code function::name}. */
  private Optional<Region> variable(String text) {
    return regions()
        .filter(region -> !region.isNode())
        .filter(region -> region.name().equals(text) || qualified(region).equals(text))
        .max(
            Comparator.comparingInt(
                region ->
                    region.depth() == state.position().depth()
                        ? Integer.MAX_VALUE
                        : region.depth() == 0 ? Integer.MAX_VALUE - 1 : region.depth()));
  }

  private String qualified(Region variable) {
    List<Position.Frame> frames = state.position().frames();
    return (variable.depth() == 0 ? "" : frames.get(variable.depth() - 1).point().function())
        + "::"
        + variable.name();
  }

  /** The names that completion offers. */
  List<String> names() {
    return Stream.concat(
            Stream.of("NULL"),
            regions()
                .limit(500)
                .flatMap(
                    region ->
                        Stream.concat(
                            Stream.of(region.name()),
                            region.cells().stream()
                                .limit(16)
                                .map(cell -> region.name() + cell.path()))))
        .distinct()
        .toList();
  }

  private Stream<Region> regions() {
    return state.regions().values().stream();
  }

  private DebugException unknown(String text) {
    long nodes = state.value(Address.ALLOCATIONS);
    if (text.matches("n\\d+")) {
      return new DebugException(
          "there is no node "
              + text
              + (nodes == 0 ? ": none is allocated yet" : ": the last is n" + nodes));
    }
    String known =
        regions()
            .filter(region -> !region.isNode())
            .map(Region::name)
            .distinct()
            .collect(joining(", "));
    return new DebugException(
        "there is no variable " + text + (known.isEmpty() ? "" : ". In scope: " + known));
  }

  private static String fields(Place object) {
    return object.type instanceof Type.Struct struct
        ? struct.fields().stream().map(Type.Field::name).collect(joining(", ", ". It has ", ""))
        : "";
  }
}
