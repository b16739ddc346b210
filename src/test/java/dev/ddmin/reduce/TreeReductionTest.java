package dev.ddmin.reduce;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import dev.ddmin.input.FileTree.Entry;
import dev.ddmin.input.FileTree.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class TreeReductionTest {
  private final Map<FileTree, Boolean> tested = new HashMap<>();

  @Test
  void findsAndReducesTwoFilesOfThreeHundred() {
    Map<String, String> files = new HashMap<>();
    for (int i = 0; i < 300; i++) {
      String needle = i == 41 ? "alpha" : i == 222 ? "omega" : "plain";
      files.put(
          "d" + i % 17 + "/f" + i + ".txt",
          "some text\n".repeat(20) + needle + "\nmore text\n".repeat(9));
    }
    assertThat(
            reduce(
                files,
                Runs.DEFAULT,
                t -> t.toString().contains("alpha") && t.toString().contains("omega")))
        .isEqualTo(Map.of("d1", "", "d1/f222.txt", "omega", "d7", "", "d7/f41.txt", "alpha"));
    assertThat(tested).hasSizeLessThanOrEqualTo(100);
  }

  @Test
  void aHeadersDeclarationGoesWithItsLastUseAndIsRenamedWithIt() {
    Map<String, String> files =
        Map.of(
            "lib/calls.h", "int first(int);\nint second(int);\nint unused(int);\n",
            "main.c", "void run() {\n  first(1);\n  second(2) << 3;\n}\n");
    // As a compiler would, the oracle rejects a call that the header does not declare.
    Predicate<Map<String, String>> fails =
        tree -> {
          Matcher call =
              Pattern.compile("(\\w+)\\(\\d*\\) *<<").matcher(tree.getOrDefault("main.c", ""));
          return call.find()
              && tree.getOrDefault("lib/calls.h", "").contains("int " + call.group(1) + "(");
        };
    assertThat(reduce(files, Runs.DEFAULT, fails))
        .isEqualTo(Map.of("lib", "", "lib/calls.h", "int a(\n", "main.c", "a() <<\n"));
  }

  @Test
  void aFileOrDirectoryThatOnlyHasToBeThereIsEmptied() {
    Map<String, String> files =
        Map.of("out/x", "\0\377", "marker", "long text", "other.py", "x = 1\n");
    assertThat(reduce(files, Runs.DEFAULT, t -> t.containsKey("out") && t.containsKey("marker")))
        .isEqualTo(Map.of("out", "", "marker", ""));
  }

  @Test
  void aFileWithKeptTextStays() {
    Strategy keeping =
        new Strategy(
            Strategy.Algorithm.AUTO,
            List.of(),
            Optional.empty(),
            true,
            false,
            false,
            List.of(Pattern.compile("mine")));
    assertThat(
            reduce(
                Map.of("a", "it is mine", "b", "a bug", "c", "no"),
                keeping,
                t -> t.toString().contains("bug")))
        .isEqualTo(Map.of("a", "mine", "b", "bug"));
  }

  private Map<String, String> reduce(
      Map<String, String> files, Strategy strategy, Predicate<Map<String, String>> fails) {
    SortedMap<String, Entry> entries = new TreeMap<>();
    files.forEach(
        (path, text) -> {
          entries.put(path, new Entry(Kind.FILE, 0644, Bytes.ofLatin1(text)));
          if (path.contains("/")) {
            entries.put(
                path.substring(0, path.indexOf('/')), new Entry(Kind.DIRECTORY, 0755, Bytes.EMPTY));
          }
        });
    try (TreeReduction reduction =
        new TreeReduction(new FileTree(entries), strategy, notice -> {})) {
      return texts(
          reduction
              .search()
              .run(c -> tested.computeIfAbsent(c, t -> fails.test(texts(t))) ? FAIL : PASS)
              .tree());
    }
  }

  private static Map<String, String> texts(FileTree tree) {
    Map<String, String> texts = new HashMap<>();
    tree.entries().forEach((path, entry) -> texts.put(path, entry.content().toString()));
    return texts;
  }
}
