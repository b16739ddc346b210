package dev.ddmin.core.search;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A list split into n parts. Where their sizes differ, the smaller parts come first. */
record Partition<T>(List<T> whole, int n) {
  List<T> part(int i) {
    return List.copyOf(whole.subList(start(i), start(i + 1)));
  }

  List<T> complement(int i) {
    List<T> rest = new ArrayList<>(whole.subList(0, start(i)));
    rest.addAll(whole.subList(start(i + 1), whole.size()));
    return Collections.unmodifiableList(rest);
  }

  boolean isFinest() {
    return n >= whole.size();
  }

  Partition<T> refined() {
    return new Partition<>(whole, (int) Math.min(2L * n, whole.size()));
  }

  private int start(int i) {
    int smallerParts = n - whole.size() % n;
    return i * (whole.size() / n) + Math.max(0, i - smallerParts);
  }
}
