package dev.ddmin.input;

import java.util.List;
import java.util.Locale;

/** A way to split bytes into deltas. The deltas, joined, are always the bytes again. */
public enum Unit {
  /** Up to and including LF, CRLF or a lone CR. */
  LINE,
  /** A word, a run of white space, or any other single character. */
  TOKEN,
  CHAR,
  BYTE;

  /** The units of a file when the user names none. */
  public static final List<Unit> DEFAULT = List.of(LINE, TOKEN, CHAR);

  public static List<Unit> orDefault(List<Unit> named) {
    return named.isEmpty() ? DEFAULT : named;
  }

  /** The offset after the delta that starts at this one. */
  public int next(Bytes bytes, Encoding encoding, int at) {
    return switch (this) {
      case LINE -> lineEnd(bytes, encoding, at);
      case TOKEN -> tokenEnd(bytes, encoding, at);
      case CHAR -> encoding.next(bytes, at);
      case BYTE -> at + 1;
    };
  }

  /** The name that users see. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether this is ASCII white space. */
  public static boolean isBlank(int code) {
    return code == ' ' || (code >= '\t' && code <= '\r');
  }

  /** Whether this is a letter, a digit, an underscore or anything beyond ASCII. */
  public static boolean isWord(int code) {
    return code >= 0x80 || code == '_' || Character.isLetterOrDigit(code);
  }

  private static int lineEnd(Bytes bytes, Encoding encoding, int start) {
    int at = start;
    while (at < bytes.length()) {
      int code = encoding.code(bytes, at);
      at = encoding.next(bytes, at);
      if (code == '\n'
          || (code == '\r' && (at == bytes.length() || encoding.code(bytes, at) != '\n'))) {
        break;
      }
    }
    return at;
  }

  private static int tokenEnd(Bytes bytes, Encoding encoding, int start) {
    int first = encoding.code(bytes, start);
    int at = encoding.next(bytes, start);
    if (start == 0 && encoding.markLength(bytes) > 0) {
      return at;
    }
    while (at < bytes.length()) {
      int code = encoding.code(bytes, at);
      if (!(isWord(first) && isWord(code)) && !(isBlank(first) && isBlank(code))) {
        break;
      }
      at = encoding.next(bytes, at);
    }
    return at;
  }
}
