package dev.ddmin.isolate;

import dev.ddmin.core.Difference;
import dev.ddmin.core.search.Dd;
import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Encoding;
import dev.ddmin.input.TextDiff;
import dev.ddmin.input.TextDiff.Hunk;
import dev.ddmin.input.Unit;
import java.util.List;

/** The search that brings a passing and a failing input as close together as they will go. */
public final class Isolation {
  private Isolation() {}

  /**
   * Narrows the difference by each unit in turn, or by hunks and the default units if there are
   * none.
   */
  public static Search<Bytes, Difference<Bytes>> search(Difference<Bytes> ends, List<Unit> by) {
    Encoding encoding = Encoding.of(ends.failing());
    Search<Bytes, Difference<Bytes>> search =
        by.isEmpty() ? narrow(ends, encoding, Unit.LINE, true) : new Search.Done<>(ends);
    for (Unit unit : Unit.orDefault(by)) {
      search = search.then(closer -> narrow(closer, encoding, unit, false));
    }
    return search;
  }

  private static Search<Bytes, Difference<Bytes>> narrow(
      Difference<Bytes> ends, Encoding encoding, Unit unit, boolean wholeHunks) {
    TextDiff changes = TextDiff.between(ends.passing(), ends.failing(), encoding, unit);
    List<Hunk> deltas =
        wholeHunks
            ? changes.hunks()
            : changes.hunks().stream().flatMap(hunk -> hunk.split().stream()).toList();
    return Dd.isolate(deltas)
        .asking(wholeHunks ? "hunk" : unit.toString(), changes::apply)
        .map(
            pair -> new Difference<>(changes.apply(pair.passing()), changes.apply(pair.failing())));
  }
}
