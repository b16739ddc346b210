package dev.ddmin.pass;

import dev.ddmin.core.Ddmin;
import dev.ddmin.core.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Deltas;
import dev.ddmin.input.Encoding;
import dev.ddmin.input.Unit;
import java.util.List;

/** The search that reduces one failing input. Close it when the search is over. */
public final class Reduction implements AutoCloseable {
  private static final List<Unit> TEXT_UNITS = List.of(Unit.LINE, Unit.TOKEN, Unit.CHAR);

  private final Bytes input;
  private final Encoding encoding;
  private final List<Unit> units;

  /** The name is the input's file name, which hints at its language. */
  public Reduction(String name, Bytes input, Strategy strategy) {
    this.input = input;
    this.encoding = Encoding.of(input);
    this.units = strategy.by().isEmpty() ? TEXT_UNITS : strategy.by();
  }

  /** Each candidate that fails is the best so far, and the last of them is the result. */
  public Search<Bytes, Reduced> search() {
    return byUnits(input, 0, 0).map(bytes -> new Reduced(bytes, units, false));
  }

  private Search<Bytes, Bytes> byUnits(Bytes bytes, int turn, int settled) {
    if (settled == units.size()) {
      return new Search.Done<>(bytes);
    }
    Unit unit = units.get(turn % units.size());
    Deltas deltas = Deltas.split(bytes, encoding, unit);
    return Ddmin.minimize(deltas.all())
        .asking(unit.toString(), deltas::join)
        .map(deltas::join)
        .then(less -> byUnits(less, turn + 1, less.equals(bytes) ? settled + 1 : 0));
  }

  @Override
  public void close() {}
}
