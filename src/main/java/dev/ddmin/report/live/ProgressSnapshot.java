package dev.ddmin.report.live;

import dev.ddmin.core.Difference;
import dev.ddmin.git.Revision;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import dev.ddmin.input.FileTree;
import dev.ddmin.input.Patch;
import dev.ddmin.message.Text;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** How far a search has come, in the terms of its command. */
public final class ProgressSnapshot {
  private static final double LIKELY = 0.95;
  private static final double NEVER_CERTAIN = 0.999;
  private static final int CONTEXT_BYTES = 30;
  private static final int MOST_BYTES_SHOWN = 1024;

  final String headline;
  final String remark;
  // What the search makes smaller, now and at its start.
  final long size;
  final long start;
  final Excerpt excerpt;
  // Of each commit, for a bisection.
  final List<Double> probabilities;

  private ProgressSnapshot(
      String headline,
      String remark,
      long size,
      long start,
      Excerpt excerpt,
      List<Double> probabilities) {
    this.headline = headline;
    this.remark = remark;
    this.size = size;
    this.start = start;
    this.excerpt = excerpt;
    this.probabilities = probabilities;
  }

  /** Of a search for a smaller candidate. */
  public static ProgressSnapshot of(Candidate best, Candidate original) {
    if (original instanceof Revision bad) {
      // That a commit fails is no gain.
      int commits = bad.place();
      return new ProgressSnapshot(
          Text.count(commits, "commit"), "", commits, commits, Excerpt.NONE, List.of());
    }
    long whole = original.size();
    long size = best.size();
    String headline =
        Text.count(size, best.unit())
            + (best instanceof Patch ? " of changes" : "")
            + (best instanceof FileTree tree ? " in " + Text.count(tree.files(), "file") : "");
    String remark =
        whole == 0
            ? ""
            : String.format(Locale.ROOT, "%s of %,d", percent(1.0 * size / whole), whole);
    return new ProgressSnapshot(headline, remark, size, whole, Excerpt.of(best), List.of());
  }

  /** Of a heap that is being sorted. Its size is the number of crashes that are left. */
  public static ProgressSnapshot sorted(int sorted, int crashes, int groups) {
    return new ProgressSnapshot(
        String.format(Locale.ROOT, "%,d of %,d sorted", sorted, crashes),
        Text.count(groups, "group"),
        crashes - sorted,
        crashes,
        Excerpt.NONE,
        List.of());
  }

  /** Of a search for a fault. Its size is the number of points that every failing run passes. */
  public static ProgressSnapshot suspects(int suspects, int points, int failing, int passing) {
    return new ProgressSnapshot(
        String.format(Locale.ROOT, "%,d of %,d lines and branches suspect", suspects, points),
        String.format(Locale.ROOT, "%,d fail, %,d pass", failing, passing),
        suspects,
        points,
        Excerpt.NONE,
        List.of());
  }

  /** Of an isolation. Its size is that of the stretch outside which the two sides are equal. */
  public static ProgressSnapshot between(Difference<Bytes> pair) {
    Bytes passing = pair.passing();
    Bytes failing = pair.failing();
    int shorter = Math.min(passing.length(), failing.length());
    int mismatch = passing.buffer().mismatch(failing.buffer());
    int head = mismatch < 0 ? shorter : mismatch;
    int tail = 0;
    while (head + tail < shorter
        && passing.at(passing.length() - 1 - tail) == failing.at(failing.length() - 1 - tail)) {
      tail++;
    }
    int size = Math.max(passing.length(), failing.length()) - head - tail;
    return new ProgressSnapshot(
        "differ within " + Text.count(size, "byte"),
        String.format(Locale.ROOT, "%,d pass, %,d fail", passing.length(), failing.length()),
        size,
        size,
        size > MOST_BYTES_SHOWN
            ? Excerpt.NONE
            : Excerpt.between(middle(passing, head, tail), middle(failing, head, tail)),
        List.of());
  }

  /**
   * Of a bisection. Its size is the number of commits that a culprit is very likely among.
   *
   * @param beliefs the probability of no culprit, and then that of each commit
   */
  public static ProgressSnapshot among(double[] beliefs) {
    double[] probabilities = Arrays.copyOfRange(beliefs, 1, beliefs.length);
    double[] sorted = probabilities.clone();
    Arrays.sort(sorted);
    double wanted = LIKELY * Arrays.stream(sorted).sum();
    int suspects = 0;
    for (double held = 0;
        suspects < sorted.length && (suspects == 0 || held < wanted);
        suspects++) {
      held += sorted[sorted.length - 1 - suspects];
    }
    return new ProgressSnapshot(
        Text.count(suspects, "suspect") + " among " + Text.count(sorted.length, "commit"),
        "the likeliest at " + percent(Math.min(NEVER_CERTAIN, sorted[sorted.length - 1])),
        suspects,
        suspects,
        Excerpt.NONE,
        Arrays.stream(probabilities).boxed().toList());
  }

  /** All but a head and a tail, of which a little stays, in whole characters. */
  private static Bytes middle(Bytes bytes, int head, int tail) {
    int start = Math.max(0, head - CONTEXT_BYTES);
    int end = bytes.length() - Math.max(0, tail - CONTEXT_BYTES);
    while (start > 0 && start < head && continues(bytes.at(start))) {
      start++;
    }
    while (end < bytes.length() && end > bytes.length() - tail && continues(bytes.at(end))) {
      end--;
    }
    return bytes.slice(start, end);
  }

  private static boolean continues(int utf8) {
    return (utf8 & 0xc0) == 0x80;
  }

  /** Rounded down, so that nothing is 100% before it is. */
  private static String percent(double share) {
    double tenths = Math.floor(share * 1000 + 1e-9);
    return share > 0 && tenths == 0
        ? "under 0.1%"
        : String.format(Locale.ROOT, tenths == 1000 ? "%.0f%%" : "%.1f%%", tenths / 10);
  }
}
