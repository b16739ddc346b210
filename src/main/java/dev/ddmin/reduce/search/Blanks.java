package dev.ddmin.reduce.search;

import dev.ddmin.core.search.ListSearch;
import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.input.Unit;
import dev.ddmin.reduce.move.Key;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;

/** {@code f( a, b )} to {@code f(a,b)}: where there is no layout, white space goes in bulk. */
final class Blanks {
  private Blanks() {}

  static Search<Bytes, State> squeeze(State state) {
    Bytes text = state.source().text();
    List<Edit> cuts = new ArrayList<>();
    List<Key> keys = new ArrayList<>();
    for (int at = 0; at < text.length(); at++) {
      int start = at;
      while (at < text.length() && Unit.isBlank(text.at(at))) {
        at++;
      }
      boolean inner = start > 0 && at < text.length();
      // Two words keep one blank between them; the sweep asks about that one.
      boolean parts = inner && Unit.isWord(text.at(start - 1)) && Unit.isWord(text.at(at));
      boolean crlf = parts && text.at(start) == '\r' && text.at(start + 1) == '\n';
      int from = parts && !crlf ? start + 1 : start;
      // A key has to lie on ink to be followed through edits, so it takes in the neighbours.
      Key key = Key.of("blanks", Math.max(0, start - 1), Math.min(at + 1, text.length()));
      if (from < at && !state.source().isKept(from, at) && !state.memory().has(key)) {
        cuts.add(new Edit.Builder().replace(from, at, Bytes.utf8(crlf ? "\n" : "")).build());
        keys.add(key);
      }
    }
    Function<BitSet, Edit> without =
        kept -> {
          Edit.Builder edit = new Edit.Builder();
          for (int i = kept.nextClearBit(0); i < cuts.size(); i = kept.nextClearBit(i + 1)) {
            edit.add(cuts.get(i));
          }
          return edit.build();
        };
    return new ListSearch(cuts.size(), 0.6)
        .minimize(new BitSet())
        .asking("blanks", kept -> without.apply(kept).apply(text))
        .map(
            r ->
                state
                    .losing(r.needed().stream().mapToObj(keys::get))
                    .after(without.apply(r.kept())));
  }
}
