package dev.ddmin.syntax.data;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Encoding;
import dev.ddmin.input.Sequence;
import dev.ddmin.syntax.Language;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A text as rows and columns.
 *
 * @param rows labelled from 0 on
 * @param head how many of them are the header, and what stands above it
 * @param dominant whether the text is a table above all, not a document that holds a few rows
 * @param cells hands over each list of cells, labelled by column. They are found anew each time,
 *     since they would take more memory than the text
 */
public record DataTable(
    List<Sequence> rows, int head, boolean dominant, Consumer<Consumer<Sequence>> cells) {
  // A few long rows are a document's sections, which the passes deal with better.
  private static final int MANY_ROWS = 16;
  private static final long LONG_ROW = 1024;

  /** Empty if the language has no tables, or the text does not parse. */
  public static Optional<DataTable> read(Bytes text, Encoding encoding, Language language) {
    return language
        .tables()
        .flatMap(
            format ->
                switch (format) {
                  case "csv" -> CsvReader.read(text, encoding, true);
                  case "guess" -> CsvReader.read(text, encoding, false);
                  case "json" ->
                      encoding == Encoding.UTF_8 ? JsonReader.read(text) : Optional.empty();
                  case "sql" ->
                      encoding == Encoding.UTF_8 ? SqlReader.read(text) : Optional.empty();
                  default -> throw new IllegalArgumentException("there are no tables of " + format);
                });
  }

  /** Rows that stand among other things. */
  static DataTable within(
      Bytes text, List<Sequence> rows, int head, Consumer<Consumer<Sequence>> cells) {
    long length = rows.stream().mapToLong(Sequence::length).sum();
    double share = (double) length / text.length();
    int count = count(rows);
    boolean dominant =
        count >= MANY_ROWS
            ? share >= 0.75
            : count > 1 && share >= 0.5 && length <= count * LONG_ROW;
    return new DataTable(rows, head, dominant, cells);
  }

  public int rowCount() {
    return count(rows);
  }

  /** The labels of the columns that have several cells. */
  public BitSet columns() {
    BitSet once = new BitSet();
    BitSet again = new BitSet();
    cells.accept(
        row -> {
          for (int i = 0; i < row.size(); i++) {
            if (row.label(i) != Sequence.FIXED) {
              (once.get(row.label(i)) ? again : once).set(row.label(i));
            }
          }
        });
    return again;
  }

  private static int count(List<Sequence> rows) {
    return rows.stream().mapToInt(Sequence::size).sum();
  }
}
