package dev.ddmin.pass;

import dev.ddmin.core.ListSearch;
import dev.ddmin.core.Search;
import dev.ddmin.input.FileTree;
import dev.ddmin.input.Unit;
import java.util.BitSet;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The search that reduces a failing directory. Close it when the search is over. */
public final class TreeReduction implements AutoCloseable {
  /** The reduced tree, of which no file and no single one of these units can be removed. */
  public record Result(FileTree tree, List<Unit> minimalBy) {}

  private final FileTree input;

  public TreeReduction(FileTree input, Strategy strategy, Consumer<String> notices) {
    this.input = input;
  }

  /** Each candidate that fails is the best so far, and the last of them is the result. */
  public Search<FileTree, Result> search() {
    List<String> paths = List.copyOf(input.entries().keySet());
    return new ListSearch(paths.size(), 0.1)
        .minimize(new BitSet())
        .asking("files", kept -> only(paths, kept))
        .map(result -> new Result(only(paths, result.kept()), List.of()));
  }

  private FileTree only(List<String> paths, BitSet kept) {
    SortedMap<String, FileTree.Entry> entries = new TreeMap<>();
    for (String path : kept.stream().mapToObj(paths::get).toList()) {
      for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
        entries.put(path.substring(0, end), input.entries().get(path.substring(0, end)));
      }
    }
    return new FileTree(entries);
  }

  @Override
  public void close() {}
}
