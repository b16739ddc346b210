package dev.ddmin.report.bug;

import dev.ddmin.core.Difference;
import dev.ddmin.input.Binary;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Deltas;
import dev.ddmin.input.Encoding;
import dev.ddmin.input.TextDiff;
import dev.ddmin.input.Unit;
import dev.ddmin.output.Diff;
import dev.ddmin.output.HexDump;
import java.util.ArrayList;
import java.util.List;

/**
 * A part of a file in which its two sides differ, with three lines of context; or with as many
 * bytes as three rows of hex have, if it is binary or its lines are long.
 *
 * @param place where that is in the failing side, in words; empty at the start
 */
record Passage(String place, Difference<Bytes> sides) {
  private static final int CONTEXT = 3;
  private static final int MOST = 20;
  // A line that is longer may well be the whole file, as in JSON without white space.
  private static final int LONGEST_LINE = 300;
  private static final int LONGEST_STUB = 2;

  static List<Passage> all(Difference<Bytes> pair) {
    return all(pair, isBinary(pair) || hasLongLines(pair));
  }

  /** Whether a line in or near a change is too long to be shown for context. */
  static boolean hasLongLines(Difference<Bytes> pair) {
    return all(pair, false).stream()
        .flatMap(passage -> passage.sides.failing().latin1().lines())
        .anyMatch(line -> line.length() > LONGEST_LINE);
  }

  private static List<Passage> all(Difference<Bytes> pair, boolean byBytes) {
    TextDiff diff =
        byBytes
            ? new TextDiff(bytes(pair.passing()), bytes(pair.failing()), changedBytes(pair))
            : lines(pair);
    List<Passage> passages = new ArrayList<>();
    for (TextDiff.Hunk part : Diff.inContext(diff, byBytes ? CONTEXT * HexDump.ROW : CONTEXT)) {
      String place =
          byBytes ? "from offset " + part.newStart() : "from line " + (part.newStart() + 1);
      passages.add(
          new Passage(
              part.newStart() == 0 ? "" : place,
              new Difference<>(
                  slice(diff.before(), part.start(), part.end()),
                  slice(diff.after(), part.newStart(), part.newEnd()))));
    }
    return passages.subList(0, Math.min(MOST, passages.size()));
  }

  static boolean isBinary(Difference<Bytes> pair) {
    return Binary.isUnreadable(pair.passing()) || Binary.isUnreadable(pair.failing());
  }

  /** In each run of changed lines, the bytes from the first difference to the last. */
  static List<TextDiff.Hunk> changedBytes(Difference<Bytes> pair) {
    Bytes passing = pair.passing();
    Bytes failing = pair.failing();
    TextDiff lines = lines(pair);
    List<TextDiff.Hunk> changed = new ArrayList<>();
    for (TextDiff.Hunk hunk : lines.hunks()) {
      int start = lines.before().start(hunk.start());
      int end = lines.before().start(hunk.end());
      int newStart = lines.after().start(hunk.newStart());
      int newEnd = lines.after().start(hunk.newEnd());
      while (start < end && newStart < newEnd && passing.at(start) == failing.at(newStart)) {
        start++;
        newStart++;
      }
      while (start < end && newStart < newEnd && passing.at(end - 1) == failing.at(newEnd - 1)) {
        end--;
        newEnd--;
      }
      changed.add(new TextDiff.Hunk(start, end, newStart, newEnd));
    }
    return changed;
  }

  /**
   * Whether one side only lacks something of the other, or has a stub like 0 or {} in its place.
   */
  static boolean addsNoText(Bytes from, Bytes to) {
    int found = 0;
    for (int at = 0; at < from.length() && found < to.length(); at++) {
      found += from.at(at) == to.at(found) ? 1 : 0;
    }
    return found == to.length()
        || changedBytes(new Difference<>(from, to)).stream()
                .mapToInt(hunk -> hunk.newEnd() - hunk.newStart())
                .sum()
            <= LONGEST_STUB;
  }

  private static TextDiff lines(Difference<Bytes> pair) {
    return TextDiff.between(
        Deltas.afterLineFeeds(pair.passing()), Deltas.afterLineFeeds(pair.failing()));
  }

  private static Deltas bytes(Bytes bytes) {
    return Deltas.split(bytes, Encoding.UTF_8, Unit.BYTE);
  }

  private static Bytes slice(Deltas deltas, int from, int to) {
    return deltas.bytes().slice(deltas.start(from), deltas.start(to));
  }
}
