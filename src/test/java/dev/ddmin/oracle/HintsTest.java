package dev.ddmin.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.core.search.Observation;
import dev.ddmin.input.Bytes;
import dev.ddmin.oracle.workspace.Site;
import dev.ddmin.process.Execution;
import dev.ddmin.process.Exit;
import dev.ddmin.process.Output;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HintsTest {
  private static final Path RUN = Path.of("/my tmp/ddmin-scratch-beef/10000001");
  private static final Site SITE =
      new Site(RUN, Path.of(RUN + ".tmp"), List.of(), RUN.resolve("bug.c"), false);

  @Test
  void errorsComeBeforeWarningsAndQuotedWordsBeforeOthers() {
    String gcc =
        """
        bug.c: In function ‘main’:
        bug.c:2:6: warning: unused variable ‘spare’
            2 |         int spare, c, bug;
              |             ^~~~~
        bug.c:3:9: error: first use of ‘total’, which isn't ‘absent’
            3 |         return total + first;
        """;
    assertThat(hints("int main() {\n\tint spare, c, bug;\n\treturn total + first;\n}\n", gcc))
        .isEqualTo(of("total", "first", "main", "spare"));
  }

  @Test
  void aTracebackIsReadFromItsEnd() {
    String python =
        """
        Traceback (most recent call last):
          File "tool.py", line 5, in outer
            inner(table)
          File "tool.py", line 2, in inner
            return table[key]
        KeyError: 'total'
        """;
    String source = "def inner(table):\n  return table[key]\ndef outer():\n  inner(table)\ntotal";
    assertThat(hints(source, python)).isEqualTo(of("total", "inner", "outer"));
  }

  @Test
  void pathsOfTheRunGiveNone() {
    String printed = RUN + "/sub/a.h: " + RUN + ".tmp/ccXyz.s: lib/b.h:12: x";
    assertThat(hints("my tmp ddmin scratch beef sub a h ccXyz s lib b x", printed))
        .isEqualTo(of("x"));
  }

  @Test
  void wordsAreWholeAndStartWithNoDigit() {
    assertThat(hints("totals 0xff 12 café x y", "total 0xff xff 12 ‘café’ 「x」 \033[01m\033[Ky"))
        .isEqualTo(of("café", "y", "x"));
  }

  @Test
  void thereAreAtMostThirtyTwo() {
    String[] words = IntStream.range(0, 50).mapToObj(n -> "w" + n).toArray(String[]::new);
    assertThat(hints(String.join(";", words), String.join(" ", words)))
        .isEqualTo(of(words).subList(0, 32));
  }

  @Test
  void onlyTheEndsOfMuchOutputCount() {
    for (int lines : List.of(200, 1_000_000)) {
      String filler = "and so on\n".repeat(lines);
      String printed = Stream.of("first\n", "middle\n", "last").collect(joining(filler));
      assertThat(hints("first middle last", printed)).isEqualTo(of("first", "last"));
    }
  }

  @Test
  void aHugeCandidateAndARunKilledAtALimitHaveNone() {
    assertThat(hints("x y", "x")).isEqualTo(of("x"));
    assertThat(hints("x y".repeat(2 << 20), "x")).isEmpty();
    assertThat(hints("x y", "x", Exit.TIMED_OUT)).isEmpty();
  }

  private static List<Integer> hints(String source, String printed) {
    return hints(source, printed, Exit.status(1));
  }

  private static List<Integer> hints(String source, String printed, Exit exit) {
    Output err = new Output();
    byte[] bytes = printed.getBytes(UTF_8);
    err.add(bytes, bytes.length);
    return Hints.of(
        Bytes.utf8(source), new Execution(exit, new Output(), err, Duration.ZERO), SITE);
  }

  private static List<Integer> of(String... words) {
    return Stream.of(words).map(word -> Observation.hint(Bytes.utf8(word).latin1())).toList();
  }
}
