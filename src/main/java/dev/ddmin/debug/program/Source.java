package dev.ddmin.debug.program;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ddmin.input.Span;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The text of a C file, with one char for each byte. */
public final class Source {
  private final String text;
  private final int[] lineStarts;

  public Source(String text) {
    this.text = text;
    this.lineStarts =
        IntStream.rangeClosed(0, text.length())
            .filter(at -> at == 0 || text.charAt(at - 1) == '\n')
            .toArray();
  }

  /** The bytes that these chars stand for, as text to show. */
  public static String readable(String bytes) {
    return new String(bytes.getBytes(ISO_8859_1), UTF_8);
  }

  public String text() {
    return text;
  }

  public String text(Span span) {
    return text.substring(span.start(), span.end());
  }

  /** The number of the line at an offset, from 1. */
  public int line(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** The line at an offset, without its line break. */
  public Span lineAt(int offset) {
    int line = line(offset);
    int start = lineStarts[line - 1];
    int end = line < lineStarts.length ? lineStarts[line] - 1 : text.length();
    return new Span(start, end > start && text.charAt(end - 1) == '\r' ? end - 1 : end);
  }

  /** Where the line after the one at an offset starts, or else the end of the text. */
  public int nextLine(int offset) {
    return line(offset) < lineStarts.length ? lineStarts[line(offset)] : text.length();
  }

  public String indentAt(int offset) {
    String line = text(lineAt(offset));
    return line.substring(0, line.length() - line.stripLeading().length());
  }

  public boolean startsLine(int offset) {
    return text.substring(lineAt(offset).start(), offset).isBlank();
  }

  /** Whether only white space and comments follow on the line. */
  public boolean endsLine(int offset) {
    String rest = text.substring(offset, Math.max(offset, lineAt(offset).end()));
    return rest.replaceAll("/\\*.*?\\*/|//.*", "").isBlank();
  }

  public String lineBreak() {
    return text.contains("\r\n") ? "\r\n" : "\n";
  }
}
