package dev.ddmin.coverage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ddmin.Tools;
import dev.ddmin.input.Bytes;
import dev.ddmin.oracle.Trial;
import dev.ddmin.process.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Optional;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each test makes a real run or two of a real program. */
class CollectorTest {
  private static final String CRASHING =
      """
      #include <stdio.h>
      #include <stdlib.h>
      static void crash(int c) {
        if (c == 's') *(volatile char *)0 = 1;
        if (c == 'h') ((char *)malloc(1))[8] = 1;
      }
      int main(void) {
        int c = getchar();
        printf("buffered");
        if (c == 'x')
          return 0;
        crash(c);
        return 0;
      }
      """;

  @TempDir Path root;
  private Path sources;
  private Optional<String> snippet = Optional.empty();
  private Collector collector;
  private Collector.Covered covered;

  @BeforeEach
  void makeDirectory() throws IOException {
    sources = Files.createDirectory(root.toRealPath().resolve("the sources"));
  }

  @ParameterizedTest
  @CsvSource({
    "gcc --coverage, s, SIGSEGV",
    "gcc --coverage -fsanitize=address, h, exit 1",
    "clang -fprofile-instr-generate -fcoverage-mapping, s, SIGSEGV"
  })
  void aNativeCrashLeavesItsCoverageAndNothingElse(String compiler, String input, String end)
      throws Exception {
    Tools.require(compiler.split(" ")[0]);
    write("p.c", CRASHING);
    build(compiler + " -w p.c -o p");
    assertThat(lines("exec \"$S/p\"", input, "p.c")).contains(4, 8, 10, 12).doesNotContain(11);
    assertThat(covered.test().exit()).hasToString(end);
    assertThat(covered.test().out().text()).isEmpty();
    assertThat(sources).isDirectoryNotContaining("glob:**.{gcda,profraw}");
  }

  @Test
  void aSourceThatHasChangedSinceTheBuildIsRefused() throws Exception {
    write("p.c", CRASHING);
    build("gcc --coverage -w p.c -o p");
    Path source = write("p.c", CRASHING.replace("int main", "\n// new\nint main"));
    Files.setLastModifiedTime(source, FileTime.fromMillis(System.currentTimeMillis() + 5000));
    lines("\"$S/p\"", "x", "p.c");
    assertThatThrownBy(() -> collector.settle(covered, warning -> {}))
        .hasMessageContainingAll("do not match the build", "p.c, line 7 ran", "Rebuild");
  }

  @Test
  void aProductOverTwoLinesIsNoCommentAndSoNoSignOfAStaleBuild() throws Exception {
    write(
        "p.c",
        """
        /*
         * A comment.
         */
        int main(int n) {
          return abs(n)
            * atoi("0");
        }
        """);
    build("gcc --coverage -w p.c -o p");

    assertThat(lines("\"$S/p\"", "", "p.c")).contains(6);
    assertThat(collector.settle(covered, warning -> {})).containsExactly("gcov");
  }

  @Test
  void aFrameOfTheJvmLeadsToTheFileOfItsPackageAlone() throws Exception {
    write("a/Checks.java", "package a;\nb;\nc;\nd;\n");
    write("b/Checks.java", "package a.b;\nb;\nc;\nd;\n");
    write("Main.java", "a;\n");
    write(
        "trace",
        """
          at java.base/jdk.internal.util.Checks.bounds(Checks.java:2)
          at app//a.b.Checks$Inner.<init>(Checks.java:3)
          at a.Checks.lambda$run$0(Checks.java:4)
          at Main.main(Main.java:1)
        """);
    snippet = Optional.of("echo SF:Main.java; echo DA:1,1");

    lines("cat \"$S/trace\"", "", "Main.java");

    assertThat(covered.coverage().stack())
        .map(frame -> sources.relativize(frame.file()) + ":" + frame.number())
        .containsExactly("b/Checks.java:3", "a/Checks.java:4", "Main.java:1");
  }

