package dev.ddmin.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.input.Bytes;
import dev.ddmin.syntax.Language;
import dev.ddmin.syntax.Parsers;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class EmbeddedTest {
  private static final Parsers PARSERS = new Parsers(notice -> {});
  private static final String SCRIPT =
      """
      const limit = 3;
      function unused(a) { return a < limit && a > 0; }
      function check(value) {
        if (value < limit) { for (const item of value) { crash(item, limit); } }
      }
      """;

  @AfterAll
  static void closeParsers() {
    PARSERS.close();
  }

  private static boolean parses(String language, String code) {
    return PARSERS.of(Language.named(language)).countFlaws(Bytes.ofLatin1(code)) == 0;
  }

  /** The pattern's group holds the trigger, and is sound in the language. */
  private static Predicate<String> holds(String pattern, String language, String trigger) {
    return text -> {
      Matcher block = Pattern.compile(pattern, Pattern.DOTALL).matcher(text);
      return block
          .results()
          .map(found -> found.group(1))
          .anyMatch(code -> code.matches("(?s).*" + trigger + ".*") && parses(language, code));
    };
  }

  @Test
  void aScriptEndsAsItWouldInAFile() {
    String trigger = "for ?\\(.*crash";
    Runs plain = Runs.of("a.js", SCRIPT, holds("(.+)", "javascript", trigger));
    Runs page =
        Runs.of(
            "a.html",
            "<!DOCTYPE html>\n<!-- <script> -->\n<p class=\"x\">Hello</p>\n<script defer>\n"
                + SCRIPT
                + "</script>\n<script>other();</script>\n",
            holds("<script[^<>]*>(?! -->)(.*?)</script>", "javascript", trigger));
    assertThat(page.result())
        .isEqualToIgnoringWhitespace("<script>" + plain.result() + "</script>");
  }

  @Test
  void eachBlockOfAComponentHasItsOwnLanguage() {
    Runs runs =
        Runs.of(
            "a.vue",
            """
            <template><p>{{ total }}</p></template>
            <script setup lang="ts">
            interface Row { price: number }
            function total(rows: Row[]): keyof Row { return rows.length; }
            </script>
            <style scoped>
            p { color: red; }
            @media print { .wide > p { margin: 0; width: calc(1px + 2em); } }
            </style>
            """,
            holds("<script[^>]* lang=\"ts\">(.*)</script>", "typescript", "keyof \\w")
                .and(holds("<style[^>]*>(.*)</style>", "css", "\\{[^{}]*:\\s*calc\\(")));
    assertThat(runs.result())
        .isEqualTo(
            "<script lang=\"ts\">\n"
                + "function c(): keyof 0\n"
                + "</script>\n"
                + "<style >\n"
                + "p { a: calc() }\n"
                + "</style>\n");
  }

  @Test
  void codeInAListOfMarkdownKeepsItsIndentation() {
    Predicate<String> fails =
        text -> {
          Matcher block =
              Pattern.compile("  ```py(?:thon)?\r?\n((?:  .*\r?\n|\r?\n)*?)  ```").matcher(text);
          String code = block.find() ? block.group(1).replaceAll("(?m)^  ", "") : "";
          return code.matches("(?s).*while .*:\\s+yield.*") && parses("python", code);
        };
    String text =
        """
        # Title

        ```sh
        echo one
        ```

        - Then:

          ```python
          import os

          def walk(top):
              while os.path.exists(top):
                  yield top, 1
          ```
        """;
    for (String lineEnd : new String[] {"\n", "\r\n"}) {
      assertThat(Runs.of("a.md", text.replace("\n", lineEnd), fails).result())
          .matches("  ```python\n  while .:\n    yield\n  ```");
    }
  }

  static Stream<Arguments> awkwardPlaces() {
    return Stream.of(
        Arguments.of("a.vue", "<script setup generic=\"T extends A<B>\">\n", "</script>"),
        Arguments.of("a.md", "```html\n<script>\n", "</script>\n```"),
        Arguments.of("a.md", "````md\n```js\n", "```\n````"),
        Arguments.of("a.md", "10. ```js\n", "```"));
  }

  @ParameterizedTest
  @MethodSource("awkwardPlaces")
  void codeIsFoundInAwkwardPlaces(String name, String before, String after) {
    String place = Pattern.quote(before) + "(.*)" + Pattern.quote(after);
    Runs runs =
        Runs.of(
            name, before + SCRIPT.indent(4) + after, holds(place, "javascript", "for ?\\(.*crash"));
    assertThat(runs.result()).doesNotContain("function");
  }

  @ParameterizedTest
  @ValueSource(ints = {60, 20_000})
  void aWideMarginIsNoTrouble(int width) {
    String text = " ".repeat(width) + "> ```js\n" + " ".repeat(width / 2) + "crash()\n";
    assertThat(Runs.of("a.md", text, t -> t.contains("crash")).result()).isEqualTo("crash");
  }

  @Test
  void tagsThatDoNotMatterGo() {
    assertThat(Runs.of("a.html", "<script>" + SCRIPT, t -> t.contains("crash")).result().strip())
        .isEqualTo("crash");
  }
}
