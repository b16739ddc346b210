package dev.ddmin.report.bug;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Span;
import dev.ddmin.input.TextDiff;
import java.util.ArrayList;
import java.util.List;

/** One thing that a report shows. Names and contents are the user's; remarks are ours. */
sealed interface Exhibit {
  /** A sentence of ours. */
  record Remark(String text) implements Exhibit {}

  /**
   * Bytes in a box.
   *
   * @param language a hint for highlighting, or empty
   * @param exact whether the reader has to get every byte back, or only reads them
   */
  record Listing(String name, String remark, String language, Bytes content, boolean exact)
      implements Exhibit {}

  /**
   * Bytes with some ranges highlighted, in order. Only a page can show that. An empty range is the
   * place where the other side has something.
   */
  record Marked(String name, String remark, Bytes content, List<Span> marks) implements Exhibit {}

  /** Lines of a program, with how suspect each is. */
  record Annotated(String name, String remark, List<SourceRow> rows) implements Exhibit {}

  /** The two sides of a file. */
  record SideBySide(Marked passing, Marked failing) implements Exhibit {
    /** In each run of changed lines, it marks all from the first difference to the last. */
    static SideBySide of(String name, Passage passage) {
      Bytes passing = passage.sides().passing();
      Bytes failing = passage.sides().failing();
      List<Span> removed = new ArrayList<>();
      List<Span> added = new ArrayList<>();
      for (TextDiff.Hunk hunk : Passage.changedBytes(passage.sides())) {
        removed.add(new Span(hunk.start(), hunk.end()));
        added.add(new Span(hunk.newStart(), hunk.newEnd()));
      }
      return new SideBySide(
          new Marked(name, PrintableText.join("passes", passage.place()), passing, removed),
          new Marked(name, PrintableText.join("fails", passage.place()), failing, added));
    }
  }
}
