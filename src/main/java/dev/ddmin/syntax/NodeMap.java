package dev.ddmin.syntax;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A value for some nodes of one tree. It is an array, for hashing costs more than all else here.
 */
final class NodeMap<V> {
  private final List<@Nullable V> values;

  NodeMap(Tree tree) {
    values = new ArrayList<>(Collections.nCopies(tree.nodes().size(), null));
  }

  @Nullable V get(Node node) {
    return values.get(node.first);
  }

  V getOrDefault(Node node, V usual) {
    V value = get(node);
    return value == null ? usual : value;
  }

  boolean containsKey(Node node) {
    return get(node) != null;
  }

  void put(Node node, V value) {
    values.set(node.first, value);
  }

  V computeIfAbsent(Node node, Function<Node, V> make) {
    V value = get(node);
    if (value == null) {
      value = make.apply(node);
      put(node, value);
    }
    return value;
  }
}
