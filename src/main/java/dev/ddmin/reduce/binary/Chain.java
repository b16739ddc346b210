package dev.ddmin.reduce.binary;

import dev.ddmin.input.Bytes;
import dev.ddmin.reduce.binary.Pieces.Length;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A guess: from this offset on, records of one framing follow each other.
 *
 * @param evidence roughly how many bits of luck it would take for random bytes to read so
 */
record Chain(Bytes data, Framing framing, int start, int evidence) {
  // These bound the work on large data. What lies beyond comes within reach as the front goes.
  private static final int LATEST_START = 512;
  private static final int MOST_RECORDS = 512;

  private static final int FLUSH_END_BITS = 8;
  private static final int ODD_FRAMING_BITS = 4;

  /** The likeliest first. */
  static List<Chain> guesses(Bytes data) {
    List<Chain> chains = new ArrayList<>();
    for (Framing framing : Framing.ALL) {
      BitSet reached = new BitSet();
      for (int start = 0; start < Math.min(data.length(), LATEST_START); start++) {
        if (!reached.get(start) && framing.end(data, start) >= 0) {
          int[] bounds = bounds(data, framing, start);
          Arrays.stream(bounds).filter(at -> at < LATEST_START).forEach(reached::set);
          chains.add(new Chain(data, framing, start, evidence(data, framing, bounds)));
        }
      }
    }
    return chains.stream()
        .filter(chain -> chain.evidence > 0)
        .sorted(Comparator.comparingInt(chain -> -chain.evidence))
        .toList();
  }

  private static int[] bounds(Bytes data, Framing framing, int start) {
    return IntStream.iterate(start, at -> at >= 0, at -> framing.end(data, at))
        .limit(MOST_RECORDS + 1)
        .toArray();
  }

  private static int evidence(Bytes data, Framing framing, int[] bounds) {
    int bits = bounds[bounds.length - 1] == data.length() ? FLUSH_END_BITS : 0;
    for (int i = 0; i + 1 < bounds.length; i++) {
      // Leading zero bits are rare by chance, but padding is nothing else.
      if (framing.length(data, bounds[i]) > 0) {
        int used = Integer.SIZE - Integer.numberOfLeadingZeros(bounds[i + 1] - bounds[i]);
        bits += Byte.SIZE * framing.word().width - used - 1;
      }
    }
    return bits - (framing.extra() == 0 ? 0 : ODD_FRAMING_BITS);
  }

  int[] bounds() {
    return bounds(data, framing, start);
  }

  /** Whether the last record ends with the data. */
  boolean isFlush() {
    int[] bounds = bounds();
    return bounds[bounds.length - 1] == data.length();
  }

  Pieces records() {
    int[] bounds = bounds();
    return new Pieces(data, bounds.length - 1, i -> bounds[i], enclosing(bounds));
  }

  /** The bytes that the length of one record counts. */
  Pieces payload(int record) {
    int[] bounds = bounds();
    int from = bounds[record];
    int end = bounds[record + 1];
    List<Length> lengths = new ArrayList<>(enclosing(bounds));
    lengths.removeIf(length -> length.end() < end);
    lengths.add(new Length(framing.word(), from + framing.lead(), end));
    return Pieces.even(
        data, from + framing.header() + Math.max(0, framing.extra()), end, 1, lengths);
  }

  /** The words before the chain that end where one of its records does, or that give the total. */
  private List<Length> enclosing(int[] bounds) {
    List<Length> lengths = new ArrayList<>();
    for (int at = 0; at < start; at++) {
      for (Word word : Word.values()) {
        if (at + word.width <= start && (word.width > 1 || word == framing.word())) {
          long value = word.read(data, at);
          boolean alike = word == framing.word();
          long end = at + word.width + value + (alike ? framing.extra() : 0);
          boolean total = word.width > 1 && (value == data.length() || end == data.length());
          if (total
              || (alike && end <= data.length() && Arrays.binarySearch(bounds, (int) end) > 0)) {
            lengths.add(new Length(word, at, total ? data.length() : (int) end));
            at += word.width - 1;
            break;
          }
        }
      }
    }
    return lengths;
  }
}
