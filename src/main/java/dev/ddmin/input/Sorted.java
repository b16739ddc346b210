package dev.ddmin.input;

import java.util.List;
import java.util.function.ToIntFunction;

/** Binary search in lists that are in the order of the text. */
public final class Sorted {
  private Sorted() {}

  /** The index of the first item whose position is the offset or more; else the size. */
  public static <T> int firstFrom(List<T> items, ToIntFunction<T> position, int offset) {
    int low = 0;
    int high = items.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (position.applyAsInt(items.get(middle)) < offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** The items whose positions are from start up to end. */
  public static <T> List<T> between(List<T> items, ToIntFunction<T> position, int start, int end) {
    return items.subList(firstFrom(items, position, start), firstFrom(items, position, end));
  }
}
