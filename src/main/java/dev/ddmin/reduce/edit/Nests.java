package dev.ddmin.reduce.edit;

import dev.ddmin.input.Edit;
import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** {@code [[[[[[[[x]]]]]]]]} to {@code [[x]]}: bisects the layers of a deep nest by their count. */
final class Nests {
  // A shallower nest is cheaper to hoist through.
  private static final int LEAST_LAYERS = 8;

  // People nest less deeply than this, and their layers each mean something.
  private static final int GENERATED = 32;

  private Nests() {}

  static Stream<Move> moves(Source source) {
    Map<String, List<Node>> byKind = new HashMap<>();
    List<Node> commonest = List.of();
    for (Node node = source.tree().root(); !node.isLeaf(); ) {
      node = node.children().stream().max(Comparator.comparingInt(Node::length)).orElseThrow();
      List<Node> same = byKind.computeIfAbsent(node.kind(), kind -> new ArrayList<>());
      same.add(node);
      commonest = same.size() > commonest.size() ? same : commonest;
    }
    if (commonest.size() < LEAST_LAYERS) {
      return Stream.empty();
    }
    double prior = source.language().declaresNames() && commonest.size() < GENERATED ? 0.5 : 0;
    // If a layer is needed, so is what lies in them all.
    Node core = commonest.get(commonest.size() - 1);
    List<Move> layers = new ArrayList<>();
    for (int i = 1; i < commonest.size(); i++) {
      Node outer = commonest.get(i - 1);
      Node inner = commonest.get(i);
      Edit.Builder layer =
          new Edit.Builder().delete(outer.start(), inner.start()).delete(inner.end(), outer.end());
      layers.add(
          new Move("", Key.of("nest", core, outer), layer.build()).essential(true).likely(prior));
    }
    return layers.stream();
  }
}
