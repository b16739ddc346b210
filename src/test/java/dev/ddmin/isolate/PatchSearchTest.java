package dev.ddmin.isolate;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static dev.ddmin.core.Outcome.UNRESOLVED;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.core.Outcome;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import dev.ddmin.input.Patch;
import dev.ddmin.input.Unit;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PatchSearchTest {
  private final Map<String, Outcome> runs = new HashMap<>();

  @Test
  void findsTwoFarApartLinesOfFourThousand() {
    Random random = new Random(1);
    for (int trial = 0; trial < 10; trial++) {
      String first = "new " + random.nextInt(1000) + ";";
      String second = "new " + (3000 + random.nextInt(1000)) + ";";
      Patch found =
          minimize(
              tree(100, file -> numbered("old", file)),
              tree(100, file -> numbered("new", file)),
              text -> text.contains(first) && text.contains(second) ? FAIL : PASS);
      assertThat(added(found)).containsExactly(first, second);
      // Four more go to the checks of both ends, before and after.
      assertThat(runs.size()).isLessThanOrEqualTo(80 - 4);
    }
  }

  @Test
  void keepsUsesAndDeclarationsTogether() {
    // Each file comes to call a new function of the opposite one, and changes a signature too.
    Patch found =
        minimize(
            tree(64, i -> "int f%d(int a);\n.\n.\n  f%d(1);\n.\n".formatted(i, 63 - i)),
            tree(
                64,
                i ->
                    "int f%d(int a, int b);\n.\nint g%d();\n.\n  f%d(1, 2);\n.\n  g%d();\n"
                        .formatted(i, i, 63 - i, 63 - i)),
            text -> {
              for (int i = 0; i < 64; i++) {
                if (text.contains("f" + i + "(int a, ") != text.contains("f" + i + "(1, ")
                    || (text.contains("  g" + i + "(") && !text.contains("int g" + i + "("))) {
                  return UNRESOLVED;
                }
              }
              return text.contains("  g40(") ? FAIL : PASS;
            });
    assertThat(added(found)).containsExactly("g40();", "int g40();");
    assertThat(runs.size()).isLessThanOrEqualTo(30);
  }

  @Test
  void dropsBracketsInPairs() {
    Patch found =
        minimize(
            tree(1, i -> "a\nb\n"),
            tree(1, i -> "if (x) {\na\nwhile (y) {\nbug\n}\nb\n}\n"),
            text ->
                text.replace("{", "").length() != text.replace("}", "").length()
                    ? UNRESOLVED
                    : text.contains("bug") ? FAIL : PASS);
    assertThat(added(found)).containsExactly("bug");
  }

  @Test
  void leavesOutInnocentFilesThatNeedEachOtherUnseen() {
    Patch found =
        minimize(
            tree(3, i -> "-\n"),
            tree(3, i -> i + "\n"),
            text ->
                text.contains("0") != text.contains("2")
                    ? UNRESOLVED
                    : text.contains("1") ? FAIL : PASS);
    assertThat(added(found)).containsExactly("1");
  }

  @Test
  void pairsAChangedLineWithItsLikeAndCanGoOnToTokens() {
    FileTree good = tree(1, i -> "size = 1; idle = 2;\n");
    FileTree bad = tree(1, i -> "# the pool\nsize = 0; idle = 3;\n");
    Function<String, Outcome> oracle = text -> text.contains("size = 0") ? FAIL : PASS;
    assertThat(text(minimize(good, bad, oracle))).isEqualTo("size = 0; idle = 3;\n");
    assertThat(text(minimize(good, bad, oracle, Unit.LINE, Unit.TOKEN)))
        .isEqualTo("size = 0; idle = 2;\n");
  }

  @Property(tries = 100, seed = "1")
  void theResultFailsAndNoStepOfItCanGo(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> lines = List.of("int f() {\n", "}\n", "f();\n", "x = 1\n", "g(x,\n", ")\n", "y");
    IntFunction<String> file =
        i -> random.ints(random.nextInt(8), 0, 7).mapToObj(lines::get).collect(joining());
    FileTree good = tree(3, file);
    FileTree bad = tree(3, i -> file.apply(i) + "!");
    Function<String, Outcome> oracle =
        text ->
            text.equals(text(bad))
                ? FAIL
                : text.equals(text(good))
                    ? PASS
                    : Outcome.values()[new Random(seed ^ text.hashCode()).nextInt(3)];
    Patch found = minimize(good, bad, oracle);
    assertThat(oracle.apply(text(found))).isEqualTo(FAIL);
    for (int step : found.steps().stream().toArray()) {
      BitSet fewer = (BitSet) found.steps().clone();
      fewer.clear(step);
      assertThat(oracle.apply(text(found.with(fewer)))).isNotEqualTo(FAIL);
    }
  }

  private Patch minimize(
      FileTree good, FileTree bad, Function<String, Outcome> oracle, Unit... units) {
    runs.clear();
    return PatchSearch.minimize(
            Patch.between(good, bad, Unit.LINE),
            units.length == 0 ? List.of(Unit.LINE) : List.of(units))
        .run(patch -> runs.computeIfAbsent(text(patch), oracle));
  }

  /** Forty lines that differ with the word, in hunks of four. */
  private static String numbered(String word, int file) {
    return IntStream.range(file * 40, file * 40 + 40)
        .mapToObj(n -> word + " " + n + ";\n" + (n % 4 == 0 ? "same " + n + "\n" : ""))
        .collect(joining());
  }

  private static FileTree tree(int files, IntFunction<String> content) {
    SortedMap<String, FileTree.Entry> entries = new TreeMap<>();
    for (int i = 0; i < files; i++) {
      entries.put(
          "%03d.c".formatted(i),
          new FileTree.Entry(FileTree.Kind.FILE, 0644, Bytes.utf8(content.apply(i))));
    }
    return new FileTree(entries);
  }

  private static String text(Patch patch) {
    return text(patch.tree());
  }

  private static String text(FileTree tree) {
    return tree.entries().values().stream().map(e -> e.content().toString()).collect(joining("|"));
  }

  private static List<String> added(Patch patch) {
    return patch.steps().stream()
        .mapToObj(step -> patch.changes().added(step).toString().strip())
        .toList();
  }
}
