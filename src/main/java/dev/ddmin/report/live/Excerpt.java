package dev.ddmin.report.live;

import dev.ddmin.core.Difference;
import dev.ddmin.input.Arguments;
import dev.ddmin.input.Binary;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import dev.ddmin.input.FileTree;
import dev.ddmin.input.Patch;
import dev.ddmin.input.TreeDiff.Effect;
import dev.ddmin.input.container.Packed;
import dev.ddmin.message.Text;
import dev.ddmin.output.Diff;
import dev.ddmin.output.HexDump;
import dev.ddmin.process.Shell;
import dev.ddmin.report.live.Line.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * The user's text, made harmless for a terminal. It is shown whole or not at all.
 *
 * @param rows a line each, as yet unescaped; none if there is too much to show
 */
record Excerpt(List<Line.Span> rows) {
  static final Excerpt NONE = new Excerpt(List.of());

  // More than any panel has room for.
  private static final int MOST_BYTES = 2048;
  private static final int MOST_FILES = 32;
  private static final int MOST_BYTES_TO_COMPARE = 1 << 18;
  private static final int TAB = 4;

  static Excerpt of(Candidate candidate) {
    if (candidate.size() > MOST_BYTES) {
      return NONE;
    } else if (candidate instanceof Bytes bytes) {
      return new Excerpt(rows(bytes, Style.PLAIN, ""));
    } else if (candidate instanceof Packed packed) {
      return of(packed.contents());
    } else if (candidate instanceof Arguments arguments) {
      return of(Bytes.utf8(Shell.quote(arguments.words())));
    } else if (candidate instanceof FileTree tree && tree.files() <= MOST_FILES) {
      return ofTree(tree);
    }
    return candidate instanceof Patch patch ? ofPatch(patch) : NONE;
  }

  /** The lines that differ, as in a diff. */
  static Excerpt between(Bytes before, Bytes after) {
    if (Math.max(before.length(), after.length()) > MOST_BYTES_TO_COMPARE) {
      return NONE;
    }
    List<Line.Span> rows = new ArrayList<>();
    if (Binary.isPlainText(before) && Binary.isPlainText(after)) {
      String diff = Diff.unified(new Difference<>(before, after), "a", "b").toString();
      lines(diff).stream()
          .skip(2)
          .filter(line -> line.startsWith("+") || line.startsWith("-"))
          .forEach(
              line ->
                  rows.add(
                      new Line.Span(line.startsWith("+") ? Style.ADDED : Style.REMOVED, line)));
    } else if (before.length() + after.length() <= MOST_BYTES) {
      rows.addAll(rows(before, Style.REMOVED, "-"));
      rows.addAll(rows(after, Style.ADDED, "+"));
    }
    return new Excerpt(rows);
  }

  /** All of it in lines of this width, or nothing if that takes more lines than there are. */
  List<Line> lines(int height, int width, TerminalStyle look) {
    if (rows.size() > height || rows.stream().anyMatch(row -> row.text().length() > MOST_BYTES)) {
      return List.of();
    }
    List<Line> lines =
        rows.stream()
            .flatMap(row -> Line.of(row.style(), visible(row.text(), look)).wrap(width).stream())
            .toList();
    return lines.size() > height ? List.of() : lines;
  }

  private static Excerpt ofTree(FileTree tree) {
    List<Line.Span> rows = new ArrayList<>();
    tree.entries()
        .forEach(
            (path, entry) -> {
              if (entry.kind() != FileTree.Kind.DIRECTORY) {
                rows.add(new Line.Span(Style.ACCENT, path));
                rows.addAll(rows(entry.content(), Style.PLAIN, "  "));
              }
            });
    return new Excerpt(rows);
  }

  private static Excerpt ofPatch(Patch patch) {
    List<Effect> effects = patch.effects();
    if (effects.size() > MOST_FILES) {
      return NONE;
    }
    List<Line.Span> rows = new ArrayList<>();
    for (Effect effect : effects) {
      rows.add(new Line.Span(Style.ACCENT, effect.latest().path()));
      Difference<Bytes> pair = effect.contents();
      rows.addAll(between(pair.passing(), pair.failing()).rows);
    }
    return new Excerpt(rows);
  }

  private static List<Line.Span> rows(Bytes bytes, Style style, String prefix) {
    List<String> rows = lines(Binary.isPlainText(bytes) ? bytes.toString() : HexDump.of(bytes));
    return rows.stream().map(row -> new Line.Span(style, prefix + row)).toList();
  }

  // Unlike String.lines, this leaves a lone carriage return to be seen.
  private static List<String> lines(String text) {
    List<String> lines = List.of(text.split("\r?\n", -1));
    return lines.get(lines.size() - 1).isEmpty() ? lines.subList(0, lines.size() - 1) : lines;
  }

  private static String visible(String row, TerminalStyle look) {
    StringBuilder text = new StringBuilder();
    for (int c : Text.safe(row).replace("\n", "\\n").codePoints().toArray()) {
      int type = Character.getType(c);
      boolean odd =
          type == Character.UNASSIGNED
              || type == Character.LINE_SEPARATOR
              || type == Character.PARAGRAPH_SEPARATOR;
      if (c == '\t') {
        text.append(" ".repeat(TAB - Line.width(text.toString()) % TAB));
      } else if (c > '~' && (odd || !look.unicode())) {
        text.append(String.format(Locale.ROOT, "\\u%04x", c));
      } else {
        text.appendCodePoint(c);
      }
    }
    return text.toString();
  }
}
