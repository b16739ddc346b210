package dev.ddmin.reduce.count;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Encoding;
import dev.ddmin.input.Span;
import dev.ddmin.input.Unit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** {@code Content-Length: 27} and {@code 5:hello}: numbers that give the bytes of what follows. */
record Lengths(Bytes text) {
  // How far a header may go on after its length.
  private static final int LONGEST_HEADER = 2048;
  private static final int LONGEST_GAP = 64;
  private static final int ALIKE = 4;

  Optional<Count.Length> of(Numeral numeral) {
    int after = numeral.span().end();
    int value = numeral.value();
    if (at(after) == ':' && !Character.isDigit(at(after + 1)) && !Unit.isBlank(at(after + 1))) {
      boolean quoted = at(after + 1) == '"' && at(after + 2 + value) == '"';
      return length(numeral, after + (quoted ? 2 : 1));
    }
    return starts(after)
        .filter(start -> start + value <= text.length() && endsBody(numeral, start + value))
        .boxed()
        .findFirst()
        .flatMap(start -> length(numeral, start));
  }

  /** The first of these and those that follow it, with the same text between every two. */
  List<Count.Length> chain(List<Count.Length> lengths) {
    List<Count.Length> chain = new ArrayList<>(lengths.subList(0, Math.min(1, lengths.size())));
    Set<String> gaps = new HashSet<>();
    for (Count.Length length : lengths) {
      int from = chain.get(chain.size() - 1).body().end();
      int to = length.numeral().span().start();
      if (to >= from) {
        gaps.add(text.latin1(from, to));
        if (gaps.size() > 1 || to - from > LONGEST_GAP) {
          break;
        }
        chain.add(length);
      }
    }
    return chain;
  }

  /** Far into a text, a line ends at the right distance from many a number. */
  boolean isPlausible(Count.Length length) {
    return length.numeral().span().start() < LONGEST_HEADER / 4
        || length.body().end() >= text.length() - 2;
  }

  private Optional<Count.Length> length(Numeral numeral, int start) {
    return Optional.of(new Count.Length(numeral, new Span(start, start + numeral.value())))
        .filter(length -> length.body().end() <= text.length());
  }

  /** After a blank line that ends the header, on the next line, or after a space. */
  private IntStream starts(int after) {
    if (at(after) != '\r' && at(after) != '\n') {
      return at(after) == ' ' ? IntStream.of(after + 1) : IntStream.empty();
    }
    int next = nextLine(after);
    IntStream afterBlank =
        IntStream.iterate(
                next, at -> at < Math.min(text.length(), next + LONGEST_HEADER), this::nextLine)
            .filter(at -> at(at) == '\r' || at(at) == '\n')
            .limit(1)
            .map(this::nextLine);
    return IntStream.concat(afterBlank, IntStream.of(next));
  }

  /** At the end of the text or of a line, or where a like header follows. */
  private boolean endsBody(Numeral numeral, int end) {
    boolean lineEnd = at(end) == '\r' || (at(end) == '\n' && at(end - 1) != '\r');
    return end == text.length()
        || lineEnd
        || (numeral.radix() == 10
            && Character.isLetter(at(0))
            && IntStream.range(0, ALIKE).allMatch(i -> at(end + i) == at(i)));
  }

  private int nextLine(int offset) {
    return Unit.LINE.next(text, Encoding.UTF_8, offset);
  }

  private int at(int offset) {
    return offset < text.length() ? text.at(offset) : -1;
  }
}
