package dev.ddmin.reduce;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Files of one language as one text, so that every pass follows names from file to file. The seams
 * are white space to every grammar, and no edit of nodes touches them.
 */
record Bundle(FileTree tree, List<String> paths) {
  private static final String SEAM = "\f\f\f";
  private static final Pattern SEAMS = Pattern.compile("\n?" + SEAM);

  Bundle {
    // Headers first: searches go from the back, uses before definitions.
    paths =
        paths.stream()
            .sorted(Comparator.comparing(path -> !path.matches("(?is).*\\.h\\w*")))
            .toList();
  }

  static boolean canHold(Bytes file) {
    return !latin1(file).contains(SEAM);
  }

  Bytes text() {
    return Bytes.ofLatin1(
        paths.stream()
            .map(path -> latin1(tree.content(path)))
            .collect(Collectors.joining("\n" + SEAM)));
  }

  boolean hasEveryFile(Bytes text) {
    return SEAMS.matcher(latin1(text)).results().count() == paths.size() - 1;
  }

  /** The tree with its files as they are in the text. */
  FileTree unpack(Bytes text) {
    String[] files = SEAMS.split(latin1(text), -1);
    Map<String, Bytes> contents = new HashMap<>();
    for (int i = 0; i < paths.size(); i++) {
      contents.put(paths.get(i), Bytes.ofLatin1(files[i]));
    }
    return tree.with(contents);
  }

  private static String latin1(Bytes bytes) {
    return bytes.latin1();
  }
}
