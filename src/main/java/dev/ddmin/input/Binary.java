package dev.ddmin.input;

import java.util.stream.IntStream;

/**
 * Tells binary data from text. The tests differ because a wrong answer costs each caller something
 * else: a NUL in a log makes it binary to git, but gives it no records to search for.
 */
public final class Binary {
  // As far as git looks.
  private static final int SAMPLE = 8000;
  private static final int RECORDS_SAMPLE = 4096;

  private Binary() {}

  /** Git's test, which a patch has to agree with. */
  public static boolean hasNul(Bytes bytes) {
    return hasNul(bytes, SAMPLE);
  }

  /** Whether there is a NUL among the first so many bytes. */
  public static boolean hasNul(Bytes bytes, int limit) {
    return head(bytes, limit).anyMatch(code -> code == 0);
  }

  /** Whether control characters are more than strays, so that a search for records may pay. */
  public static boolean isDenseInControls(Bytes bytes) {
    long controls =
        head(bytes, RECORDS_SAMPLE)
            .filter(code -> code < ' ' && !Unit.isBlank(code) && code != '\b' && code != '\033')
            .count();
    return controls > 1 && 32 * controls > Math.min(bytes.length(), RECORDS_SAMPLE);
  }

  /** Whether it would take so many escapes that a hex dump is easier to read. */
  public static boolean isUnreadable(Bytes bytes) {
    int length = Math.min(bytes.length(), SAMPLE);
    int escapes = 0;
    for (int at = 0, next; at < length; at = next) {
      next = Encoding.UTF_8.next(bytes, at);
      int code = bytes.at(at);
      boolean control = code < ' ' && "\t\n\r\f\033".indexOf(code) < 0;
      escapes += control || isStray(code, next - at) ? 1 : 0;
    }
    return hasNul(bytes) || 4 * escapes > length;
  }

  /** The strictest test, for a view that has no escape for a stray byte: UTF-8 with no NUL. */
  public static boolean isPlainText(Bytes bytes) {
    return !hasNul(bytes, bytes.length()) && Bytes.utf8(bytes.toString()).equals(bytes);
  }

  /** Whether a character, given by its first byte and its width, is no part of valid UTF-8. */
  public static boolean isStray(int code, int width) {
    return code >= 0x80 && width == 1;
  }

  private static IntStream head(Bytes bytes, int limit) {
    return IntStream.range(0, Math.min(bytes.length(), limit)).map(bytes::at);
  }
}
