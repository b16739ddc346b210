package dev.ddmin.debug.symbolic;

import dev.ddmin.debug.program.Expr;
import dev.ddmin.debug.program.Point;
import dev.ddmin.debug.program.Type;
import dev.ddmin.debug.state.Address;
import dev.ddmin.debug.state.Cell;
import dev.ddmin.debug.state.Position;
import dev.ddmin.debug.state.State;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The memory and the calls of a symbolic run, and the guard under which it is where it is. */
public final class Machine {
  final Circuit circuit;
  final Monitor monitor;
  final List<Call> calls = new ArrayList<>();
  private final Map<Long, Value> memory = new HashMap<>();
  int guard = Circuit.TRUE;
  int arrivals;

  /** A function that is running. */
  static final class Call {
    final List<Integer> iterations = new ArrayList<>();

    /** For each label, the guard under which a jump to it is under way. */
    final Map<String, Integer> jumps = new HashMap<>();

    final int entryGuard;
    Point point;
    int site;

    Call(Point point, int entryGuard) {
      this.point = point;
      this.entryGuard = entryGuard;
    }
  }

  public Machine(Circuit circuit, Monitor monitor, State start) {
    this.circuit = circuit;
    this.monitor = monitor;
    start.values().forEach(this::set);
  }

  public int depth() {
    return calls.size();
  }

  public Position position() {
    return new Position(
        calls.stream()
            .map(call -> new Position.Frame(call.point, call.site, List.copyOf(call.iterations)))
            .toList());
  }

  public int guard() {
    return circuit.simplify(guard);
  }

  /** Requires that the program comes here. */
  public void arrive() {
    circuit.require(guard);
    guard = Circuit.TRUE;
    arrivals++;
  }

  /** What a cell holds, unseen by the monitor. */
  public Value get(long cell) {
    Value value = memory.get(cell);
    if (value != null) {
      return value;
    }
    return Address.offset(cell) == Address.MAX_SIZE
        ? Value.ZERO
        : memory.getOrDefault(Address.fillingCell(cell), Value.UNDEFINED);
  }

  public void set(long cell, long number) {
    memory.put(cell, Value.of(number));
  }

  Call call() {
    return calls.get(calls.size() - 1);
  }

  Value.Cases cases() {
    return new Value.Cases(circuit);
  }

  void fault(int condition) {
    int literal = circuit.and(guard, condition);
    if (literal != Circuit.FALSE) {
      monitor.fault(literal);
    }
  }

  /** Does something under a further condition. */
  Value under(int condition, Supplier<Value> work) {
    int outer = guard;
    int narrowed = circuit.and(guard, condition);
    if (narrowed == Circuit.FALSE) {
      return Value.UNDEFINED;
    }
    guard = narrowed;
    int before = arrivals;
    Value value = work.get();
    if (guard == narrowed) {
      guard = outer;
    } else if (arrivals == before) {
      guard = circuit.or(guard, circuit.and(outer, Circuit.not(condition)));
    }
    return value;
  }

  Value read(long cell) {
    monitor.read(cell);
    return get(cell);
  }

  Value load(Value address) {
    if (address.size() == 1) {
      return isValid(address, 0) ? read(address.number(0)) : Value.UNDEFINED;
    }
    Value.Cases loaded = cases();
    for (int i = 0; i < address.size(); i++) {
      if (isValid(address, i)) {
        loaded.add(read(address.number(i)), address.literal(i));
      }
    }
    return loaded.value();
  }

  void store(Value address, Value value) {
    for (int i = 0; i < address.size(); i++) {
      if (isValid(address, i)) {
        write(address.number(i), value, circuit.and(guard, address.literal(i)));
      }
    }
  }

  void write(long cell, Value value, int condition) {
    // Off the path that has made a call, nothing will read its variables.
    boolean isCertain =
        circuit.simplify(condition) == Circuit.TRUE
            || (condition == call().entryGuard && Address.isInFrame(cell, depth()));
    if (condition != Circuit.FALSE) {
      monitor.write(cell, value);
      memory.put(
          cell,
          isCertain
              ? value
              : cases().add(get(cell), Circuit.not(condition)).add(value, condition).value());
    }
  }

  /** A new variable owes nothing to what its place held on any path. */
  void declare(long address, Type type, Value value) {
    set(Address.sizeCell(address), type.size() > 0 ? type.size() : Cell.MAX_BYTES);
    if (type.isScalar()) {
      monitor.write(address, value);
      memory.put(address, value);
    } else {
      Cell.of(address, type).forEach(cell -> memory.remove(cell.address()));
    }
  }

  Value allocate(Value size, boolean isZeroed) {
    Value count = get(Address.ALLOCATIONS);
    Value.Cases nodes = cases();
    Value.Cases counts = cases();
    for (int i = 0; i < count.size(); i++) {
      long node = Address.ofNode(count.number(i) + 1);
      int condition = circuit.and(guard, count.literal(i));
      write(Address.sizeCell(node), size, condition);
      write(Address.fillingCell(node), isZeroed ? Value.ZERO : Value.UNDEFINED, condition);
      nodes.add(node, count.literal(i));
      counts.add(count.number(i) + 1, count.literal(i));
    }
    write(Address.ALLOCATIONS, counts.value(), guard);
    return nodes.value();
  }

  void free(Value pointer) {
    for (int i = 0; i < pointer.size(); i++) {
      long node = pointer.number(i);
      if (node != 0 && node != Expr.FOREIGN && isValid(pointer, i)) {
        fault(Address.isNode(node) ? Circuit.FALSE : pointer.literal(i));
        write(Address.sizeCell(node), Value.ZERO, circuit.and(guard, pointer.literal(i)));
      }
    }
  }

  /** Whether one of the addresses may be in an object. Where it is in none, that is a fault. */
  private boolean isValid(Value address, int index) {
    long cell = address.number(index);
    if (!Address.isInObject(cell) || Address.offset(cell) >= Address.MAX_SIZE) {
      fault(address.literal(index));
      return false;
    }
    Value size = read(Address.sizeCell(cell));
    for (int i = 0; i < size.size(); i++) {
      if (size.number(i) <= Address.offset(cell)) {
        fault(circuit.and(address.literal(index), size.literal(i)));
      }
    }
    return true;
  }
}
