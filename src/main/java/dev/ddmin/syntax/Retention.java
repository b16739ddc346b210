package dev.ddmin.syntax;

import dev.ddmin.input.Sorted;
import dev.ddmin.syntax.Names.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;

/**
 * How much text each stretch keeps alive by naming it. The size of a definition, and all that it
 * retains in turn, is shared among its uses. So a short call can weigh as much as a library.
 */
public final class Retention {
  private final Tree tree;
  private final Names names;
  // By the number of a node: the innermost definition around it, else the root.
  private final Node[] holders;
  private final double[] sizes;
  private final double[] before;

  public Retention(Tree tree, Names names, ToIntFunction<Node> size) {
    this.tree = tree;
    this.names = names;
    int count = tree.nodes().size();
    holders = new Node[count];
    sizes = new double[count];
    before = new double[count + 1];
    for (Node node : tree.nodes()) {
      Node around = node.isRoot() ? node : holders[node.parent().first];
      boolean defines = node.isElement() && isDefinition(node);
      holders[node.first] = defines ? node : around;
      if (defines) {
        sizes[node.first] += size.applyAsInt(node);
        sizes[around.first] -= size.applyAsInt(node);
      }
    }
    share();
    for (int i = 0; i < count; i++) {
      before[i + 1] += before[i];
    }
  }

  /** What a range keeps alive elsewhere, less what it holds for others. */
  public double of(int start, int end) {
    int first = firstFrom(start);
    double net = before[firstFrom(end)] - before[first];
    // A definition that goes by itself holds nothing for others any more.
    for (int i = first; i < Math.min(first + 3, holders.length); i++) {
      if (holders[i].start() == start && holders[i].end() == end && holders[i].first == i) {
        return net + Math.max(0, sizes[i]);
      }
    }
    return net;
  }

  public double of(Node node) {
    return before[node.last + 1] - before[node.first] + Math.max(0, sizes[node.first]);
  }

  private boolean isDefinition(Node node) {
    List<Declaration> defined = names.definedBy(node);
    return !defined.isEmpty() && !defined.get(0).isParameter() && names.isUsed(defined.get(0));
  }

  /** Sizes flow from definitions to their users, and never back round a cycle. */
  private void share() {
    Map<Object, List<Object>> edges = new HashMap<>();
    for (Node word : names.words()) {
      names.symbol(word).ifPresent(symbol -> link(edges, holders[word.first], symbol));
    }
    for (Declaration declaration : names.declarations()) {
      if (holders[declaration.node().first].equals(declaration.node())) {
        names.symbols(declaration).forEach(symbol -> link(edges, symbol, declaration.node()));
      }
    }
    Map<Symbol, Double> pending = new HashMap<>();
    Set<Node> done = new HashSet<>();
    List<Node> starts = new ArrayList<>(List.of(tree.root()));
    names.declarations().forEach(declaration -> starts.add(holders[declaration.node().first]));
    for (List<Object> cycle :
        Components.<Object>of(starts, vertex -> edges.getOrDefault(vertex, List.of()))) {
      for (int i = cycle.size() - 1; i >= 0; i--) {
        if (cycle.get(i) instanceof Symbol symbol) {
          pass(symbol, pending.getOrDefault(symbol, 0.0), done);
        } else if (cycle.get(i) instanceof Node node && !node.isRoot() && done.add(node)) {
          Declaration declaration = names.definedBy(node).get(0);
          List<Symbol> symbols = names.symbols(declaration);
          int uses = symbols.stream().mapToInt(symbol -> symbol.uses.size()).sum();
          symbols.forEach(
              s -> pending.merge(s, sizes[node.first] * s.uses.size() / uses, Double::sum));
          before[declaration.name().first + 1] -= sizes[node.first];
        }
      }
    }
  }

  private void pass(Symbol symbol, double size, Set<Node> done) {
    List<Node> uses = symbol.uses.stream().filter(u -> !done.contains(holders[u.first])).toList();
    for (Node use : uses) {
      before[use.first + 1] += size / uses.size();
      sizes[holders[use.first].first] += size / uses.size();
    }
  }

  private static void link(Map<Object, List<Object>> edges, Object from, Object to) {
    edges.computeIfAbsent(from, vertex -> new ArrayList<>()).add(to);
  }

  private int firstFrom(int offset) {
    return Sorted.firstFrom(tree.nodes(), Node::start, offset);
  }
}
