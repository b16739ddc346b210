package dev.ddmin.report.bug;

import dev.ddmin.input.Binary;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Encoding;
import dev.ddmin.input.Span;
import dev.ddmin.message.Text;
import dev.ddmin.output.HexDump;
import dev.ddmin.report.bug.Exhibit.Marked;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Marked bytes on a page: each mark in its context, and what lies between folded away. */
final class Highlights {
  private static final int CONTEXT_LINES = 2;
  private static final int CONTEXT_BYTES = 240;
  private static final int SHORTEST_FOLD = 120;
  // Beyond this a fold holds nothing, and nothing more is shown, so that a browser can open it.
  private static final int TEXT_ROOM = 1 << 19;
  private static final int BINARY_ROOM = 1 << 15;

  private final Bytes bytes;
  private final boolean binary;
  private final int room;
  private final List<Span> marks;
  private final BitSet marked = new BitSet();
  private final BitSet carets = new BitSet();

  Highlights(Marked exhibit) {
    bytes = exhibit.content();
    binary = Binary.isUnreadable(bytes);
    room = binary ? BINARY_ROOM : TEXT_ROOM;
    marks = exhibit.marks();
    for (Span mark : marks) {
      marked.set(mark.start(), mark.end());
      carets.set(mark.start(), mark.start() == mark.end());
    }
  }

  String html() {
    StringBuilder html = new StringBuilder();
    int at = 0;
    int left = room;
    for (Span window : windows()) {
      int end = Math.min(window.end(), window.start() + left);
      html.append(fold(at, window.start())).append(pre(window.start(), end));
      left -= end - window.start();
      at = end;
      if (left == 0) {
        break;
      }
    }
    return html + fold(at, bytes.length());
  }

  private List<Span> windows() {
    List<Span> windows = new ArrayList<>();
    for (Span mark : marks.isEmpty() ? List.of(new Span(0, 0)) : marks) {
      int start = context(mark.start(), -1);
      int end = context(mark.end(), 1);
      int last = windows.size() - 1;
      if (start - (last < 0 ? 0 : windows.get(last).end()) < SHORTEST_FOLD) {
        start = last < 0 ? 0 : windows.remove(last).start();
      }
      windows.add(new Span(start, bytes.length() - end < SHORTEST_FOLD ? bytes.length() : end));
    }
    return windows;
  }

  /** The start of a line, or of a row of hex, a little way from here in this direction. */
  private int context(int from, int step) {
    if (binary) {
      int row = from / HexDump.ROW + (step > 0 ? 1 : 0) + step * CONTEXT_LINES;
      return Math.max(0, Math.min(bytes.length(), row * HexDump.ROW));
    }
    int at = from;
    for (int lines = 0; Math.abs(at - from) < CONTEXT_BYTES; at += step) {
      lines += at > 0 && bytes.at(at - 1) == '\n' ? 1 : 0;
      if (lines > CONTEXT_LINES || at == (step < 0 ? 0 : bytes.length())) {
        return at;
      }
    }
    return at == bytes.length() ? at : Encoding.UTF_8.start(bytes, at);
  }

  private String fold(int start, int end) {
    if (start == end) {
      return "";
    }
    long lines =
        binary ? 0 : IntStream.range(start, end).filter(at -> bytes.at(at) == '\n').count();
    String size = lines > 1 ? Text.count(lines, "line") : Text.count(end - start, "byte");
    return bytes.length() > room
        ? "<p class=\"gap\">" + size + " left out</p>\n"
        : "<details><summary>" + size + "</summary>" + pre(start, end) + "</details>\n";
  }

  private String pre(int start, int end) {
    if (binary) {
      String rows = HexDump.of(bytes, start, end, (at, cell) -> dress(cell, marked.get(at)));
      return "<div class=\"hex\">" + Markup.pre(rows) + "</div>";
    }
    StringBuilder html = new StringBuilder();
    for (int at = start, next; at < end; at = next) {
      // By whole characters, for a mark may begin or end within one.
      boolean lit = isLit(at);
      next = at;
      do {
        next = Encoding.UTF_8.next(bytes, next);
      } while (next < end && isLit(next) == lit && !carets.get(next));
      html.append(caret(at)).append(dress(PrintableText.text(bytes.slice(at, next)), lit));
    }
    return Markup.pre(html + (end == bytes.length() ? caret(end) : ""));
  }

  private boolean isLit(int at) {
    return IntStream.range(at, Encoding.UTF_8.next(bytes, at)).anyMatch(marked::get);
  }

  private String caret(int at) {
    return carets.get(at) ? "<mark></mark>" : "";
  }

  private static String dress(String text, boolean lit) {
    return lit ? "<mark>" + Markup.escape(text) + "</mark>" : Markup.escape(text);
  }
}
