package dev.ddmin.reduce.greedy;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.input.Encoding;
import dev.ddmin.input.Unit;
import dev.ddmin.reduce.move.Key;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Tries to delete each single unit, unfiltered, and stops at the first gain. A sweep without a gain
 * proves that the very bytes are 1-minimal.
 */
final class Sweep {
  private record Cut(Unit unit, int start, int end) {
    Key key() {
      return Key.of("sweep", start, end);
    }
  }

  private final State state;
  private final Bytes text;
  private final Encoding encoding;
  private final boolean keepBlanks;
  private final List<Cut> cuts = new ArrayList<>();

  /** With {@code keepBlanks}, the white space within lines is layout, and stays. */
  Sweep(State state, Encoding encoding, List<Unit> units, boolean keepBlanks) {
    this.state = state;
    this.text = state.source().text();
    this.encoding = encoding;
    this.keepBlanks = keepBlanks;
    Set<Key> seen = new HashSet<>();
    for (Unit unit : units) {
      for (int at = 0; at < text.length(); ) {
        Cut cut = new Cut(unit, at, unit.next(text, encoding, at));
        if ((unit == Unit.LINE || !isLayout(at))
            && !state.source().isKept(at, cut.end)
            && seen.add(cut.key())) {
          cuts.add(cut);
        }
        at = cut.end;
      }
    }
    // Each gain makes the tests before it void, so the likeliest gains come first.
    cuts.sort(Comparator.comparing(this::wasTried).thenComparing(this::unlikeliness));
  }

  Search<Bytes, State> search() {
    return from(0);
  }

  private Search<Bytes, State> from(int i) {
    if (i == cuts.size()) {
      return new Search.Done<>(state);
    }
    Cut cut = cuts.get(i);
    return new Search.Ask<>(
        Edit.delete(cut.start, cut.end).apply(text),
        "sweep",
        wasTried(cut) ? 0.01 : 0.04,
        outcome -> outcome == FAIL ? grow(i, cut, 1) : from(i + 1));
  }

  /** What follows a deletable unit often is deletable too. */
  private Search<Bytes, State> grow(int i, Cut cut, int more) {
    int end = cut.end;
    for (int n = 0;
        n < more && end < text.length() && (cut.unit == Unit.LINE || !isLayout(end));
        n++) {
      end = cut.unit.next(text, encoding, end);
    }
    Cut longer = new Cut(cut.unit, cut.start, end);
    if (end == cut.end) {
      return gained(i, cut);
    }
    return new Search.Ask<>(
        Edit.delete(cut.start, end).apply(text),
        "sweep",
        0.4,
        outcome -> outcome == FAIL ? grow(i, longer, 2 * more) : gained(i, cut));
  }

  private Search<Bytes, State> gained(int i, Cut cut) {
    List<Key> lost = cuts.subList(0, i).stream().map(Cut::key).toList();
    return new Search.Done<>(state.after(Edit.delete(cut.start, cut.end), lost));
  }

  private boolean isLayout(int at) {
    return keepBlanks && Unit.isBlank(text.at(at));
  }

  private boolean wasTried(Cut cut) {
    return state.memory().has(cut.key());
  }

  private int unlikeliness(Cut cut) {
    int first = text.at(cut.start);
    if (Unit.isBlank(first) && cut.unit != Unit.LINE) {
      return 0;
    }
    if (cut.unit == Unit.TOKEN) {
      return Unit.isWord(first) ? 1 : "()[]{}\"'".indexOf(first) < 0 ? 2 : 4;
    }
    return cut.unit == Unit.LINE ? 3 : Character.isLetter(first) ? 5 : 2;
  }
}
