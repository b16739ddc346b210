package dev.ddmin.core.culprit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** Commits numbered from the good end, 0, to the bad end, each after its parents. */
final class History {
  static final int GOOD = 0;

  /** The commits from {@code start} up to {@code end}. */
  record Span(int start, int end) {}

  private final List<List<Integer>> parents;

  // A branch is numbered in a row, so a few spans hold all of a commit's ancestors.
  private final Span[][] ancestors;

  History(List<List<Integer>> parents) {
    this.parents = parents.stream().map(List::copyOf).toList();
    if (size() < 2) {
      throw new IllegalArgumentException("a history needs a good end and a bad end");
    }
    ancestors = new Span[size()][];
    for (int commit = 0; commit < size(); commit++) {
      List<Span> spans = new ArrayList<>(List.of(new Span(GOOD, 1), new Span(commit, commit + 1)));
      for (int parent : parents(commit)) {
        if (parent < 0 || parent >= commit) {
          throw new IllegalArgumentException(
              "commit " + commit + " must come after its parent " + parent);
        }
        spans.addAll(List.of(ancestors[parent]));
      }
      ancestors[commit] = union(spans);
    }
    if (ancestors[bad()].length > 1) {
      throw new IllegalArgumentException(
          "commit " + ancestors[bad()][0].end + " is no ancestor of the bad end");
    }
  }

  int size() {
    return parents.size();
  }

  int bad() {
    return size() - 1;
  }

  List<Integer> parents(int commit) {
    return parents.get(commit);
  }

  /** The commit and all that it contains. */
  List<Span> ancestors(int commit) {
    return List.of(ancestors[commit]);
  }

  /** Whether the commit is bad if the other is the culprit. */
  boolean contains(int commit, int culprit) {
    for (Span span : ancestors[commit]) {
      if (culprit < span.end) {
        return culprit >= span.start;
      }
    }
    return false;
  }

  /** For each commit, the total weight of all that it contains. */
  double[] cumulative(IntToDoubleFunction weight) {
    double[] before = new double[size() + 1];
    double[] total = new double[size()];
    for (int commit = 0; commit < total.length; commit++) {
      before[commit + 1] = before[commit] + weight.applyAsDouble(commit);
      for (Span span : ancestors[commit]) {
        total[commit] += before[span.end] - before[span.start];
      }
    }
    return total;
  }

  private static Span[] union(List<Span> spans) {
    spans.sort(Comparator.comparingInt(Span::start));
    List<Span> union = new ArrayList<>();
    Span open = spans.get(0);
    for (Span span : spans) {
      if (span.start > open.end) {
        union.add(open);
        open = span;
      } else if (span.end > open.end) {
        open = new Span(open.start, span.end);
      }
    }
    union.add(open);
    return union.toArray(Span[]::new);
  }
}
