package dev.ddmin.reduce.llvm;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Which blocks lie on every path from the entry to which, after Cooper, Harvey and Kennedy. */
final class Dominators {
  // The reachable blocks in postorder. The arrays go by the place in it.
  private final List<Block> order = new ArrayList<>();
  private final Map<Block, Integer> places = new HashMap<>();
  private final int[] parents;
  // Each block's subtree is a range of the preorder of the dominator tree.
  private final int[] firsts;
  private final int[] sizes;
  private final Block[] preorder;

  Dominators(List<Block> blocks) {
    blocks.stream().findFirst().ifPresent(this::walk);
    int count = order.size();
    parents = new int[count];
    firsts = new int[count];
    sizes = new int[count];
    preorder = new Block[count];
    findParents();
    for (int i = 0; i < count; i++) {
      sizes[i]++;
      sizes[parents[i]] += parents[i] == i ? 0 : sizes[i];
    }
    int[] used = new int[count];
    for (int i = count - 1; i >= 0; i--) {
      if (parents[i] != i) {
        firsts[i] = firsts[parents[i]] + 1 + used[parents[i]];
        used[parents[i]] += sizes[i];
      }
      preorder[firsts[i]] = order.get(i);
    }
  }

  boolean isReachable(Block block) {
    return places.containsKey(block);
  }

  /** Everything dominates a block that cannot be reached. */
  boolean dominates(Block one, Block other) {
    Integer i = places.get(one);
    Integer j = places.get(other);
    return j == null || (i != null && firsts[i] <= firsts[j] && firsts[j] < firsts[i] + sizes[i]);
  }

  /** A block, and all that can be reached only through it. */
  List<Block> dominated(Block block) {
    Integer i = places.get(block);
    return i == null
        ? List.of(block)
        : Arrays.asList(preorder).subList(firsts[i], firsts[i] + sizes[i]);
  }

  /** The nearest other block that dominates it, else itself. */
  Block parent(Block block) {
    Integer i = places.get(block);
    return i == null ? block : order.get(parents[i]);
  }

  private void walk(Block entry) {
    Map<Block, Iterator<Block>> seen = new HashMap<>();
    Deque<Block> path = new ArrayDeque<>(List.of(entry));
    while (!path.isEmpty()) {
      Iterator<Block> rest = seen.computeIfAbsent(path.element(), b -> b.successors.iterator());
      if (rest.hasNext()) {
        Optional.of(rest.next()).filter(next -> !seen.containsKey(next)).ifPresent(path::push);
      } else {
        places.put(path.element(), order.size());
        order.add(path.pop());
      }
    }
  }

  private void findParents() {
    int entry = parents.length - 1;
    Arrays.setAll(parents, i -> i == entry ? i : -1);
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int i = entry - 1; i >= 0; i--) {
        int parent = -1;
        for (Block predecessor : order.get(i).predecessors) {
          int from = places.getOrDefault(predecessor, -1);
          if (from >= 0 && parents[from] >= 0) {
            parent = parent < 0 ? from : common(from, parent);
          }
        }
        changed |= parents[i] != parent;
        parents[i] = parent;
      }
    }
  }

  private int common(int one, int other) {
    int i = one;
    int j = other;
    while (i != j) {
      if (i < j) {
        i = parents[i];
      } else {
        j = parents[j];
      }
    }
    return i;
  }
}
