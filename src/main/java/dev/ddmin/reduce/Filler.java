package dev.ddmin.reduce;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.core.search.ListSearch;
import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Encoding;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Sets what cannot be deleted but does not matter to one byte, so that the rest stands out. Lengths
 * and offsets stay as they are.
 */
final class Filler {
  private static final String STEP = "filler";
  // A probe fills so many characters in a row, which in text that all matters never works.
  private static final int WINDOW = 4;
  private static final int SHORTEST_PROBED = 16;
  private static final int CHARACTERS_PER_PROBE = 20;

  /** A filler, and how many of the probes with it failed. */
  private record Score(char filler, int hits) {}

  private final Bytes data;
  private final boolean binary;
  // Where each character starts, and the last one ends. In binary data they are bytes.
  private final int[] bounds;
  private final int count;

  Filler(Bytes data, boolean binary) {
    this.data = data;
    this.binary = binary;
    bounds =
        IntStream.iterate(
                0,
                at -> at <= data.length(),
                at -> binary || at == data.length() ? at + 1 : Encoding.UTF_8.next(data, at))
            .toArray();
    count = bounds.length - 1;
  }

  /** Text is filled only if a probe shows that to be worth its runs. */
  Search<Bytes, Bytes> search() {
    boolean isNumber = 2 * data.latin1().chars().filter(c -> c >= '0' && c <= '9').count() > count;
    char letter = isNumber ? '1' : 'a';
    Search<Bytes, Score> choice =
        binary ? probe('\0').then(zero -> orElse(zero, letter)) : probe(letter);
    return choice.then(
        score -> binary || score.hits > 0 ? fill(score.filler) : new Search.Done<>(data));
  }

  /** A NUL would end a string in C. */
  private Search<Bytes, Score> orElse(Score zero, char letter) {
    return zero.hits == probes()
        ? new Search.Done<>(zero)
        : probe(letter).map(other -> other.hits > zero.hits ? other : zero);
  }

  private int probes() {
    // Text may be source code in a language unknown here, to which each probe is a loss.
    return count < SHORTEST_PROBED ? 0 : Math.max(binary ? 4 : 2, count / CHARACTERS_PER_PROBE);
  }

  private Search<Bytes, Score> probe(char filler) {
    return probe(0, new Score(filler, 0));
  }

  private Search<Bytes, Score> probe(int number, Score score) {
    if (number == probes()) {
      return new Search.Done<>(score);
    }
    int first = (int) ((2L * number + 1) * count / (2L * probes())) - WINDOW / 2;
    return new Search.Ask<>(
        filled(IntStream.range(first, first + WINDOW), score.filler),
        STEP,
        0.2,
        outcome ->
            probe(number + 1, outcome == FAIL ? new Score(score.filler, score.hits + 1) : score));
  }

  private Search<Bytes, Bytes> fill(char filler) {
    int[] others = IntStream.range(0, count).filter(i -> data.at(bounds[i]) != filler).toArray();
    Function<BitSet, Bytes> keeping =
        kept ->
            filled(
                IntStream.range(0, others.length).filter(i -> !kept.get(i)).map(i -> others[i]),
                filler);
    return new ListSearch(others.length, 0.1)
        .minimize(new BitSet())
        .asking(STEP, keeping)
        .map(result -> keeping.apply(result.kept()));
  }

  private Bytes filled(IntStream characters, char filler) {
    byte[] bytes = new byte[data.length()];
    data.buffer().get(bytes);
    characters.forEach(i -> Arrays.fill(bytes, bounds[i], bounds[i + 1], (byte) filler));
    return Bytes.wrap(bytes);
  }
}
