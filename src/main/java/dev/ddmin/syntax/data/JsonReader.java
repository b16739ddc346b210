package dev.ddmin.syntax.data;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Encoding;
import dev.ddmin.input.Sequence;
import dev.ddmin.input.Unit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows of JSON are its lines, or the elements of its main array. A column is the members with
 * one path, whatever the indices on it; or one position in the arrays of an array.
 */
final class JsonReader {
  private static final int MOST_POSITIONS = 256;
  private static final String ANY_INDEX = "";

  private record Step(int parent, String key) {}

  /** An object or an array that is open, or the text itself. */
  private static final class Level {
    final int closer;
    final int path;
    final boolean positional;
    final Sequence elements = new Sequence();
    // Of the element that is being read; -1 between two.
    int start = -1;
    int elementPath;

    Level(int closer, int path, boolean positional) {
      this.closer = closer;
      this.path = path;
      this.positional = positional;
    }
  }

  private final Bytes text;
  // Without one, only rows are looked for, and no key is read.
  private final @Nullable Consumer<Sequence> cells;
  // Whether there are several outermost values, which makes a row of each.
  private final boolean lines;
  private final Map<Step, Integer> paths = new HashMap<>();
  private final Deque<Level> open = new ArrayDeque<>(List.of(new Level(-1, -1, false)));
  private Sequence rows = new Sequence();
  private int lastEnd;

  private JsonReader(Bytes text, @Nullable Consumer<Sequence> cells, boolean lines) {
    this.text = text;
    this.lines = lines;
    this.cells = cells;
  }

  static Optional<DataTable> read(Bytes text) {
    JsonReader reader = new JsonReader(text, null, false);
    Sequence outermost = reader.open.element().elements;
    if (!reader.scan()) {
      return Optional.empty();
    }
    Sequence rows = reader.rows;
    // Of arrays, the first may name the columns.
    int head = rows.size() > 0 && text.at(rows.start(0)) == '[' ? 1 : 0;
    return Optional.of(
        DataTable.within(
            text,
            List.of(rows),
            head,
            sink -> new JsonReader(text, sink, outermost.size() > 1).scan()));
  }

  /** Whether all strings end and all brackets pair. */
  private boolean scan() {
    for (int at = Encoding.UTF_8.markLength(text); at < text.length(); ) {
      int c = text.at(at);
      int end = c == '"' ? stringEnd(at) : at + 1;
      if (end < 0 || ((c == '}' || c == ']') && c != open.element().closer)) {
        return false;
      }
      if (!Unit.isBlank(c)) {
        take(c, at, end);
      }
      at = end;
    }
    endElement(open.element());
    close(open.pop());
    return open.isEmpty();
  }

  private void take(int c, int start, int end) {
    Level level = open.element();
    boolean outermost = open.size() == 1;
    if (c == ',' || c == level.closer || (outermost && start > lastEnd)) {
      endElement(level);
    }
    if (c == level.closer) {
      close(open.pop());
    } else if (c != ',' && level.start < 0) {
      level.start = start;
      level.elementPath = cells == null ? 0 : path(level, start, end);
    }
    if (c == '{' || c == '[') {
      boolean positional = c == '[' && level.closer != '}' && (!outermost || lines);
      open.push(new Level(c == '{' ? '}' : ']', level.elementPath, positional));
    }
    lastEnd = end;
  }

  private int path(Level level, int start, int end) {
    String key = ANY_INDEX;
    if (level.closer == '}') {
      key = text.latin1(start, end);
    } else if (isPosition(level)) {
      key = Integer.toString(level.elements.size());
    }
    return paths.computeIfAbsent(new Step(level.path, key), step -> paths.size());
  }

  private static boolean isPosition(Level level) {
    return level.positional && level.elements.size() < MOST_POSITIONS;
  }

  private void endElement(Level level) {
    if (level.start >= 0) {
      int column = level.closer == '}' || isPosition(level) ? level.elementPath : Sequence.FIXED;
      level.elements.add(level.start, lastEnd, cells == null ? level.elements.size() : column);
      level.start = -1;
    }
  }

  private void close(Level level) {
    Sequence elements = level.elements;
    if (cells != null) {
      cells.accept(elements);
    } else if (level.closer != '}'
        && elements.size() > rows.size()
        && 2L * elements.length() > text.length()) {
      rows = elements;
    }
  }

  private int stringEnd(int start) {
    for (int at = start + 1; at < text.length() && text.at(at) != '\n'; at++) {
      if (text.at(at) == '"') {
        return at + 1;
      }
      at += text.at(at) == '\\' ? 1 : 0;
    }
    return -1;
  }
}
