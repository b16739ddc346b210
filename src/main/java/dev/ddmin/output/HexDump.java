package dev.ddmin.output;

import dev.ddmin.input.Bytes;
import java.util.HexFormat;
import java.util.function.BiFunction;
import java.util.function.IntFunction;

/** Bytes as {@code xxd} shows them. */
public final class HexDump {
  public static final int ROW = 16;

  private HexDump() {}

  public static String of(Bytes bytes) {
    return of(bytes, 0, bytes.length(), (at, cell) -> cell);
  }

  /** Some of the rows. Each cell is dressed by a function of its byte's offset. */
  public static String of(
      Bytes bytes, int start, int end, BiFunction<Integer, String, String> dress) {
    IntFunction<String> digits =
        at -> dress.apply(at, HexFormat.of().toHexDigits((byte) bytes.at(at)));
    StringBuilder rows = new StringBuilder();
    for (int row = start; row < end; row += ROW) {
      StringBuilder letters = new StringBuilder();
      rows.append(String.format("%08x:", row));
      for (int at = row; at < row + ROW; at++) {
        rows.append(at % 2 == 0 ? " " : "").append(at < end ? digits.apply(at) : "  ");
        if (at < end) {
          int code = bytes.at(at);
          letters.append(
              dress.apply(at, code < ' ' || code > '~' ? "." : Character.toString(code)));
        }
      }
      rows.append("  ").append(letters).append('\n');
    }
    return rows.toString();
  }
}
