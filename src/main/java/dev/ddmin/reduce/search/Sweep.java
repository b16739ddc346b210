package dev.ddmin.reduce.search;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.core.Outcome;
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
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Tries to delete each single unit, unfiltered, until the gains are worth another look at the text.
 * A sweep without a gain proves that the very bytes are 1-minimal.
 */
final class Sweep {
  private record Cut(Unit unit, int start, int end) {
    Key key() {
      return Key.of("sweep", start, end);
    }
  }

  private final State state;
  private final Bytes text;
  private final boolean keepBlanks;
  private final List<Cut> cuts = new ArrayList<>();

  /** With {@code keepBlanks}, the white space within lines is layout, and stays. */
  Sweep(State state, boolean keepBlanks) {
    this.state = state;
    this.text = state.text();
    this.keepBlanks = keepBlanks;
    Set<Key> seen = new HashSet<>();
    for (Unit unit : Unit.DEFAULT) {
      for (int at = 0; at < text.length(); ) {
        Cut cut = new Cut(unit, at, unit.next(text, Encoding.UTF_8, at));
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
    return from(0, Edit.NONE);
  }

  private Search<Bytes, State> from(int first, Edit gained) {
    int i = first;
    while (i < cuts.size() && gained.touches(cuts.get(i).start, cuts.get(i).end)) {
      i++;
    }
    if (i == cuts.size() || new Draft(state).gaining(gained, gained.gain()).isOutdated()) {
      return new Search.Done<>(state.losing(cuts.stream().limit(i).map(Cut::key)).after(gained));
    }
    Cut cut = cuts.get(i);
    int next = i + 1;
    return ask(
        gained,
        cut,
        wasTried(cut) ? 0.01 : 0.04,
        outcome -> outcome == FAIL ? grow(next, gained, cut, 1) : from(next, gained));
  }

  /** What follows a deletable unit often is deletable too. */
  private Search<Bytes, State> grow(int next, Edit gained, Cut cut, int more) {
    int end = cut.end;
    for (int n = 0;
        n < more && end < text.length() && (cut.unit == Unit.LINE || !isLayout(end));
        n++) {
      end = cut.unit.next(text, Encoding.UTF_8, end);
    }
    Cut longer = new Cut(cut.unit, cut.start, end);
    Supplier<Search<Bytes, State>> onward = () -> from(next, with(gained, cut));
    return end == cut.end || gained.touches(cut.end, end)
        ? onward.get()
        : ask(
            gained,
            longer,
            0.4,
            outcome -> outcome == FAIL ? grow(next, gained, longer, 2 * more) : onward.get());
  }

  private Search<Bytes, State> ask(
      Edit gained, Cut cut, double chance, Function<Outcome, Search<Bytes, State>> next) {
    return new Search.Ask<>(with(gained, cut).apply(text), "sweep", chance, next);
  }

  private static Edit with(Edit gained, Cut cut) {
    return gained.and(Edit.delete(cut.start, cut.end));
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
