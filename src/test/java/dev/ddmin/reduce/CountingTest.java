package dev.ddmin.reduce;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.input.Bytes;
import dev.ddmin.reduce.count.Counts;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Language;
import dev.ddmin.syntax.Parsers;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Scanner;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each oracle is a strict reader, and fails on the value 777 or an {@code @}. */
class CountingTest {
  private static String list(int count, String separator, IntFunction<String> element) {
    return IntStream.range(0, count).mapToObj(element).collect(joining(separator));
  }

  private static String values(int count, String separator) {
    return list(count, separator, i -> i == 2 * count / 3 ? "777" : Integer.toString(1000 + i));
  }

  private static void reaches(
      String name, String text, Predicate<String> fails, String result, int most) {
    Runs runs = Runs.of(name, text, fails);
    assertThat(runs.result()).isEqualTo(result);
    assertThat(runs.count()).isLessThanOrEqualTo(most);
  }

  /** The pattern's first group is the number of times that its second holds the element. */
  private static Predicate<String> counted(String pattern, String element) {
    return text -> {
      Matcher parts = Pattern.compile(pattern, Pattern.DOTALL).matcher(text);
      return parts.matches()
          && text.contains("777")
          && Pattern.compile(element).matcher(parts.group(2)).results().count()
              == Long.parseLong(parts.group(1));
    };
  }

  /** It reads numbers until none is left. */
  private static Predicate<String> reading(Predicate<Scanner> reader) {
    return text -> {
      Scanner in = new Scanner(text);
      return text.contains("777") && reader.test(in) && !in.hasNext();
    };
  }

  private static int number(Scanner in) {
    return in.hasNextInt() ? in.nextInt() : -1;
  }

