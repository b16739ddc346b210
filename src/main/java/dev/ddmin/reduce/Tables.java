package dev.ddmin.reduce;

import dev.ddmin.core.search.ListSearch;
import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Encoding;
import dev.ddmin.input.Sequence;
import dev.ddmin.syntax.Language;
import dev.ddmin.syntax.data.DataTable;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.Function;

/** Halves the rows of a table below its header, then deletes columns from all rows at once. */
record Tables(Encoding encoding, Language language) {
  // Where more rows are needed, the passes' learned odds are the better guide.
  private static final int NEEDED_ROWS = 64;

  /** Empty unless the text is a table above all. */
  Optional<DataTable> read(Bytes text) {
    return DataTable.read(text, encoding, language).filter(DataTable::dominant);
  }

  Search<Bytes, Bytes> search(Bytes text, DataTable table) {
    return rows(text, table)
        .coarse(table.head())
        .then(less -> reread(less, shorter -> columns(less, shorter)))
        .then(less -> reread(less, narrower -> rows(less, narrower).fine(NEEDED_ROWS)));
  }

  private Search<Bytes, Bytes> reread(Bytes text, Function<DataTable, Search<Bytes, Bytes>> step) {
    return DataTable.read(text, encoding, language).map(step).orElse(new Search.Done<>(text));
  }

  private static Rows rows(Bytes text, DataTable table) {
    return new Rows(
        "row", text, table.rowCount(), kept -> Sequence.keeping(text, table.rows(), kept));
  }

  private static Search<Bytes, Bytes> columns(Bytes text, DataTable table) {
    int[] columns = table.columns().stream().toArray();
    Function<BitSet, Bytes> keeping =
        kept -> {
          BitSet dropped = new BitSet();
          for (int i = 0; i < columns.length; i++) {
            dropped.set(columns[i], !kept.get(i));
          }
          BitSet gone = new BitSet();
          table.cells().accept(row -> row.mark(column -> !dropped.get(column), gone));
          return text.without(gone);
        };
    return new ListSearch(columns.length, 0.1)
        .minimize(new BitSet())
        .asking("column", keeping)
        .map(result -> keeping.apply(result.kept()));
  }
}
