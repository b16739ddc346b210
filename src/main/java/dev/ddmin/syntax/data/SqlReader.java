package dev.ddmin.syntax.data;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Encoding;
import dev.ddmin.input.Sequence;
import dev.ddmin.input.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The rows of SQL are those of all its INSERT and COPY statements. A column is its definition, its
 * name in those statements, and its values.
 */
final class SqlReader {
  private static final List<String> CONSTRAINTS =
      List.of("constraint", "primary", "foreign", "unique", "check", "exclude", "fulltext");
  private static final List<String> MODIFIERS =
      List.of(
          "or", "replace", "ignore", "abort", "fail", "rollback", "temp", "temporary", "unlogged");
  private static final Set<String> STARTS = Set.of("insert", "create", "select", "go");

  private record Column(String table, String name) {}

  private final Bytes text;
  private final SqlTokens tokens;
  private final Consumer<Sequence> rows;
  private final Consumer<Sequence> cells;
  private final Map<Column, Integer> labels = new HashMap<>();
  private final Map<String, int[]> defined = new HashMap<>();
  private int rowCount;

  private SqlReader(
      Bytes text, boolean backslashes, Consumer<Sequence> rows, Consumer<Sequence> cells) {
    this.text = text;
    this.tokens = new SqlTokens(text, backslashes);
    this.rows = rows;
    this.cells = cells;
  }

  static Optional<DataTable> read(Bytes text) {
    return read(text, false).or(() -> read(text, true));
  }

  private static Optional<DataTable> read(Bytes text, boolean backslashes) {
    List<Sequence> rows = new ArrayList<>();
    return new SqlReader(text, backslashes, rows::add, cells -> {}).scan()
        ? Optional.of(
            DataTable.within(
                text, rows, 0, sink -> new SqlReader(text, backslashes, row -> {}, sink).scan()))
        : Optional.empty();
  }

  private boolean scan() {
    while (!tokens.atEnd() && !tokens.isBroken()) {
      int start = tokens.start();
      if (tokens.accept("create")) {
        create();
      } else if (tokens.accept("insert") || tokens.accept("replace")) {
        insert(start);
      } else if (tokens.accept("copy")) {
        copy();
      } else {
        tokens.next();
      }
    }
    return !tokens.isBroken();
  }

  private void create() {
    MODIFIERS.forEach(tokens::accept);
    if (!tokens.accept("table")) {
      return;
    }
    List.of("if", "not", "exists").forEach(tokens::accept);
    String table = tableName();
    if (tokens.is("(")) {
      Sequence definitions = list(i -> isConstraint() ? Sequence.FIXED : label(table));
      defined.put(table, columns(definitions));
      cells.accept(definitions);
    }
  }

  /** MySQL's {@code KEY name (a)} passes for a column, but comes after the true ones. */
  private boolean isConstraint() {
    return CONSTRAINTS.stream().anyMatch(tokens::is);
  }

  private void insert(int start) {
    MODIFIERS.forEach(tokens::accept);
    tokens.accept("into");
    int[] columns = target();
    if (!tokens.accept("values")) {
      return;
    }
    Sequence tuples = new Sequence();
    while (tokens.is("(")) {
      int from = tokens.start();
      cells.accept(list(i -> i < columns.length ? columns[i] : Sequence.FIXED));
      tuples.add(from, tokens.previousEnd(), rowCount++);
      tokens.accept(",");
    }
    // Some dialects need no semicolon.
    while (!tokens.atEnd() && !tokens.accept(";") && !STARTS.contains(tokens.name())) {
      tokens.next();
    }
    int end = tokens.previousEnd();
    while (end < tokens.start() && Unit.isBlank(text.at(end))) {
      end++;
    }
    tuples.enclose(start, end);
    rows.accept(tuples);
  }

  /** PostgreSQL's dumps have a line for each row, with tabs, up to {@code \.}. */
  private void copy() {
    int[] columns = target();
    if (!tokens.accept("from") || !tokens.accept("stdin") || !tokens.is(";")) {
      return;
    }
    Sequence lines = new Sequence();
    int at = Unit.LINE.next(text, Encoding.UTF_8, tokens.end());
    while (at + 1 < text.length() && (text.at(at) != '\\' || text.at(at + 1) != '.')) {
      int next = Unit.LINE.next(text, Encoding.UTF_8, at);
      Sequence values = new Sequence();
      for (int end = at, from = at; end < next; end++) {
        if (text.at(end) == '\t'
            || ("\r\n".indexOf(text.at(end)) >= 0 && text.at(end - 1) != '\r')) {
          int i = values.size();
          values.add(from, end, i < columns.length ? columns[i] : Sequence.FIXED);
          from = end + 1;
        }
      }
      cells.accept(values);
      lines.add(at, next, rowCount++);
      at = next;
    }
    rows.accept(lines);
    tokens.moveTo(at);
  }

  /** Reads a table's name and any list of columns, and says which columns the values are for. */
  private int[] target() {
    // A function of a keyword's name.
    if (tokens.is("(")) {
      return new int[0];
    }
    String table = tableName();
    if (!tokens.is("(")) {
      return defined.getOrDefault(table, new int[0]);
    }
    Sequence names = list(i -> label(table));
    cells.accept(names);
    return columns(names);
  }

  /** Without its schema. */
  private String tableName() {
    String name;
    do {
      name = tokens.name();
      tokens.next();
    } while (tokens.accept("."));
    return name;
  }

  /** Of the column that the token names. */
  private int label(String table) {
    return labels.computeIfAbsent(new Column(table, tokens.name()), column -> labels.size());
  }

  private static int[] columns(Sequence list) {
    return IntStream.range(0, list.size())
        .map(list::label)
        .filter(label -> label != Sequence.FIXED)
        .toArray();
  }

  /** Reads a list in round brackets. Each element is labelled while at its first token. */
  private Sequence list(IntUnaryOperator labelAt) {
    Sequence list = new Sequence();
    do {
      tokens.next();
      int start = tokens.start();
      int label = labelAt.applyAsInt(list.size());
      for (int depth = 0; !tokens.atEnd(); tokens.next()) {
        if (depth == 0 && (tokens.is(",") || tokens.is(")"))) {
          break;
        }
        depth += tokens.is("(") ? 1 : tokens.is(")") ? -1 : 0;
      }
      list.add(start, Math.max(start, tokens.previousEnd()), label);
    } while (tokens.is(","));
    tokens.next();
    return list;
  }
}
