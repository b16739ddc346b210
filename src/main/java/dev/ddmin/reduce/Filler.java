package dev.ddmin.reduce;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.reduce.Filling.STAYS;
import static dev.ddmin.reduce.Filling.STEP;

import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Span;
import dev.ddmin.input.Unit;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Lexer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Sets what cannot be deleted but does not matter to a filler, so that the rest stands out and
 * nothing private stays for its length alone. Lengths and offsets stay as they are.
 */
final class Filler {
  // A probe fills so many characters in a row, which in text that all matters never works.
  private static final int WINDOW = 4;
  private static final int SHORTEST_PROBED = 10;
  private static final int CHARACTERS_PER_PROBE = 20;
  // The passes shorten all in source code that may be short, so only long tokens are probed.
  private static final int LONG_TOKEN = 9;
  private static final int PROBED_TOKENS = 4;

  private final Source source;
  private final Bytes data;
  private final boolean binary;
  private final boolean code;
  private final char letter;

  Filler(Source source, boolean binary) {
    this.source = source;
    this.data = source.text();
    this.binary = binary;
    this.code = source.language().layout().isPresent();
    long digits = data.latin1().chars().filter(Filler::isDigit).count();
    this.letter = 2 * digits > data.length() ? '1' : 'a';
  }

  /**
   * Text is filled only if a probe shows that to be worth its runs.
   *
   * @param laidOut whether it took a layout, which shows that it holds no offset
   */
  Search<Bytes, Bytes> search(boolean laidOut) {
    if (binary) {
      return fillBinary();
    }
    Filling filling = ofText();
    List<IntPredicate> probes = new ArrayList<>(code ? inLongTokens(filling) : windows(filling, 2));
    if (code && !laidOut) {
      probes.addAll(eighths(filling));
    }
    return fillIfAny(filling, probes, 0);
  }

  /** As {@link #search}, if a whole eighth can be filled: for a text that may yet shrink. */
  Search<Bytes, Bytes> searchInBulk() {
    Filling filling = binary ? ofBytes(any -> 0) : ofText();
    return fillIfAny(filling, eighths(filling), 0);
  }

  private static List<IntPredicate> eighths(Filling filling) {
    int count = filling.count();
    int eighth = Math.max(1, count / 8);
    return count < WINDOW
        ? List.of()
        : List.of(range(count / 8, eighth), range((int) (5L * count / 8), eighth));
  }

  private Filling ofText() {
    return code
        ? Filling.of(source)
        : Filling.of(data, false, c -> isDigit(c) ? '1' : Unit.isWord(c) ? 'a' : STAYS);
  }

  private Search<Bytes, Bytes> fillIfAny(Filling filling, List<IntPredicate> probes, int next) {
    return next == probes.size()
        ? new Search.Done<>(data)
        : new Search.Ask<>(
            filling.filled(probes.get(next)),
            STEP,
            0.2,
            outcome -> outcome == FAIL ? fill(filling) : fillIfAny(filling, probes, next + 1));
  }

  /** Words come first, since what lies between them may be syntax. */
  private Search<Bytes, Bytes> fill(Filling filling) {
    return code || binary
        ? filling.search()
        : filling.search().then(filled -> Filling.of(filled, false, any -> letter).search());
  }

  /** With NUL, unless more probes fail with a letter: a NUL would end a string in C. */
  private Search<Bytes, Bytes> fillBinary() {
    Filling zeros = ofBytes(any -> 0);
    Filling letters = ofBytes(any -> letter);
    List<IntPredicate> probes = windows(zeros, 4);
    return hits(zeros, probes, 0, 0)
        .then(
            some ->
                some == probes.size()
                    ? zeros.search()
                    : hits(letters, windows(letters, 4), 0, 0)
                        .then(others -> (others > some ? letters : zeros).search()));
  }

  private Filling ofBytes(IntUnaryOperator filler) {
    return Filling.of(data, true, filler);
  }

  private static Search<Bytes, Integer> hits(
      Filling filling, List<IntPredicate> probes, int next, int hits) {
    return next == probes.size()
        ? new Search.Done<>(hits)
        : new Search.Ask<>(
            filling.filled(probes.get(next)),
            STEP,
            0.2,
            outcome -> hits(filling, probes, next + 1, outcome == FAIL ? hits + 1 : hits));
  }

  /** Text may be source code in a language unknown here, to which each probe is a loss. */
  private static List<IntPredicate> windows(Filling filling, int fewest) {
    int count = filling.count();
    int probes = count < SHORTEST_PROBED ? 0 : Math.max(fewest, count / CHARACTERS_PER_PROBE);
    return IntStream.range(0, probes)
        .mapToObj(i -> range((int) ((2L * i + 1) * count / (2L * probes)) - WINDOW / 2, WINDOW))
        .toList();
  }

  private List<IntPredicate> inLongTokens(Filling filling) {
    List<BitSet> found = new ArrayList<>();
    for (Lexer lexer = new Lexer(data, source.language()); lexer.hasNext(); ) {
      Lexer.Token token = lexer.next();
      // A key that stays is needed as it is.
      boolean key = token.end() < data.length() && data.at(token.end()) == ':';
      if (token.end() - token.start() >= LONG_TOKEN && !key) {
        found.add(filling.within(new Span(token.start(), token.end())));
      }
    }
    return found.stream()
        .filter(pieces -> !pieces.isEmpty())
        .distinct()
        .sorted(Comparator.comparingInt(pieces -> -pieces.cardinality()))
        .limit(PROBED_TOKENS)
        .map(
            pieces ->
                range(
                    pieces.nextSetBit(0) + pieces.cardinality() / 4,
                    Math.min(WINDOW, (pieces.cardinality() + 1) / 2)))
        .toList();
  }

  private static IntPredicate range(int first, int count) {
    return piece -> piece >= first && piece < first + count;
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }
}
