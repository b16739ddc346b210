package dev.ddmin.reduce;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ddmin.core.search.ListSearch;
import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Encoding;
import dev.ddmin.input.Span;
import dev.ddmin.input.Unit;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Category;
import dev.ddmin.syntax.Lexer;
import dev.ddmin.syntax.Node;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/** What each byte of a text would be filled with, in numbered pieces that are filled as one. */
final class Filling {
  static final String STEP = "filler";
  static final int STAYS = -1;
  private static final int LETTERS = 26;
  private static final int SHORTEST_NAME = 3;

  private final Bytes data;
  private final byte[] fillers;
  // For each offset its piece, or STAYS.
  private final int[] pieces;
  private int count;

  private Filling(Bytes data) {
    this.data = data;
    fillers = new byte[data.length()];
    pieces = new int[data.length()];
    Arrays.fill(pieces, STAYS);
  }

  /** A piece for each character, or each byte. Its first byte decides its filler, if any. */
  static Filling of(Bytes data, boolean bytes, IntUnaryOperator filler) {
    Filling filling = new Filling(data);
    for (int at = 0, next; at < data.length(); at = next) {
      next = bytes ? at + 1 : Encoding.UTF_8.next(data, at);
      int by = filler.applyAsInt(data.at(at));
      if (by != STAYS && by != data.at(at)) {
        filling.add(at, next, by);
      }
    }
    return filling;
  }

  /**
   * Of source code: names, numbers, and the insides of strings and comments. Equal tokens are
   * filled together, and different names stay different.
   */
  static Filling of(Source source) {
    Bytes text = source.text();
    Filling filling = new Filling(text);
    BitSet keywords = new BitSet();
    for (Node node : source.tree().nodes()) {
      if (node.isLeaf()
          && (!node.isNamed() || node.is(Category.KEYWORD) || node.is(Category.PRIMITIVE))) {
        keywords.set(node.start(), node.end());
      }
    }
    Map<String, Integer> firsts = new HashMap<>();
    Map<Integer, Integer> namesByLength = new HashMap<>();
    for (Lexer lexer = new Lexer(text, source.language()); lexer.hasNext(); ) {
      Lexer.Token token = lexer.next();
      int start = token.start();
      int length = token.end() - start;
      boolean word = token.kind() == Lexer.Kind.WORD;
      if (length < SHORTEST_NAME || (word && keywords.get(start))) {
        continue;
      }
      Integer first = firsts.putIfAbsent(text.latin1(start, token.end()), start);
      if (first != null) {
        System.arraycopy(filling.fillers, first, filling.fillers, start, length);
        System.arraycopy(filling.pieces, first, filling.pieces, start, length);
      } else if (word && !Character.isDigit(text.at(start))) {
        filling.addName(start, token.end(), namesByLength.merge(length, 1, Integer::sum) - 1);
      } else {
        filling.addInside(start, token.end(), word ? '1' : 'a');
      }
    }
    return filling;
  }

  private void add(int start, int end, int filler) {
    Arrays.fill(fillers, start, end, (byte) filler);
    Arrays.fill(pieces, start, end, count++);
  }

  private void addName(int start, int end, int number) {
    byte[] name = "a".repeat(end - start).getBytes(US_ASCII);
    name[0] = (byte) (Character.isUpperCase(data.at(start)) ? 'A' : 'a');
    name[name.length - 2] = (byte) ('a' + number / LETTERS % LETTERS);
    name[name.length - 1] = (byte) ('a' + number % LETTERS);
    if (!data.slice(start, end).equals(Bytes.wrap(name))) {
      add(start, end, 'a');
      System.arraycopy(name, 0, fillers, start, name.length);
    }
  }

  /** From the first word to the last, which leaves the delimiters; line ends and escapes stay. */
  private void addInside(int start, int end, int filler) {
    int last = end;
    while (last > start && !Unit.isWord(data.at(last - 1))) {
      last--;
    }
    boolean begun = false;
    for (int at = start, next; at < last; at = next) {
      int c = data.at(at);
      next = c == '\\' ? at + 2 : Encoding.UTF_8.next(data, at);
      begun |= Unit.isWord(c);
      if (begun && c != filler && "\\\r\n".indexOf(c) < 0) {
        add(at, next, filler);
      }
    }
  }

  int count() {
    return count;
  }

  /** The pieces in a range of the text. */
  BitSet within(Span range) {
    BitSet found = new BitSet();
    Arrays.stream(pieces, range.start(), range.end()).filter(p -> p != STAYS).forEach(found::set);
    return found;
  }

  /** The text with the chosen pieces filled. */
  Bytes filled(IntPredicate chosen) {
    byte[] bytes = new byte[data.length()];
    for (int at = 0; at < bytes.length; at++) {
      bytes[at] = pieces[at] != STAYS && chosen.test(pieces[at]) ? fillers[at] : (byte) data.at(at);
    }
    return Bytes.wrap(bytes);
  }

  /** Fills every piece that does not matter. */
  Search<Bytes, Bytes> search() {
    return new ListSearch(count, 0.1)
        .minimize(new BitSet())
        .asking(STEP, kept -> filled(piece -> !kept.get(piece)))
        .map(result -> filled(piece -> !result.kept().get(piece)));
  }
}
