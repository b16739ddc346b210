package dev.ddmin.input;

/**
 * Where the characters of some bytes begin and end. Nothing is ever decoded, and a byte that
 * belongs to no valid character is a character of its own, which covers Latin-1 and binary data.
 */
public enum Encoding {
  UTF_8,
  UTF_16LE,
  UTF_16BE;

  static final int BYTE_ORDER_MARK = 0xfeff;
  private static final int SAMPLE = 4096;

  /** UTF-16 if there is its byte-order mark, or if every other byte is mostly NUL. */
  public static Encoding of(Bytes bytes) {
    if (bytes.length() < 2) {
      return UTF_8;
    }
    for (Encoding wide : new Encoding[] {UTF_16LE, UTF_16BE}) {
      if (wide.code(bytes, 0) == BYTE_ORDER_MARK || wide.isMostlyAscii(bytes)) {
        return wide;
      }
    }
    return UTF_8;
  }

  /** The offset after the character that starts at this one. */
  public int next(Bytes bytes, int at) {
    if (this == UTF_8) {
      return bytes.at(at) < 0xc2 ? at + 1 : at + utf8Width(bytes, at);
    }
    boolean pair =
        at + 4 <= bytes.length()
            && Character.isSurrogatePair((char) code(bytes, at), (char) code(bytes, at + 2));
    return Math.min(at + (pair ? 4 : 2), bytes.length());
  }

  /** The nearest offset, at or before this one, where a character starts. */
  public int start(Bytes bytes, int at) {
    int step = this == UTF_8 ? 1 : 2;
    int aligned = at - at % step;
    for (int before = aligned - step; before >= Math.max(0, aligned - 3); before -= step) {
      if (next(bytes, before) > aligned) {
        return before;
      }
    }
    return aligned;
  }

  /** The first code unit at this offset: enough to tell ASCII characters from all others. */
  public int code(Bytes bytes, int at) {
    if (this == UTF_8 || at + 1 == bytes.length()) {
      return bytes.at(at);
    }
    return this == UTF_16LE
        ? bytes.at(at) | bytes.at(at + 1) << 8
        : bytes.at(at) << 8 | bytes.at(at + 1);
  }

  /** The length of the byte-order mark that the bytes start with, or 0. */
  public int markLength(Bytes bytes) {
    if (this == UTF_8) {
      return bytes.length() >= 3 && bytes.latin1(0, 3).equals("\357\273\277") ? 3 : 0;
    }
    return bytes.length() >= 2 && code(bytes, 0) == BYTE_ORDER_MARK ? 2 : 0;
  }

  private boolean isMostlyAscii(Bytes bytes) {
    int units = Math.min(bytes.length(), SAMPLE) / 2;
    int ascii = 0;
    for (int i = 0; i < units; i++) {
      int code = code(bytes, 2 * i);
      if (code == 0) {
        return false;
      }
      ascii += code >= '\t' && code <= '~' ? 1 : 0;
    }
    return bytes.length() % 2 == 0 && units > 1 && 2 * ascii > units;
  }

  private static int utf8Width(Bytes bytes, int at) {
    int lead = bytes.at(at);
    int width = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    if (lead > 0xf4 || at + width > bytes.length()) {
      return 1;
    }
    for (int i = 1; i < width; i++) {
      if ((bytes.at(at + i) & 0xc0) != 0x80) {
        return 1;
      }
    }
    return width;
  }
}
