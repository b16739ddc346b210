package dev.ddmin.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.List;

/**
 * Arguments and variables are bytes, and Java holds them as text. This reads them as UTF-8, and
 * keeps each byte that is not UTF-8 as one of the last 128 private-use characters.
 */
public final class ByteText {
  private static final int ESCAPES = 0x10ff00;

  private ByteText() {}

  public static String decode(byte[] bytes) {
    CharsetDecoder decoder = UTF_8.newDecoder();
    ByteBuffer in = ByteBuffer.wrap(bytes);
    StringBuilder text = new StringBuilder();
    CharBuffer valid = CharBuffer.allocate(bytes.length);
    while (in.hasRemaining()) {
      boolean stuck = decoder.decode(in, valid.clear(), true).isError();
      for (int c : valid.flip().codePoints().toArray()) {
        if (isEscape(c)) {
          for (byte b : Character.toString(c).getBytes(UTF_8)) {
            text.appendCodePoint(ESCAPES + (b & 0xff));
          }
        } else {
          text.appendCodePoint(c);
        }
      }
      if (stuck) {
        text.appendCodePoint(ESCAPES + (in.get() & 0xff));
      }
    }
    return text.toString();
  }

  public static byte[] encode(String text) {
    if (text.indexOf(Character.highSurrogate(ESCAPES)) < 0) {
      return text.getBytes(UTF_8);
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int c : text.codePoints().toArray()) {
      bytes.writeBytes(isEscape(c) ? new byte[] {(byte) c} : Character.toString(c).getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  /** The strings of a list in which each ends with a NUL. */
  static List<String> split(byte[] list) {
    List<String> strings = List.of(decode(list).split("\0", -1));
    return strings.subList(0, strings.size() - 1);
  }

  private static boolean isEscape(int c) {
    return c >= ESCAPES + 0x80;
  }
}
