package dev.ddmin.workflow.bisect;

import dev.ddmin.core.culprit.FileGraph;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The tests of a search, by their numbers, and which versions of the project have them. */
final class Suite {
  /** For an oracle that is one test, and takes no name. */
  static final Suite ONE = new Suite(List.of(), graph(FileTree.EMPTY, List.of()), FileTree.EMPTY);

  private static final int LARGEST_SOURCE = 512 << 10;

  private final List<String> names;
  private final FileGraph graph;
  private final FileTree good;
  private final Map<Integer, Boolean> areNew = new HashMap<>();
  private final Set<Integer> misplaced = new HashSet<>();

  /** The graph is of the bad end. */
  Suite(List<String> names, FileGraph graph, FileTree good) {
    this.names = names;
    this.graph = graph;
    this.good = good;
  }

  static FileGraph graph(FileTree tree, List<String> tests) {
    return new FileGraph(paths(tree), path -> text(tree, path), tests);
  }

  static List<String> paths(FileTree tree) {
    return tree.entries().keySet().stream().filter(p -> !tree.entry(p).isDirectory()).toList();
  }

  List<String> names() {
    return names;
  }

  Optional<String> name(int test) {
    return names.isEmpty() ? Optional.empty() : Optional.of(names.get(test));
  }

  /** Whether it is missing at the good end. */
  boolean isNew(int test) {
    return areNew.computeIfAbsent(test, any -> isMissing(test, good));
  }

  /**
   * It has passed where it seemed to be missing, so the files do not tell which versions have it.
   */
  void neverMissing(int test) {
    misplaced.add(test);
    areNew.put(test, false);
  }

  /** Whether a version lacks the file that it seems to be written in, or its name there. */
  boolean isMissing(int test, FileTree version) {
    return name(test)
        .filter(any -> !misplaced.contains(test))
        .filter(name -> graph.isMissing(name, paths(version), path -> text(version, path)))
        .isPresent();
  }

  private static String text(FileTree tree, String path) {
    Bytes content = tree.content(path);
    String text = content.length() > LARGEST_SOURCE ? "" : content.latin1();
    return text.contains("\0") ? "" : text;
  }
}
