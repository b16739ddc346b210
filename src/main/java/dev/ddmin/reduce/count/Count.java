package dev.ddmin.reduce.count;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.input.Sequence;
import dev.ddmin.input.Span;
import java.util.BitSet;
import java.util.List;

/** A guess that a number says how much there is of something else. */
public sealed interface Count {
  /** How many bytes it speaks of. */
  int weight();

  /** The same for as long as nothing before its number changes. */
  String id();

  /**
   * A number of elements.
   *
   * @param unit what it counts, which tells the guesses about one number apart
   * @param numerals all that give it
   * @param lists all that have so many, labelled by position. They lose the same ones
   */
  record Elements(String unit, List<Numeral> numerals, List<Sequence> lists) implements Count {
    @Override
    public String id() {
      return unit + (numerals.isEmpty() ? "" : numerals.get(0).span().start());
    }

    public int size() {
      return lists.get(0).size();
    }

    @Override
    public int weight() {
      return (int) Math.min(Integer.MAX_VALUE, lists.stream().mapToLong(Sequence::length).sum());
    }

    /** The text with only the elements in these positions, and their number. */
    public Bytes keeping(Bytes text, BitSet kept) {
      BitSet gone = new BitSet();
      lists.forEach(list -> list.mark(kept::get, gone));
      // The new digits are written over the first of the old, so that no offset moves.
      Edit.Builder written = new Edit.Builder();
      for (Numeral numeral : numerals) {
        Bytes digits = numeral.spell(kept.cardinality());
        int end = numeral.span().start() + digits.length();
        written.replace(numeral.span().start(), end, digits);
        gone.set(end, numeral.span().end());
      }
      return written.build().apply(text).without(gone);
    }
  }

  /** A number of bytes. */
  record Length(Numeral numeral, Span body) implements Count {
    @Override
    public int weight() {
      return body.length();
    }

    @Override
    public String id() {
      return "bytes" + numeral.span().start();
    }

    /** The text with another body, and its length. */
    public Bytes with(Bytes text, Bytes other) {
      return Edit.replace(body, other)
          .and(Edit.replace(numeral.span(), numeral.spell(other.length())))
          .apply(text);
    }
  }
}
