package dev.ddmin.debug.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ddmin.debug.program.Expr;
import dev.ddmin.debug.program.Type;
import dev.ddmin.debug.program.Variable;
import dev.ddmin.debug.state.Address;
import dev.ddmin.debug.state.Cell;
import dev.ddmin.debug.state.Region;
import dev.ddmin.debug.state.State;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/** The state in a report, and the way between its addresses and those of the process. */
final class Snapshot {
  private static final int SHOWN_CHARS = 24;
  private static final int SHOWN_STRINGS = 100;

  final State state;
  private final Map<Long, Report.Block> blocks = new HashMap<>();
  private final TreeMap<Long, Report.Block> byRealAddress = new TreeMap<>();
  private final Map<Long, Region> regions = new LinkedHashMap<>();
  private final Map<Long, Long> values = new LinkedHashMap<>();
  private final Map<Long, String> texts = new HashMap<>();
  private final Deque<Region> pending = new ArrayDeque<>();
  private final Map<Long, Type> nodeTypes;
  private final LongFunction<ByteBuffer> strings;

  /**
   * Follows the pointers from all variables in scope.
   *
   * @param nodeTypes what each node has been found to be; added to
   * @param linkedStructs what a node to which nothing points is taken for, by its size
   * @param declared a variable that has just come into scope
   * @param strings reads some bytes at an address of the process
   */
  Snapshot(
      Report report,
      Map<Long, Type> nodeTypes,
      Map<Integer, Type> linkedStructs,
      Optional<Variable> declared,
      LongFunction<ByteBuffer> strings) {
    this.nodeTypes = nodeTypes;
    this.strings = strings;
    report.nodes.forEach(this::add);
    for (Report.Local local : report.variables) {
      Variable variable = local.variable();
      if (variable.isGlobal()
          || report.position.frames().get(local.depth() - 1).point().scope().contains(variable)
          || (local.depth() == report.position.depth() && declared.equals(Optional.of(variable)))) {
        add(local.block());
        queue(
            local.block(), variable.name(), variable.type(), Optional.of(variable), local.depth());
      }
    }
    report.nodes.forEach(
        node -> queueNode(node, nodeTypes.getOrDefault(node.address(), Type.Other.VOID)));
    readPending();
    // A node that was lost between two stops has never been seen through a pointer.
    Set<Long> pointedTo = new HashSet<>(values.values());
    for (Report.Block node : report.nodes) {
      if (!nodeTypes.containsKey(node.address()) && !pointedTo.contains(node.address())) {
        queueNode(node, linkedStructs.getOrDefault(node.size(), Type.Other.VOID));
        readPending();
      }
    }
    values.put(Address.ALLOCATIONS, (long) report.nodes.size());
    state = new State(report.position, regions, values, texts);
  }

  Report.Block block(long address) {
    return requireNonNull(blocks.get(Address.base(address)));
  }

  /** What the process has for a value of the state. */
  long real(long value) {
    return Address.isInObject(value) ? block(value).real() + Address.offset(value) : value;
  }

  /** A number as it is, or the address that it is if it points into an object. */
  long canonical(long real) {
    Map.Entry<Long, Report.Block> below = byRealAddress.floorEntry(real);
    return below != null && real - below.getKey() < Math.max(1, below.getValue().size())
        ? below.getValue().address() + (real - below.getKey())
        : real;
  }

  private void add(Report.Block block) {
    blocks.put(block.address(), block);
    byRealAddress.put(block.real(), block);
  }

  private void queueNode(Report.Block node, Type type) {
    boolean isMany =
        type.size() > 0 && node.size() >= 2 * type.size() && !type.equals(Type.Other.VOID);
    String name = "n" + Address.nodeNumber(node.address());
    queue(node, name, isMany ? new Type.Array(type, 0) : type, Optional.empty(), 0);
  }

  private void queue(
      Report.Block block, String name, Type type, Optional<Variable> variable, int depth) {
    Type whole =
        type instanceof Type.Array array && array.element().size() > 0
            ? new Type.Array(array.element(), block.size() / array.element().size())
            : type;
    // A node that is too small for its type has only the fields that fit.
    List<Cell> cells =
        Cell.of(block.address(), whole).stream()
            .filter(cell -> Address.offset(cell.address()) + cell.type().size() <= block.size())
            .toList();
    Region region = new Region(block.address(), name, whole, block.size(), variable, depth, cells);
    regions.put(block.address(), region);
    values.put(Address.sizeCell(block.address()), block.isFreed() ? 0L : block.size());
    pending.add(region);
  }

  private void readPending() {
    while (!pending.isEmpty()) {
      pending.remove().cells().forEach(this::read);
    }
  }

  private void read(Cell cell) {
    ByteBuffer bytes = block(cell.address()).bytes();
    int at = Address.offset(cell.address());
    int size = cell.type().size();
    boolean isUndefined =
        size > 0
            && IntStream.range(at, at + size)
                .allMatch(i -> bytes.get(i) == (byte) Address.UNDEFINED);
    if (cell.type().isTracked()) {
      values.put(cell.address(), isUndefined ? Address.UNDEFINED : tracked(cell, bytes, at));
    } else if (isUndefined || (size > Long.BYTES && cell.type() instanceof Type.Floating)) {
      texts.put(cell.address(), "?");
    } else if (cell.type() instanceof Type.Floating) {
      texts.put(
          cell.address(), size == Float.BYTES ? "" + bytes.getFloat(at) : "" + bytes.getDouble(at));
    } else {
      texts.put(cell.address(), quoted(bytes.slice(at, size)));
    }
  }

  private long tracked(Cell cell, ByteBuffer bytes, int at) {
    if (cell.type() instanceof Type.Int integer) {
      return integer.wrap(
          switch (integer.size()) {
            case 1 -> bytes.get(at);
            case 2 -> bytes.getShort(at);
            case 4 -> bytes.getInt(at);
            default -> bytes.getLong(at);
          });
    }
    Type target = ((Type.Pointer) cell.type()).target();
    long real = bytes.getLong(at);
    long address = canonical(real);
    if (target.isCharacter() && real != 0 && texts.size() < SHOWN_STRINGS) {
      texts.put(cell.address(), quoted(strings.apply(real)));
    }
    if (!Address.isInObject(address)) {
      return real == 0 ? 0 : Expr.FOREIGN;
    }
    Report.Block block = block(address);
    if (block.freedFlag() != 0
        && address == block.address()
        && !(target instanceof Type.Other)
        && nodeTypes.putIfAbsent(address, target) == null) {
      queueNode(block, target);
    }
    return address;
  }

  private static String quoted(ByteBuffer bytes) {
    int length = 0;
    while (length < Math.min(bytes.limit(), SHOWN_CHARS) && bytes.get(length) != 0) {
      length++;
    }
    String text = UTF_8.decode(bytes.slice(0, length)).toString().replace("\n", "\\n");
    return '"' + text + (length == SHOWN_CHARS ? "\"..." : "\"");
  }
}
