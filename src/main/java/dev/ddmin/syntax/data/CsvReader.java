package dev.ddmin.syntax.data;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Encoding;
import dev.ddmin.input.Sequence;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds the cells of delimited text by their offsets, which a library that decodes them does not
 * give. Rows may be ragged and quotes stray, for that may be the very failure.
 */
final class CsvReader {
  private static final String DELIMITERS = ",;\t|";
  private static final int SAMPLE_ROWS = 200;
  // The header is looked for among so many rows.
  private static final int HEAD_ROWS = 16;
  private static final double REGULAR = 0.9;

  /** How well a delimiter suits the first rows: so many of them have this width. */
  private record Fit(CsvReader reader, List<Sequence> sample, int width, long agreeing) {}

  private final Bytes text;
  private final Encoding encoding;
  private final int step;
  private final int delimiter;

  private CsvReader(Bytes text, Encoding encoding, int delimiter) {
    this.text = text;
    this.encoding = encoding;
    this.step = encoding == Encoding.UTF_8 ? 1 : 2;
    this.delimiter = delimiter;
  }

  /** Text that is not declared to be a table has to look much like one. */
  static Optional<DataTable> read(Bytes text, Encoding encoding, boolean declared) {
    if (encoding != Encoding.UTF_8 && text.length() % 2 != 0) {
      return Optional.empty();
    }
    Fit best =
        DELIMITERS
            .chars()
            .mapToObj(delimiter -> new CsvReader(text, encoding, delimiter).fit())
            .max(Comparator.comparingLong(Fit::agreeing).thenComparingInt(Fit::width))
            .orElseThrow();
    if (best.sample.size() < 2) {
      return Optional.empty();
    }
    int header = best.reader.header(best);
    return declared || best.reader.isRegular(best, header)
        ? best.reader.table(header, best.width)
        : Optional.empty();
  }

  private Fit fit() {
    List<Sequence> sample = new ArrayList<>();
    for (int at = encoding.markLength(text); at < text.length() && sample.size() < SAMPLE_ROWS; ) {
      Sequence cells = new Sequence();
      at = row(at, cells);
      if (at < 0) {
        break;
      }
      sample.add(cells);
    }
    return sample.stream()
        .filter(cells -> cells.size() > 1)
        .collect(Collectors.groupingBy(Sequence::size, Collectors.counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry::getKey))
        .map(commonest -> new Fit(this, sample, commonest.getKey(), commonest.getValue()))
        .orElse(new Fit(this, sample, 1, 0));
  }

  /** The first of the fullest rows. A guess that is too late only keeps a few rows for longer. */
  private int header(Fit fit) {
    int header = 0;
    long most = 0;
    for (int i = 0; i < Math.min(HEAD_ROWS, fit.sample.size() - 1); i++) {
      long filled = fit.sample.get(i).size() == fit.width ? filled(fit.sample.get(i)) : 0;
      if (filled > most) {
        header = i;
        most = filled;
      }
    }
    return header;
  }

  private boolean isRegular(Fit fit, int header) {
    long rows = fit.sample.stream().skip(header).filter(cells -> cells.length() > 0).count();
    return filled(fit.sample.get(header)) > 1 && fit.agreeing >= Math.max(2, REGULAR * rows);
  }

  private long filled(Sequence cells) {
    return IntStream.range(0, cells.size())
        .map(i -> cells.end(i) - cells.start(i) - (code(cells.start(i)) == '"' ? 2 * step : 0))
        .filter(length -> length > 0)
        .count();
  }

  private Optional<DataTable> table(int header, int width) {
    Sequence rows = new Sequence();
    for (int at = encoding.markLength(text); at < text.length(); ) {
      int end = cellEnd(at);
      while (end >= 0 && code(end) == delimiter) {
        end = cellEnd(end + step);
      }
      if (end < 0) {
        return Optional.empty();
      }
      rows.add(at, nextLine(end), rows.size());
      at = nextLine(end);
    }
    return Optional.of(
        new DataTable(List.of(rows), header + 1, true, sink -> cells(rows, header, width, sink)));
  }

  private void cells(Sequence rows, int header, int width, Consumer<Sequence> sink) {
    for (int i = 0; i < rows.size(); i++) {
      Sequence cells = new Sequence();
      row(rows.start(i), cells);
      // A title has columns only if a spreadsheet has padded it.
      if (i >= header || cells.size() == width) {
        sink.accept(cells);
      }
    }
  }

  /** Gathers the cells of a row. It returns the start of the next, or -1 if a quote never ends. */
  private int row(int start, Sequence cells) {
    for (int at = start; ; ) {
      int end = cellEnd(at);
      if (end < 0) {
        return -1;
      }
      cells.add(at, end, cells.size());
      if (code(end) != delimiter) {
        return nextLine(end);
      }
      at = end + step;
    }
  }

  private int cellEnd(int start) {
    int at = start;
    while (code(at) == ' ') {
      at += step;
    }
    // A doubled quote ends one quoted stretch and starts the next.
    while (code(at) == '"') {
      do {
        at += step;
      } while (at < text.length() && code(at) != '"');
      if (at == text.length()) {
        return -1;
      }
      at += step;
    }
    for (int c = code(at); c >= 0 && c != delimiter && c != '\n' && c != '\r'; c = code(at)) {
      at += step;
    }
    return at;
  }

  private int nextLine(int lineEnd) {
    int at = code(lineEnd) == '\r' ? lineEnd + step : lineEnd;
    return code(at) == '\n' ? at + step : at;
  }

  private int code(int at) {
    return at < text.length() ? encoding.code(text, at) : -1;
  }
}
