package dev.ddmin.reduce.binary;

import dev.ddmin.input.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A way for a record to announce its size.
 *
 * @param lead the bytes before the length, such as a type
 * @param extra the bytes after it that it does not count; negative if it counts its own header
 */
record Framing(int lead, Word word, int extra) {
  static final List<Framing> ALL = all();

  private static List<Framing> all() {
    List<Framing> all = new ArrayList<>();
    for (Word word : Word.values()) {
      for (int lead : new int[] {1, 2, 4, 0, 3}) {
        IntStream.of(0, 1, 2, 4, 8, -word.width, -word.width - lead)
            .distinct()
            .forEach(extra -> all.add(new Framing(lead, word, extra)));
      }
    }
    return List.copyOf(all);
  }

  int header() {
    return lead + word.width;
  }

  /** The length in the record that starts here. */
  long length(Bytes data, int start) {
    return word.read(data, start + lead);
  }

  /** The end of the record that starts here, or -1 if none fits. */
  int end(Bytes data, int start) {
    if (header() > data.length() - start) {
      return -1;
    }
    long rest = length(data, start) + extra;
    long end = start + header() + rest;
    return rest < 0 || end > data.length() ? -1 : (int) end;
  }
}