  @Test
  void aBuildInAnotherPlaceIsFoundByItsNames() throws Exception {
    write("lib/p.c", CRASHING);
    write("other/p.c", "");
    build(
        "gcc --coverage -w -fprofile-prefix-map=\"$PWD\"=/gone -ffile-prefix-map=\"$PWD\"=/gone"
            + " \"$PWD/lib/p.c\" -o p");
    assertThat(lines("\"$S/p\"", "x", "lib/p.c")).contains(11).doesNotContain(12);
  }

  @Test
  void pythonIsTracedInThreadsUntilItIsKilled() throws Exception {
    write("own/sitecustomize.py", "print('mine')\n");
    write(
        "p.py",
        """
        import os, sys, threading
        def work():
            for i in range(3):
                sys.stdout.flush()
        thread = threading.Thread(target=work)
        thread.start(); thread.join()
        os.kill(os.getpid(), 9)
        print('never')
        """);
    String code = "PYTHONPATH=\"$PYTHONPATH:$S/own\" exec python3 -B \"$S/p.py\"";
    assertThat(lines(code, "", "p.py")).containsExactly(1, 2, 3, 4, 5, 6, 7);
    assertThat(count("p.py", 4, 0)).isEqualTo(3);
    assertThat(count("p.py", 4, Point.JUMP + 3)).isEqualTo(3);
    assertThat(covered.test().text()).isEqualTo("mine\n");
  }

  @Test
  void anIsolatedPythonIsExplained() throws Exception {
    write("p.py", "print(1)\n");
    lines("python3 -I \"$S/p.py\"", "", "p.py");
    assertThatThrownBy(() -> collector.settle(covered, warning -> {}))
        .hasMessageContainingAll("no coverage", "without -I");
  }

  @ParameterizedTest
  @CsvSource({"'', '\\n'", "\uFEFF, '\\r\\n'"})
  void nodeCountsNothingAfterAThrow(String mark, String lineEnd) throws Exception {
    Tools.require("node");
    String text =
        """
        // é😀
        function f(n) {
          if (n > 5) {
            return 1;
          }
          null.x;
          return 2;
        }
        f(9);
        f(0);
        f(7);
        """;
    write("p.js", mark + text.replace("\n", lineEnd.translateEscapes()));
    assertThat(lines("node \"$S/p.js\"", "", "p.js")).containsExactly(2, 3, 4, 6, 9, 10);
    assertThat(count("p.js", 3, 0)).isEqualTo(2);
    assertThat(covered.coverage().stack()).extracting(Line::number).containsExactly(6, 10);
  }

  @Test
  void aSourceMapLeadsToTheOriginal() throws Exception {
    Tools.require("node");
    write("p.ts", "\n\nif (process.argv[2])\n  console.log(1);\nelse\n  console.log(2);\n");
    write(
        "out/p.js",
        "if (process.argv[2]) console.log(1);\n"
            + "else console.log(2);\n"
            + "//# sourceMappingURL=p.js.map\n");
    write(
        "out/p.js.map",
        "{\"version\":3,\"sources\":[\"../p.ts\"],\"mappings\":\"AAEA,qBACE;KAEA\"}");
    assertThat(lines("node \"$S/out/p.js\"", "", "p.ts")).containsExactly(3, 6);
    assertThat(covered.coverage().points()).allMatch(point -> point.file().endsWith("p.ts"));
  }

  @Test
  void theJvmCountsTheLineThatThrowsAndSaysNothingOfItsAgent() throws Exception {
    write(
        "src/P.java",
        """
        package a.b;
        public class P {
          public static void main(String[] args) { new P();
            if (args.length > 0) {
              return;
            }
            System.out.println(args[0]);
          }
        }
        """);
    assertThat(
            ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(
                    System.out,
                    System.err,
                    "-proc:none",
                    "-d",
                    sources.toString(),
                    sources + "/src/P.java"))
        .isZero();
    assertThat(lines("java -XX:TieredStopAtLevel=1 -cp \"$S\" a.b.P", "", "src/P.java"))
        .contains(2, 7)
        .doesNotContain(5);
    assertThat(covered.test().err().text()).startsWith("Exception in thread");
  }