  private static boolean skips(Scanner in, long count) {
    return count > 0
        && count < 100_000
        && IntStream.range(0, (int) count).allMatch(i -> number(in) >= 0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void lines(String lineEnd) {
    reaches(
        "a.cnf",
        ("c made up\np cnf 9 3000\n" + values(3000, " 0\n") + " 0\n").replace("\n", lineEnd),
        counted(".*p cnf \\d (\\d{1,9})\r?\n((?:\\d+ 0\r?\n)*+)", "\n"),
        "p cnf 9 1\n777 0\n",
        100);
  }

  @Test
  void fewLines() {
    reaches("in", "3\n" + values(3, "\n"), reading(in -> skips(in, number(in))), "1\n777", 60);
  }

  @Test
  void wordsOfParallelLines() {
    reaches(
        "in",
        "200\n" + values(200, " ") + "\n" + list(200, " ", i -> "5") + "\n",
        reading(in -> skips(in, 2L * number(in))),
        "1\n777\n5",
        60);
  }

  @Test
  void twoSections() {
    reaches(
        "in",
        "30 50\n" + list(30, "", i -> i + " 4\n") + values(50, " 6\n") + " 6\n",
        t -> {
          List<String> lines = t.lines().toList();
          return t.contains("777")
              && lines.stream().allMatch(line -> line.matches("\\d{1,9} \\d{1,9}"))
              && Arrays.stream(lines.get(0).split(" ")).mapToLong(Long::parseLong).sum()
                  == lines.size() - 1;
        },
        "0 1\n777 6",
        120);
  }

  @Test
  void aSquareMatrix() {
    reaches(
        "in",
        "9\n" + list(9, "\n", row -> row == 6 ? values(9, " ") : list(9, " ", i -> "4")),
        reading(in -> skips(in, (long) Math.pow(number(in), 2))),
        "1\n777",
        80);
  }

  @Test
  void casesWithCountsOfTheirOwn() {
    reaches(
        "in",
        "20\n"
            + list(
                20,
                "",
                i ->
                    (i + 2)
                        + "\n"
                        + (i == 11 ? values(i + 2, "\n") : list(i + 2, "\n", j -> "9"))
                        + "\n"),
        reading(
            in ->
                IntStream.range(0, Math.min(99, number(in))).allMatch(i -> skips(in, number(in)))),
        "1\n1\n777",
        80);
  }

  @Test
  void anArrayOfJson() {
    reaches(
        "a.json",
        "{\"count\": 500, \"items\": [" + values(500, ", ") + "]}",
        counted("\\{\"count\": ?(\\d{1,9}), ?\"items\": ?\\[(.*)]}\n?", "\\d+"),
        "{\"count\": 1, \"items\": [777]}\n",
        120);
  }

  @Test
  void theChildrenOfAnElement() {
    reaches(
        "a.xml",
        "<list size=\"40\">\n<v>" + values(40, "</v>\n<v>") + "</v>\n</list>\n",
        counted("<list size=\"(\\d{1,9})\">((?:\\s*<v>\\d+</v>)*+)\\s*</list>\\s*", "<v>"),
        "<list size=\"1\"><v>777</v></list>",
        120);
  }

  @Test
  void anArrayInC() {
    reaches(
        "a.c",
        "int a[5] = {" + values(5, ", ") + "};\n",
        counted("int a\\[(\\d{1,9})] = \\{(.*)};\n", "\\d+"),
        "int a[1] = {777};\n",
        100);
  }

  @Test
  void theBodyOfAMessageGetsItsOwnPasses() {
    String body =
        "{\"user\": \"someone\", \"tags\": [\"a\", \"b\", \"c@d\"], \"page\": {\"size\": 20}}";
    reaches(
        "request",
        "POST /x HTTP/1.1\r\nContent-Length: " + body.length() + "\r\nHost: h\r\n\r\n" + body,
        t -> {
          Matcher parts =
              Pattern.compile(
                      "(?s).*Length: (\\d{1,9})\r\n"
                          + "(?:.*\r\n"
                          + ")?\r\n"
                          + "(\\{.*\"tags\": ?\\[.*\".*@.*\".*].*})")
                  .matcher(t);
          return parts.matches() && parts.group(2).length() == Integer.parseInt(parts.group(1));
        },
        "Length: 14\r\n\r\n{\"tags\":[\"@\"]}",
        200);
  }

  @Test
  void messagesGoWholeAndThenShrink() {
    reaches(
        "stream",
        list(40, "", i -> i == 17 ? "12:mail a@b now," : "11:hello there,"),
        t -> {
          Matcher length = Pattern.compile("(\\d{1,4}):").matcher(t);
          int at = 0;
          while (at < t.length() && length.region(at, t.length()).lookingAt()) {
            at = length.end() + Integer.parseInt(length.group(1));
            at += t.startsWith(",", at) ? 1 : t.length();
          }
          return at == t.length() && t.contains("@");
        },
        "1:@,",
        100);
  }

  @Test
  void aHeaderThatLooksLikeYaml() {
    Runs runs =
        Runs.of(
            "message",
            "Length: 21\nKind: text\n\nmail to a@b, and soon",
            t -> {
              Matcher parts =
                  Pattern.compile("(?s)Length: (\\d{1,9})\n\n(.*@.*)")
                      .matcher(t.replace("Kind: text\n", ""));
              return parts.matches() && parts.group(2).length() == Integer.parseInt(parts.group(1));
            });
    assertThat(runs.result()).isEqualTo("Length: 1\n\n@");
  }

  @Test
  void numbersThatAreDataCountNothing() {
    for (String form : List.of("%d", "request %d done")) {
      reaches("a.txt", list(200, "\n", form::formatted), t -> t.contains("42"), "42", 25);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {6, 600})
  void aNumberThatOnlySeemsToCountStays(int count) {
    String head = count + "\n";
    Predicate<String> fails = t -> t.startsWith(head) && t.contains("\n777");
    reaches("in", head + values(count, "\n"), fails, head + "777", count < 10 ? 50 : 150);
  }

  @Test
  void numbersThatReachTheEndOfSomeParagraphCountNothing() {
    String text = list(3000, "", i -> "user x\nport " + (3000 + i % 7) + "\n\n") + "@\n";
    reaches("a.txt", text, t -> t.contains("@"), "@", 30);
  }

  @Test
  void aCountdownIsNotAGuessOnEveryLine() {
    int count = 40_000;
    String text = list(count, "", i -> "left " + (2 * (count - i) - 1) + "\ndone\n");
    Bytes bytes = Bytes.ofLatin1(text);
    try (Parsers parsers = new Parsers(notice -> {})) {
      Source source = new Source(bytes, parsers.of(Language.NONE), any -> new BitSet(), false);
      assertThat(Counts.likely(source, Optional.empty())).hasSizeBetween(1, 40);
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "1, 16", "3, 15"})
  void pixelsWhereverTheirLinesBreak(int channels, int perLine) {
    String pixels = values(24 * 10 * channels, " ") + " ";
    Runs runs =
        Runs.of(
            "in",
            "24 10\n999\n"
                + pixels.replaceAll("((?:\\d+ ){%d}\\d+) ".formatted(perLine - 1), "$1\n"),
            reading(in -> skips(in, (long) channels * number(in) * number(in) + 1))
                .and(t -> t.matches("(?s)[1-9]\\d* [1-9]\\d*\n999\n.*")));
    assertThat(runs.result()).startsWith("1 1\n");
    assertThat(runs.count()).isLessThanOrEqualTo(200);
  }

  @Test
  void aCountInTheLastLine() {
    Runs runs =
        Runs.of(
            "a.txt",
            "H\n" + values(100, "\n") + "\nT 100\n",
            t ->
                t.startsWith("H\n")
                    && t.contains("777")
                    && t.strip().endsWith("\nT " + (t.lines().count() - 2)));
    assertThat(runs.result()).isEqualTo("H\n777\nT 1");
  }
}
