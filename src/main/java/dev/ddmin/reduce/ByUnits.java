package dev.ddmin.reduce;

import dev.ddmin.core.search.Ddmin;
import dev.ddmin.core.search.ListSearch;
import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Deltas;
import dev.ddmin.input.Encoding;
import dev.ddmin.input.Unit;
import dev.ddmin.reduce.Strategy.Algorithm;
import dev.ddmin.reduce.search.Reduced;
import java.util.BitSet;
import java.util.List;

/** Deletes only whole units, one kind after another, until none of any kind can go. */
record ByUnits(List<Unit> units, Encoding encoding, Algorithm algorithm) {
  Search<Bytes, Reduced> search(Bytes input) {
    return round(input, 0, 0).map(bytes -> new Reduced(bytes, units, false));
  }

  /** The last {@code settled} units gained nothing, so the bytes are 1-minimal in them. */
  private Search<Bytes, Bytes> round(Bytes bytes, int turn, int settled) {
    if (settled == units.size()) {
      return new Search.Done<>(bytes);
    }
    Unit unit = units.get(turn % units.size());
    Deltas deltas = Deltas.split(bytes, encoding, unit);
    Search<Bytes, Bytes> search =
        algorithm == Algorithm.DDMIN
            ? Ddmin.minimize(deltas.all()).asking(unit.toString(), deltas::join).map(deltas::join)
            : bisect(bytes, deltas, unit);
    return search.then(less -> round(less, turn + 1, less.equals(bytes) ? settled + 1 : 0));
  }

  // A list search that gains nothing has tried to delete each delta alone.
  private static Search<Bytes, Bytes> bisect(Bytes bytes, Deltas deltas, Unit unit) {
    return new ListSearch(deltas.size(), 0.1)
        .minimize(new BitSet())
        .asking(unit.toString(), kept -> deltas.without(kept).apply(bytes))
        .map(result -> deltas.without(result.kept()).apply(bytes));
  }
}
