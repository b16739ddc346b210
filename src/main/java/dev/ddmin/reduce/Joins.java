package dev.ddmin.reduce;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;

/** Joins files that use each other with no directive, as in one package or one link. */
final class Joins {
  // It may stand only once in a file, at the top.
  private static final Pattern PACKAGE = Pattern.compile("\\A\\s*package\\s+[\\w.]+;?");

  private Joins() {}

  /** Appends one file to another, and deletes it. */
  static Search<FileTree, FileTree> append(
      FileTree tree, String from, String to, BiPredicate<String, Bytes> allows) {
    if (!tree.entries().containsKey(from) || !tree.entries().containsKey(to)) {
      return new Search.Done<>(tree);
    }
    String first = tree.content(to).latin1().replaceFirst("(?<!\n)\\z", "\n");
    Bytes both =
        Bytes.ofLatin1(first + PACKAGE.matcher(tree.content(from).latin1()).replaceFirst(""));
    FileTree joined = tree.with(Map.of(to, both)).only(path -> !path.equals(from));
    return allows.test(from, Bytes.EMPTY) && allows.test(to, both)
        ? new Search.Ask<>(
            joined, "join", 0.3, outcome -> new Search.Done<>(outcome == FAIL ? joined : tree))
        : new Search.Done<>(tree);
  }
}
