package dev.ddmin.core.culprit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.core.culprit.Experience.Breakage;
import dev.ddmin.core.culprit.Suspicion.Commit;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SuspicionTest {
  private static final Map<String, String> FILES =
      Map.of(
          "src/Parser.java", "new Lexer()",
          "src/Lexer.java", "",
          "src/Printer.java", "",
          "test/ReadTest.java", "void nests() { Parser.parse(); }",
          "test/WriteTest.java", "void indents() { Printer.print(); }",
          "io/x_test.go", "func TestSeek() {}");
  private static final String READS = "a.ReadTest#nests";
  private static final String WRITES = "a.WriteTest#indents";
  private static final List<String> TESTS = List.of("TestSeek", WRITES, READS);
  private static final FileGraph GRAPH = new FileGraph(FILES.keySet(), FILES::get, TESTS);

  @Test
  void theTestsThatLeadToAChangedFileComeFirst() {
    assertThat(suspicion(Experience.NONE, "src/Lexer.java").order(TESTS))
        .containsExactly(READS, "TestSeek", WRITES);
    assertThat(GRAPH.home("TestSeek")).contains("io/x_test.go");
  }

  @Test
  void whatBrokeWithAFileBeforeComesFirstAndAnOldFailureLast() {
    Experience past =
        new Experience(
            List.of(new Breakage("old", List.of("build.xml"), List.of(WRITES))),
            Map.of("TestSeek", 1.0));

    assertThat(suspicion(past, "build.xml").order(TESTS))
        .containsExactly(WRITES, READS, "TestSeek");
  }

  @Test
  void aCommitIsSuspectByNearnessSizeAndKind() {
    Expectation expected =
        suspicion(
                Experience.NONE,
                "src/Parser.java",
                "src/Lexer.java",
                "src/Printer.java build.xml",
                "src/Printer.java",
                "README.md")
            .expectation(READS);

    assertThat(IntStream.rangeClosed(1, 5).mapToObj(c -> -expected.suspicion().applyAsDouble(c)))
        .isSorted()
        .doesNotHaveDuplicates();
  }

  @Test
  void aTestIsMissingOnlyWhereItsFileOrItsNameIs() {
    List<String> moved = List.of("tests/ReadTest.java");

    assertThat(GRAPH.isMissing(READS, moved, path -> "void nests()")).isFalse();
    assertThat(GRAPH.isMissing(READS, moved, path -> "void other()")).isTrue();
    assertThat(GRAPH.isMissing(WRITES, moved, path -> "")).isTrue();
    // A file of the program is no test, though a test may be named after it.
    assertThat(GRAPH.isMissing("Lexer", moved, path -> "")).isFalse();
  }

  private static Suspicion suspicion(Experience past, String... commits) {
    return new Suspicion(
        GRAPH,
        Stream.concat(
                Stream.of(new Commit("good", List.of())),
                Stream.of(commits).map(files -> new Commit(files, List.of(files.split(" ")))))
            .toList(),
        past);
  }
}
