package dev.ddmin.reduce.edit;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Span;
import dev.ddmin.input.Unit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A text without its white space, in which to find the copies of a piece. */
final class DenseText {
  private static final int SHORTEST = 3;
  private static final int BASE = 16777619;

  private final String dense;
  private final int[] offsets;
  // Of each prefix. A plain search would take cubic time over the pieces of a deep nest.
  private final int[] hashes;
  private final int[] powers;
  private final Map<String, List<Integer>> found = new HashMap<>();

  DenseText(Bytes text) {
    offsets = IntStream.range(0, text.length()).filter(i -> !Unit.isBlank(text.at(i))).toArray();
    dense = text.latin1().replaceAll("\\s", "");
    hashes = new int[offsets.length + 1];
    powers = new int[offsets.length + 1];
    powers[0] = 1;
    for (int i = 0; i < offsets.length; i++) {
      hashes[i + 1] = hashes[i] * BASE + dense.charAt(i);
      powers[i + 1] = powers[i] * BASE;
    }
  }

  /** Where the byte with this index stands in the text. */
  int offset(int index) {
    return offsets[index];
  }

  /** How many bytes other than white space lie before an offset. */
  int index(int offset) {
    int at = Arrays.binarySearch(offsets, offset);
    return at < 0 ? -at - 1 : at;
  }

  String of(Span piece) {
    return dense.substring(index(piece.start()), index(piece.end()));
  }

  /** The indices at which the piece stands, in whole words and with no overlap. */
  List<Integer> places(Span piece) {
    return found.computeIfAbsent(of(piece), sought -> search(sought, index(piece.start())));
  }

  private List<Integer> search(String sought, int known) {
    int length = sought.length();
    List<Integer> places = new ArrayList<>();
    for (int at = 0; length >= SHORTEST && at + length <= dense.length(); at++) {
      if (hash(at, length) == hash(known, length)
          && isBoundary(at)
          && isBoundary(at + length)
          && dense.startsWith(sought, at)) {
        places.add(at);
        at += length - 1;
      }
    }
    return places;
  }

  private int hash(int at, int length) {
    return hashes[at + length] - hashes[at] * powers[length];
  }

  private boolean isBoundary(int i) {
    return i == 0
        || i == dense.length()
        || offsets[i] > offsets[i - 1] + 1
        || !Unit.isWord(dense.charAt(i - 1))
        || !Unit.isWord(dense.charAt(i));
  }
}
