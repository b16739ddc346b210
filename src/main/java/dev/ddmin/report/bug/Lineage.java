package dev.ddmin.report.bug;

import dev.ddmin.input.Binary;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Span;
import dev.ddmin.input.Unit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Finds where the bytes of a result stood in the original. Renaming and layout leave too little in
 * common to match the two directly, so each version is matched with the one before. A shortest diff
 * would be slow, and would gather its matches from all over; this matches long stretches first.
 */
final class Lineage {
  private static final int NOWHERE = -1;
  private static final int[] ANCHOR_LENGTHS = {32, 12, 5, 2, 1};
  private static final int[] ANCHOR_EIGHTHS = {4, 2, 6, 0, 8};
  private static final int OCCURRENCES = 64;

  /** A version without its white space, and the offset of each byte that is left. */
  private static final class NonBlank {
    final Bytes bytes;
    final int[] offsets;
    final String text;

    NonBlank(Bytes bytes, boolean binary) {
      this.bytes = bytes;
      offsets =
          IntStream.range(0, bytes.length())
              .filter(at -> binary || !Unit.isBlank(bytes.at(at)))
              .toArray();
      StringBuilder kept = new StringBuilder(offsets.length);
      IntStream.of(offsets).forEach(at -> kept.append((char) bytes.at(at)));
      text = kept.toString();
    }

    /** How natural a cut before this byte is: best at a line's start, then at a token's. */
    int seam(int i) {
      if (i == 0 || i == offsets.length) {
        return 2;
      }
      String between = bytes.latin1(offsets[i - 1] + 1, offsets[i]);
      boolean inWord =
          between.isEmpty() && Unit.isWord(text.charAt(i - 1)) && Unit.isWord(text.charAt(i));
      return between.contains("\n") ? 2 : inWord ? 0 : 1;
    }
  }

  /** A stretch of the older version, and one of the newer. */
  private record Both(Span older, Span newer) {
    int length() {
      return newer.end() - newer.start();
    }
  }

  private final NonBlank older;
  private final NonBlank newer;

  private Lineage(NonBlank older, NonBlank newer) {
    this.older = older;
    this.newer = newer;
  }

  /** The ranges of the first version that live on in the last. */
  static List<Span> survivors(List<Bytes> versions) {
    boolean binary = Binary.isUnreadable(versions.get(0));
    NonBlank current = new NonBlank(versions.get(versions.size() - 1), binary);
    int[] places = IntStream.range(0, current.offsets.length).toArray();
    for (int i = versions.size() - 2; i >= 0; i--) {
      NonBlank before = new NonBlank(versions.get(i), binary);
      int[] origins = new Lineage(before, current).origins();
      places = IntStream.of(places).map(at -> origins[at]).filter(at -> at != NOWHERE).toArray();
      current = before;
    }
    List<Span> ranges = new ArrayList<>();
    for (int i = 0, start = 0; i < places.length; i++) {
      if (i + 1 == places.length
          || places[i + 1] != places[i] + 1
          || current.seam(places[i + 1]) == 2) {
        ranges.add(new Span(current.offsets[places[start]], current.offsets[places[i]] + 1));
        start = i + 1;
      }
    }
    return ranges;
  }

  /** For each byte of the newer version, its place in the older. */
  private int[] origins() {
    int[] origins = new int[newer.offsets.length];
    Arrays.fill(origins, NOWHERE);
    Deque<Both> open = new ArrayDeque<>();
    open.push(new Both(new Span(0, older.offsets.length), new Span(0, origins.length)));
    while (!open.isEmpty()) {
      Both gap = open.pop();
      match(gap)
          .ifPresent(
              same -> {
                for (int i = 0; i < same.length(); i++) {
                  origins[same.newer.start() + i] = same.older.start() + i;
                }
                open.push(
                    new Both(
                        new Span(gap.older.start(), same.older.start()),
                        new Span(gap.newer.start(), same.newer.start())));
                open.push(
                    new Both(
                        new Span(same.older.end(), gap.older.end()),
                        new Span(same.newer.end(), gap.newer.end())));
              });
    }
    for (int i = 0; i <= origins.length; i++) {
      slide(origins, i);
    }
    return origins;
  }

  /** The longest equal stretch around one of a few anchors, of the longest kind that is found. */
  private Optional<Both> match(Both gap) {
    String haystack = older.text.substring(gap.older.start(), gap.older.end());
    Both best = null;
    for (int length : ANCHOR_LENGTHS) {
      for (int i = 0; i < ANCHOR_EIGHTHS.length && length <= gap.length(); i++) {
        int ahead = (gap.length() - length) * ANCHOR_EIGHTHS[i] / 8;
        int at = gap.newer.start() + ahead;
        String anchor = newer.text.substring(at, at + length);
        // What comes ahead of the anchor needs room too.
        int found = haystack.indexOf(anchor, ahead);
        found = found < 0 ? haystack.lastIndexOf(anchor) : found;
        for (int n = 0; found >= 0 && n < OCCURRENCES; n++) {
          Both same = extend(gap, gap.older.start() + found, at);
          if (2 * same.length() > gap.length() && same.length() >= ANCHOR_LENGTHS[0]) {
            return Optional.of(same);
          }
          best = isTelling(same) && (best == null || same.length() > best.length()) ? same : best;
          found = haystack.indexOf(anchor, found + 1);
        }
      }
      if (best != null) {
        break;
      }
    }
    return Optional.ofNullable(best);
  }

  private Both extend(Both gap, int from, int to) {
    int back = 0;
    while (from - back > gap.older.start()
        && to - back > gap.newer.start()
        && older.text.charAt(from - back - 1) == newer.text.charAt(to - back - 1)) {
      back++;
    }
    int on = 0;
    while (from + on < gap.older.end()
        && to + on < gap.newer.end()
        && older.text.charAt(from + on) == newer.text.charAt(to + on)) {
      on++;
    }
    return new Both(new Span(from - back, from + on), new Span(to - back, to + on));
  }

  /** A new name is no survivor just because its letter occurs in the old one. */
  private boolean isTelling(Both same) {
    return same.length() > 1
        || newer.offsets.length == 1
        || older.seam(same.older.start()) * older.seam(same.older.end()) > 0;
  }

  /**
   * Where {@code int a; int b;} became {@code int b;}, either {@code int} may have gone. This moves
   * the cut before a byte to the most natural of the places that give the same text.
   */
  private void slide(int[] origins, int cut) {
    int left = cut == 0 ? -1 : origins[cut - 1];
    int right = cut == origins.length ? older.offsets.length : origins[cut];
    int gone = right - left - 1;
    if ((cut > 0 && left == NOWHERE) || right == NOWHERE || gone == 0) {
      return;
    }
    int best = 0;
    for (int step : new int[] {-1, 1}) {
      for (int by = step; Math.abs(by) <= OCCURRENCES; by += step) {
        int moved = step < 0 ? cut + by : cut + by - 1;
        int home = step < 0 ? left + 1 + by : right + by - 1;
        if (moved < 0
            || moved >= origins.length
            || origins[moved] != home
            || older.text.charAt(home) != older.text.charAt(home - step * gone)) {
          break;
        }
        best = neatness(left + 1 + by, gone) > neatness(left + 1 + best, gone) ? by : best;
      }
    }
    for (int i = Math.min(cut, cut + best); i < Math.max(cut, cut + best); i++) {
      origins[i] -= Integer.signum(best) * gone;
    }
  }

  private int neatness(int start, int length) {
    return older.seam(start) + older.seam(start + length);
  }
}
