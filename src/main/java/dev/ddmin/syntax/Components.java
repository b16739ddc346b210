package dev.ddmin.syntax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Tarjan's strongly connected components, without recursion. */
final class Components<T> {
  private static final int FINISHED = Integer.MAX_VALUE;

  private final class Visit {
    final Iterator<T> edges;
    final int number = numbers.size();
    final int height = open.size();
    int lowest = number;

    Visit(T vertex) {
      edges = successors.apply(vertex).iterator();
      numbers.put(vertex, number);
      open.add(vertex);
    }
  }

  private final Function<T, List<T>> successors;
  private final Map<T, Integer> numbers = new HashMap<>();
  private final List<T> open = new ArrayList<>();
  private final List<List<T>> found = new ArrayList<>();

  private Components(Function<T, List<T>> successors) {
    this.successors = successors;
  }

  /** Each component comes after all that it leads to, and else in the order of the starts. */
  static <T> List<List<T>> of(List<? extends T> starts, Function<T, List<T>> successors) {
    Components<T> components = new Components<>(successors);
    for (T start : starts) {
      if (!components.numbers.containsKey(start)) {
        components.explore(start);
      }
    }
    return components.found;
  }

  private void explore(T start) {
    Deque<Visit> path = new ArrayDeque<>(List.of(new Visit(start)));
    while (!path.isEmpty()) {
      Visit visit = path.element();
      if (visit.edges.hasNext()) {
        T next = visit.edges.next();
        Integer number = numbers.get(next);
        if (number == null) {
          path.push(new Visit(next));
        } else {
          visit.lowest = Math.min(visit.lowest, number);
        }
        continue;
      }
      path.pop();
      if (visit.lowest == visit.number) {
        List<T> component = open.subList(visit.height, open.size());
        component.forEach(vertex -> numbers.put(vertex, FINISHED));
        found.add(List.copyOf(component));
        component.clear();
      } else {
        path.element().lowest = Math.min(path.element().lowest, visit.lowest);
      }
    }
  }
}
