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
          c    | goto .*<<=               | 73
          cpp  | operator *\\(\\).*throw  | 72
          java | synchronized.*assert     | 83
          py   | (?=.*\\bwith\\b).*yield  | 56
          js   | try.*\\?\\?=             | 66
          ts   | keyof.*infer             | 82
          rs   | unsafe.*\\?              | 74
          go   | select.*defer            | 71
          rb   | class.*yield.*\\|\\|=    | 89
          php  | <\\?php.*try.*yield      | 73
          cs   | lock.*yield              | 63
          kt   | when.*\\?:               | 67
          swift | guard.*\\?\\?            | 57
          lua  | repeat.*\\.\\.           | 69
          tsx  | <ul.*\\{\\.\\.\\.        | 88
          json | "limit".*-1              | 40
          html | <td.*colspan             | 56
          css  | @media.*calc\\(          | 53
          sql  | GROUP BY.*HAVING         | 81
          sh   | case .*<<<               | 62
          yaml | retries: .*-1            | 42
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
