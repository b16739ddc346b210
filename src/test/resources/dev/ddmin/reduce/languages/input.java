package shop;

import java.util.ArrayList;
import java.util.List;

public final class Basket {
  private final List<String> items = new ArrayList<>();

  /** Adds an item some times. */
  public int add(String item, int times) {
    for (int i = 0; i < times; i++) {
      synchronized (items) {
        items.add(item.trim());
        assert items.size() < 100 : "too many";
      }
    }
    return items.size();
  }
}
