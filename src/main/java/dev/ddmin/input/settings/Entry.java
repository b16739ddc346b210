package dev.ddmin.input.settings;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A key with its value, an item of a list, a section, or a whole file. Its reader says what it is,
 * {@link Layout} finds what lies around it, and from then on it never changes.
 */
final class Entry {
  /** How the entries of a value are set apart. */
  enum Style {
    /** It has none, or none that can be moved. */
    SCALAR,
    /** By commas. */
    BRACKETS,
    LINES,
    /** By lines that start in one column. */
    BLOCK,
    /** By {@code ---}. */
    DOCUMENTS
  }

  final Source source;
  final @Nullable Entry parent;
  final List<Entry> children = new ArrayList<>();
  final int index;
  final int depth;
  // Without its quotes. An item has none.
  final String key;
  // Where the key starts, or the item with its dash.
  final int body;

  Style style = Style.SCALAR;
  boolean isList;
  // It has a header, which would claim any plain key that came after it.
  boolean isSection;
  // Which of the tables of an array it is, in TOML, or else -1.
  int occurrence = -1;
  // YAML's anchor and tag.
  String properties = "";
  int valueStart;
  int valueEnd;
  // After the opening bracket, or anywhere in the last line that comes before the children.
  int opened;

  // Before the body lie a line break, whole lines of comments, and the indentation.
  int start;
  int comments;
  int indent;
  // After it may come a comma, and then a comment that stops with the line.
  int end;
  int comma = -1;
  int stop;
  // The range of its children.
  int first;
  int last;
  // Whether the first of them needs no line of its own.
  boolean isInline;
  // Equal for equal values, whatever the order of their keys.
  long fingerprint;

  private Entry(Source source, @Nullable Entry parent, String key, int body) {
    this.source = source;
    this.parent = parent;
    this.key = key;
    this.body = body;
    index = parent == null ? 0 : parent.children.size();
    depth = parent == null ? 0 : parent.depth + 1;
    valueStart = body;
    valueEnd = body;
    opened = body;
  }

  static Entry root(Source source, Style style) {
    Entry root = new Entry(source, null, "", 0);
    root.style = style;
    return root;
  }

  Entry add(String childKey, int childBody) {
    Entry child = new Entry(source, this, childKey, childBody);
    children.add(child);
    return child;
  }

  /** Adds a section whose header has this range. */
  Entry addSection(String name, int headerStart, int headerEnd) {
    Entry section = add(name, headerStart);
    section.style = Style.LINES;
    section.isSection = true;
    section.setValue(headerEnd, headerEnd);
    return section;
  }

  void setValue(int from, int to) {
    valueStart = from;
    valueEnd = to;
  }

  /** It and all below it, each before its children. */
  List<Entry> subtree() {
    List<Entry> all = new ArrayList<>(List.of(this));
    for (int i = 0; i < all.size(); i++) {
      all.addAll(all.get(i).children);
    }
    return all;
  }

  Entry lastChild() {
    return children.get(children.size() - 1);
  }

  boolean isIn(Style container) {
    return parent != null && parent.style == container;
  }

  /** Whether its value can take the place of another's, and needs nothing around it. */
  boolean isSimple() {
    return style == Style.SCALAR
        && valueStart < valueEnd
        && source.lineEnd(body, valueEnd) == valueEnd;
  }

  /** The column in which its children start. */
  int column() {
    int at = children.get(0).body;
    return at - source.lineStart(at, 0);
  }

  /** The value as it is written, but for its line ends and the depth of its block. */
  String value() {
    String text = source.slice(valueStart, valueEnd);
    int lineEnd = source.lineEnd(valueStart, valueEnd);
    if (lineEnd == valueEnd) {
      return text;
    }
    if (style == Style.BLOCK && properties.isEmpty()) {
      return (" ".repeat(column()) + text).stripIndent();
    }
    String rest = source.slice(source.afterBreak(lineEnd), valueEnd);
    return source.slice(valueStart, lineEnd)
        + "\n"
        + (Stream.iterate(this, each -> each != null, each -> each.parent)
                .anyMatch(each -> each.style == Style.DOCUMENTS)
            ? rest.stripIndent()
            : rest.replaceAll("\r\n?", "\n"));
  }

  /** For example {@code servers[2].pool.min}. */
  String path() {
    Deque<String> steps = new ArrayDeque<>();
    for (Entry step = this; step.parent != null; step = step.parent) {
      if (!step.parent.isList) {
        steps.push("." + step.key + (step.occurrence < 0 ? "" : "[" + step.occurrence + "]"));
      } else if (!step.isIn(Style.DOCUMENTS) || step.parent.children.size() > 1) {
        steps.push("[" + step.index + "]");
      }
    }
    return String.join("", steps).replaceFirst("^\\.", "");
  }
}
