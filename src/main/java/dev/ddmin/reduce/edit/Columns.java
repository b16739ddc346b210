package dev.ddmin.reduce.edit;

import dev.ddmin.input.Edit;
import dev.ddmin.input.Encoding;
import dev.ddmin.input.Span;
import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.data.DataTable;
import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * {@code [{"a": 1, "b": 2}, {"a": 3, "b": 4}]} to {@code [{"b": 2}, {"b": 4}]}; CSV and SQL too.
 */
final class Columns {
  // A move holds an object for each of its cells.
  private static final int MOST_BYTES = 1 << 20;

  private Columns() {}

  static Stream<Move> moves(Source source) {
    return source.text().length() > MOST_BYTES
        ? Stream.empty()
        : DataTable.read(source.text(), Encoding.UTF_8, source.language()).stream()
            .flatMap(Columns::moves);
  }

  private static Stream<Move> moves(DataTable table) {
    BitSet columns = table.columns();
    Map<Integer, Edit.Builder> edits = new TreeMap<>();
    table
        .cells()
        .accept(
            row -> {
              for (int i = 0; i < row.size(); i++) {
                if (row.label(i) >= 0 && columns.get(row.label(i))) {
                  Span cut = row.cut(i, i + 1);
                  edits
                      .computeIfAbsent(row.label(i), column -> new Edit.Builder())
                      .delete(cut.start(), cut.end());
                }
              }
            });
    return edits.values().stream()
        .map(Edit.Builder::build)
        .filter(edit -> !edit.isEmpty())
        .map(
            edit -> {
              Edit.Replacement first = edit.replacements().get(0);
              return new Move("", Key.of("column", first.start(), first.end()), edit);
            });
  }
}
