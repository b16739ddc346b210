package dev.ddmin.report.live;

import java.util.ArrayList;
import java.util.List;
import org.jline.utils.WCWidth;

/** One line of a terminal, in pieces with a style each. Its text holds no control characters. */
record Line(List<Span> spans) {
  static final Line EMPTY = new Line(List.of());

  /** Only the terminal's own palette, which suits its background. */
  enum Style {
    PLAIN(""),
    STRONG("1"),
    FAINT("2"),
    REMOVED("31"),
    ADDED("32"),
    ACCENT("36");

    private final String code;

    Style(String code) {
      this.code = code;
    }
  }

  /** Text in one style. */
  record Span(Style style, String text) {}

  static Line of(Style style, String text) {
    return EMPTY.plus(style, text);
  }

  Line plus(Style style, String text) {
    return plus(new Line(List.of(new Span(style, text))));
  }

  Line plus(Line more) {
    List<Span> all = new ArrayList<>(spans);
    all.addAll(more.spans);
    return new Line(all);
  }

  int width() {
    return spans.stream().mapToInt(span -> width(span.text)).sum();
  }

  /** The line cut into lines of at most this width; there is always one. */
  List<Line> wrap(int columns) {
    List<Line> lines = new ArrayList<>();
    Line line = EMPTY;
    int used = 0;
    for (Span span : spans) {
      StringBuilder piece = new StringBuilder();
      for (int c : span.text.codePoints().toArray()) {
        if (used > 0 && used + width(c) > columns) {
          lines.add(line.plus(span.style, piece.toString()));
          line = EMPTY;
          piece.setLength(0);
          used = 0;
        }
        piece.appendCodePoint(c);
        used += width(c);
      }
      line = line.plus(span.style, piece.toString());
    }
    lines.add(line);
    return lines;
  }

  String render(TerminalStyle look) {
    StringBuilder text = new StringBuilder();
    for (Span span : spans) {
      boolean styled = look.colour() && span.style != Style.PLAIN && !span.text.isEmpty();
      text.append(styled ? "\033[" + span.style.code + "m" + span.text + "\033[m" : span.text);
    }
    return text.toString();
  }

  static int width(String text) {
    return text.codePoints().map(Line::width).sum();
  }

  private static int width(int c) {
    return Math.max(0, WCWidth.wcwidth(c));
  }
}
