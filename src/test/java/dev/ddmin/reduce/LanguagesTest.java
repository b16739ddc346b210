package dev.ddmin.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.input.Bytes;
import dev.ddmin.syntax.Language;
import dev.ddmin.syntax.Parser;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reduces a program in each language to the least that parses and holds a pattern. */
class LanguagesTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = " | ",
      textBlock =
          """
          c    | goto .*<<=               | 65
          cpp  | operator *\\(\\).*throw  | 80
          java | synchronized.*assert     | 75
          py   | (?=.*\\bwith\\b).*yield  | 55
          js   | try.*\\?\\?=             | 54
          ts   | keyof.*infer             | 96
          rs   | unsafe.*\\?              | 76
          go   | select.*defer            | 81
          rb   | class.*yield.*\\|\\|=    | 92
          php  | <\\?php.*try.*yield      | 74
          cs   | lock.*yield              | 65
          kt   | when.*\\?:               | 68
          swift | guard.*\\?\\?            | 58
          lua  | repeat.*\\.\\.           | 80
          tsx  | <ul.*\\{\\.\\.\\.        | 65
          json | "limit".*-1              | 45
          html | <td.*colspan             | 52
          css  | @media.*calc\\(          | 57
          sql  | GROUP BY.*HAVING         | 69
          sh   | case .*<<<               | 54
          yaml | retries: .*-1            | 38
          """)
  void reachesTheExpectedResult(String extension, String pattern, int mostRuns) throws IOException {
    String name = "input." + extension;
    Pattern trigger = Pattern.compile(pattern, Pattern.DOTALL);
    try (Parser parser = new Parser(Language.detect(name, Bytes.EMPTY), notice -> {})) {
      Runs runs =
          Runs.of(
              name,
              read(name),
              text -> trigger.matcher(text).find() && parser.countFlaws(Bytes.ofLatin1(text)) == 0);
      assertThat(runs.result()).isEqualTo(read("expected." + extension));
      assertThat(runs.count()).isLessThanOrEqualTo(mostRuns);
    }
  }

  private static String read(String name) throws IOException {
    return IOUtils.resourceToString(
        "/dev/ddmin/reduce/languages/" + name, StandardCharsets.ISO_8859_1);
  }
}
