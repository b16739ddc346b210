package dev.ddmin.input.settings;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Encoding;
import dev.ddmin.input.Unit;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of a settings file after its byte order mark, with one char for each code unit. */
final class Source {
  final String text;
  final Encoding encoding;
  private final Bytes mark;

  Source(Bytes bytes) {
    encoding = Encoding.of(bytes);
    mark = bytes.slice(0, encoding.markLength(bytes));
    text =
        encoding == Encoding.UTF_8
            ? bytes.latin1(mark.length(), bytes.length())
            : bytes.buffer().position(mark.length()).order(order()).asCharBuffer().toString();
  }

  /** A file like this one with another text. */
  Bytes with(String other) {
    if (encoding == Encoding.UTF_8) {
      return Bytes.ofLatin1(mark.latin1() + other);
    }
    ByteBuffer file = ByteBuffer.allocate(mark.length() + 2 * other.length());
    file.put(mark.buffer()).order(order()).asCharBuffer().put(other);
    return Bytes.wrap(file.array());
  }

  /** A part of the text, for people. */
  String shown(String part) {
    return encoding == Encoding.UTF_8 ? Bytes.ofLatin1(part).toString() : part;
  }

  String slice(int start, int end) {
    return text.substring(start, end);
  }

  boolean has(int at, char c) {
    return at >= 0 && at < text.length() && text.charAt(at) == c;
  }

  boolean isBreak(int at) {
    return has(at, '\n') || has(at, '\r');
  }

  /** The offset of the next line break, or else the limit. */
  int lineEnd(int from, int limit) {
    int at = from;
    while (at < limit && !isBreak(at)) {
      at++;
    }
    return at;
  }

  int lineEnd(int from) {
    return lineEnd(from, text.length());
  }

  /** Where the line starts that this offset lies in, or else the limit. */
  int lineStart(int from, int limit) {
    int at = from;
    while (at > limit && !isBreak(at - 1)) {
      at--;
    }
    return at;
  }

  /** The offset after the line break at this one. */
  int afterBreak(int at) {
    return Math.min(text.length(), at + (text.startsWith("\r\n", at) ? 2 : 1));
  }

  /** How its first line ends. */
  String lineBreak() {
    int end = lineEnd(0);
    return end == text.length() ? "\n" : slice(end, afterBreak(end));
  }

  /** Passes over white space and comments. It is for where no value can have begun. */
  int skipBlank(int from) {
    int at = from;
    while (at < text.length()) {
      if (Unit.isBlank(text.charAt(at))) {
        at++;
      } else if (has(at, '#') || text.startsWith("//", at)) {
        at = lineEnd(at);
      } else if (text.startsWith("/*", at) && text.indexOf("*/", at + 2) >= 0) {
        at = text.indexOf("*/", at + 2) + 2;
      } else {
        break;
      }
    }
    return at;
  }

  /** The end of a range without the white space before it. */
  int trimmed(int start, int end) {
    int at = end;
    while (at > start && Unit.isBlank(text.charAt(at - 1))) {
      at--;
    }
    return at;
  }

  /** A matcher whose {@code lookingAt} starts at this offset. */
  Matcher matcher(Pattern pattern, int at) {
    return pattern.matcher(text).region(at, text.length()).useTransparentBounds(true);
  }

  /** The match that must start at this offset. */
  Matcher expect(Pattern pattern, int at) throws Unreadable {
    Matcher match = matcher(pattern, at);
    if (!match.lookingAt()) {
      throw errorAt(at);
    }
    return match;
  }

  Unreadable errorAt(int at) {
    long line = (slice(0, Math.min(at, text.length())) + ".").lines().count();
    return new Unreadable("line " + line + " does not parse");
  }

  private ByteOrder order() {
    return encoding == Encoding.UTF_16LE ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
  }
}
