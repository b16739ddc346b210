package dev.ddmin.reduce;

import dev.ddmin.core.search.ListSearch;
import dev.ddmin.core.search.Search;
import dev.ddmin.input.FileTree;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Deletes files, links and directories. Paths are sorted, so bisection drops whole directories. */
final class Pruning {
  private final FileTree tree;
  private final List<String> paths;
  private final int[] parents;

  Pruning(FileTree tree) {
    this.tree = tree;
    this.paths = List.copyOf(tree.entries().keySet());
    this.parents =
        paths.stream()
            .map(path -> path.substring(0, Math.max(0, path.lastIndexOf('/'))))
            .mapToInt(parent -> Collections.binarySearch(paths, parent))
            .toArray();
  }

  /** If this deletes nothing, it has tried to delete each file and each empty directory alone. */
  Search<FileTree, FileTree> search(Predicate<String> mustStay) {
    BitSet needed = new BitSet();
    for (int i = 0; i < paths.size(); i++) {
      needed.set(i, mustStay.test(paths.get(i)));
    }
    return new ListSearch(paths.size(), this::withParents, 0.1, paths.size())
        .minimize(needed)
        .asking("files", this::only)
        .map(result -> only(result.kept()));
  }

  private BitSet withParents(BitSet kept) {
    BitSet closed = (BitSet) kept.clone();
    for (int i = closed.length() - 1; i >= 0; i = closed.previousSetBit(i - 1)) {
      if (parents[i] >= 0) {
        closed.set(parents[i]);
      }
    }
    return closed;
  }

  private FileTree only(BitSet kept) {
    SortedMap<String, FileTree.Entry> entries = new TreeMap<>();
    int i = 0;
    for (FileTree.Entry entry : tree.entries().values()) {
      if (kept.get(i)) {
        entries.put(paths.get(i), entry);
      }
      i++;
    }
    return new FileTree(entries);
  }
}