  @ParameterizedTest
  @CsvSource({"'', '\\n'", "\uFEFF, '\\r\\n'", "'', ' \\n\\n'"})
  void lcovIsReadAsItIsSaved(String mark, String lineEnd) throws Exception {
    write("p.sh", "a\nb\nc\n");
    String lcov =
        "SF:p.sh\n"
            + "DA:1,2\n"
            + "DA:2,0\n"
            + "DA:3,999999999999,hash\n"
            + "BRDA:1,0,0,-\n"
            + "BRDA:1,0,a or b,1\n"
            + "end_of_record\n"
            + "SF:/bin/sh\n"
            + "DA:2,1";
    snippet =
        Optional.of(
            "cat "
                + Shell.quote(
                    write("lcov.info", mark + lcov.replace("\n", lineEnd.translateEscapes()))
                        .toString()));
    assertThat(lines("true", "", "p.sh")).containsExactly(1, 3);
    assertThat(List.of(count("p.sh", 1, 0), count("p.sh", 1, 2), count("p.sh", 3, 0)))
        .containsExactly(2, 1, Coverage.MOST);
  }

  @Test
  void aSnippetThatFailsIsQuoted() throws Exception {
    snippet = Optional.of("echo no data >&2; exit 4");
    lines("true", "", "p.sh");
    assertThatThrownBy(() -> collector.settle(covered, warning -> {}))
        .hasMessageContainingAll("--coverage failed (exit 4): no data", "SF:PATH");
  }

  @ParameterizedTest
  @CsvSource({
    "p.py, 'print(%d)', python3 -B p.py",
    "p.py, 'print(%d)', python3 -B -c \"import p\"",
    "p.js, 'console.log(%d)', node p.js",
    "p.mjs, 'export default console.log(%d)', node p.mjs"
  })
  void aCopyRunsInASourcesPlace(String name, String text, String command) throws Exception {
    Path source = write(name, text.formatted(1));
    Trial trial =
        run(
            "cd \"$S\"; " + command,
            "",
            (site, steps) ->
                collector.substitute(source, Bytes.utf8(text.formatted(2)), site, steps));
    assertThat(trial.execution().text()).isEqualTo("2\n");
    assertThat(source).hasContent(text.formatted(1));
  }

  private List<Integer> lines(String code, String input, String file) throws Exception {
    run(
        code,
        input,
        (site, steps) -> {
          covered = collector.cover(site, steps);
          return covered.test();
        });
    return covered.coverage().points().stream()
        .filter(point -> point.isLine() && point.file().equals(sources.resolve(file)))
        .map(Point::line)
        .toList();
  }

  private int count(String file, int line, int branch) {
    Coverage coverage = covered.coverage();
    return coverage
        .countsAt(coverage)[
        coverage.points().indexOf(new Point(sources.resolve(file), line, branch))];
  }

  /** In the code, $S is the directory of the sources. */
  private Trial run(String code, String input, MeasuredRun.Measure measure) throws Exception {
    collector = new Collector(new Sources(List.of(sources), List.of()), List.of(sources), snippet);
    return MeasuredRun.of(
        "S=" + Shell.quote(sources.toString()) + "; " + code, input, root, measure);
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(sources.resolve(name).getParent());
    return Files.writeString(sources.resolve(name), text);
  }

  private void build(String code) {
    Tools.Result result =
        Tools.run("", "sh", "-c", "cd \"$1\" && " + code, "sh", sources.toString());
    assertThat(result.status()).as(result.output()).isZero();
  }
}
