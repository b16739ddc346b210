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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
        .isEqualTo(Map.of("lib", "", "lib/calls.h", "int b(\n", "main.c", "b() <<\n"));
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

    assertThat(
            reduce(
                Map.of("a", "it is mine", "b", "a bug", "c", "no"),
                keeping("mine"),
                t -> t.toString().contains("bug")))
        .isEqualTo(Map.of("a", "mine", "b", "bug"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          a.c   | #include "x.h"                    | lib/x.h   | f(7);       | f(7);
          a.cpp | #include <lib/x.h>                | lib/x.h   | f(7);       | f(7);
          a.php | <?php require __DIR__ . '/x.php'; | x.php     | <?php f(7); | <?php ?><?php f(7);
          a.rb  | require_relative "lib/x"          | lib/x.rb  | f(7)        | f(7)
          a.sh  | . "$(dirname "$0")/x.sh"          | x.sh      | f $1        | f $1
          a.lua | dofile("./x.lua")                 | x.lua     | f(7)        | f(7)
          a.py  | from lib.x import f, g            | lib/x.py  | f = 7       | f = 7
          a.py  | import x; x.f(y.x.g)              | x.py      | f = 7       | f = 7; f(y.x.g)
          a.py  | import lib.x as m; m.f            | lib/x.py  | f = 7       | f = 7; f
          a.js  | const m = require('./x'); m.f()   | x.js      | f = 7       | f = 7 f()
          a.js  | const {f} = require("./x.js");    | x.js      | f = 7       | f = 7
          a.mjs | import * as m from './x.mjs';m.f  | x.mjs     | f = 7       | f = 7f
          a.ts  | import {f} from "../x"            | x.ts      | f = 7       | f = 7
          a.go  | package m;var a=b                 | x.go      | package m;var b=7 | package m;var a=bvar b=7
          a.rs  | mod x;                            | x.rs      | fn f(){}    | mod x{fn f(){}}
          a.rs  | mod x;                            | x/mod.rs  | fn f(){}    | mod x{fn f(){}}
          """)
  void anIncludedFileTakesThePlaceOfItsDirective(
      String main, String directive, String path, String text, String inlined) {
    Map<String, String> files = Map.of(main, directive, path, text);
    reduce(files, Runs.DEFAULT, tree -> tree.entrySet().containsAll(files.entrySet()));
    assertThat(tested.keySet().stream().map(TreeReductionTest::texts))
        .filteredOn(tree -> tree.containsKey(main) && !tree.containsKey(path))
        .map(tree -> tree.getOrDefault(main, "").replace("\n", ""))
        .contains(inlined);
  }

  @Test
  void aChainOfIncludesEndsAsOneFile() {
    Map<String, String> files =
        Map.of(
            "main.c", "#include \"lib/a.h\"\nint m = 1 << 2;\n",
            "lib/a.h", "#include \"b.h\"\n",
            "lib/b.h", "int b = 3 >> 4;\n");
    assertThat(reduce(files, Runs.DEFAULT, TreeReductionTest::shiftsBothWays))
        .containsOnlyKeys("main.c");
  }

  @Test
  void aFileWithKeptTextIsNotInlined() {
    Map<String, String> files =
        Map.of("main.c", "#include \"b.h\"\nint m = 1 << 2;\n", "b.h", "int mine = 3 >> 4;\n");
    assertThat(reduce(files, keeping("mine"), TreeReductionTest::shiftsBothWays))
        .containsOnlyKeys("main.c", "b.h");
  }

  @Test
  void aFileIsNotInlinedWhereThatMakesTheTreeLarger() {
    String text = "int a_name_that_is_longer_than_two_directives_and_a_path;";
    Map<String, String> files =
        Map.of("a.c", "#include \"x.h\"", "b.c", "#include \"x.h\"", "x.h", text);
    reduce(files, Runs.DEFAULT, files::equals);
    assertThat(tested.keySet())
        .noneMatch(tree -> texts(tree).getOrDefault("a.c", "").contains(text));
  }

  /** Whether main.c holds both operators once it is preprocessed. */
  private static boolean shiftsBothWays(Map<String, String> tree) {
    String text = tree.getOrDefault("main.c", "");
    for (String header : List.of("lib/a.h", "b.h")) {
      String found = tree.getOrDefault(header, tree.getOrDefault("lib/" + header, ""));
      text = text.replace("#include \"" + header + "\"", found);
    }
    return text.contains("<<") && text.contains(">>");
  }

  private static Strategy keeping(String pattern) {
    return new Strategy(
        Strategy.Algorithm.AUTO,
        List.of(),
        Optional.empty(),
        true,
        false,
        false,
        List.of(Pattern.compile(pattern)));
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
