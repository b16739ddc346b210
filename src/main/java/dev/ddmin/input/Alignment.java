package dev.ddmin.input;

import dev.ddmin.input.TextDiff.Hunk;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Splits a hunk so that each old line becomes the new line that is most like it. */
final class Alignment {
  private static final int MAX_PAIRS = 10_000;

  private Alignment() {}

  /** Each part replaces, removes or adds one delta. */
  static List<Hunk> split(TextDiff changes, Hunk hunk) {
    int rows = hunk.end() - hunk.start();
    int columns = hunk.newEnd() - hunk.newStart();
    long pairs = (long) rows * columns;
    if (pairs <= 1 || pairs > MAX_PAIRS) {
      return hunk.split();
    }
    List<Bytes> old =
        IntStream.range(hunk.start(), hunk.end()).mapToObj(changes.before()::get).toList();
    List<Bytes> fresh =
        IntStream.range(hunk.newStart(), hunk.newEnd()).mapToObj(changes.after()::get).toList();
    // The most likeness that the lines from i and from j on can have together.
    int[][] best = new int[rows + 1][columns + 1];
    for (int i = rows - 1; i >= 0; i--) {
      for (int j = columns - 1; j >= 0; j--) {
        int paired = likeness(old.get(i), fresh.get(j)) + best[i + 1][j + 1];
        best[i][j] = Math.max(paired, Math.max(best[i + 1][j], best[i][j + 1]));
      }
    }
    List<Hunk> parts = new ArrayList<>();
    for (int i = 0, j = 0; i < rows || j < columns; ) {
      boolean paired =
          i < rows
              && j < columns
              && best[i][j] == likeness(old.get(i), fresh.get(j)) + best[i + 1][j + 1];
      boolean removed = !paired && i < rows && best[i][j] == best[i + 1][j];
      int start = hunk.start() + i;
      int newStart = hunk.newStart() + j;
      i += paired || removed ? 1 : 0;
      j += removed ? 0 : 1;
      parts.add(new Hunk(start, hunk.start() + i, newStart, hunk.newStart() + j));
    }
    return parts;
  }

  /** The bytes that two lines start and end with alike. */
  private static int likeness(Bytes a, Bytes b) {
    int shorter = Math.min(a.length(), b.length());
    int head = 0;
    while (head < shorter && a.at(head) == b.at(head)) {
      head++;
    }
    int tail = 0;
    while (head + tail < shorter && a.at(a.length() - 1 - tail) == b.at(b.length() - 1 - tail)) {
      tail++;
    }
    return head + tail;
  }
}
