package dev.ddmin.reduce;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.core.Outcome;
import dev.ddmin.input.Bytes;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Language;
import dev.ddmin.syntax.Parser;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FillerTest {
  @Test
  void bytesThatOnlyHoldTheirPlaceBecomeNul() {
    Runs runs =
        Runs.of(
            "a", noise(40), data -> data.length() == 40 && data.charAt(7) == noise(40).charAt(7));
    assertThat(runs.result()).isEqualTo("\0".repeat(7) + noise(40).charAt(7) + "\0".repeat(32));
  }

  @Test
  void aStringThatNulWouldEndGetsALetter() {
    Runs runs = Runs.of("a", "\1" + noise(50), data -> data.matches("\1[^\0]{32}(?s).*"));
    assertThat(runs.result()).isEqualTo("\1" + "a".repeat(32));
  }

  @Test
  void textStaysTextAndItsCharactersStayWhole() {
    String text = Bytes.utf8("name: Zoë Example\ncity: Zürich!\n").latin1();
    Runs runs = Runs.of("a.txt", text, data -> data.indexOf('!') == text.indexOf('!'));
    assertThat(runs.result()).isEqualTo("a".repeat(text.indexOf('!')) + "!");
  }

  @Test
  void textThatAllMattersCostsOnlyTheProbes() {
    Bytes text = Bytes.utf8("every character of this line matters");
    List<Bytes> asked = new ArrayList<>();
    Bytes result =
        new Filler(
                new Source(
                    text, new Parser(Language.NONE, notice -> {}), any -> new BitSet(), false),
                false)
            .search(false)
            .run(
                candidate -> {
                  asked.add(candidate);
                  return Outcome.PASS;
                });
    assertThat(result).isEqualTo(text);
    assertThat(asked).hasSize(2);
  }

  @Test
  void aLongOffsetIsFilledBeforeEachOfItsBytesIsTried() {
    String text =
        IntStream.range(0, 120).mapToObj(i -> i + ",buyer " + i + ",lane\n").collect(joining());
    Runs runs =
        Runs.of(
            "a.csv",
            text.substring(0, 1500) + "@" + text.substring(1500),
            t -> t.indexOf('@') == 1500);
    assertThat(runs.result()).isEqualTo("a".repeat(1500) + "@");
    assertThat(runs.count()).isLessThanOrEqualTo(200);
  }

  @Test
  void equalStringsOfALanguageAreFilledAlike() {
    Runs runs =
        Runs.of(
            "a.json",
            "[\"Jo Example\", \"Jo Example\"]\n",
            t -> t.matches("\\[(\"[^\"]{10}\"), \\1]\n"));
    assertThat(runs.result()).isEqualTo("[\"aaaaaaaaaa\", \"aaaaaaaaaa\"]\n");
  }

  @Test
  void namesAndCommentsThatHoldAnOffsetAreFilledAndKeywordsStay() {
    String text = "/* for Acme Ltd */ int secretPlan, secretCost; int f() { return '@'; }\n";
    Runs runs =
        Runs.of(
            "a.c",
            text,
            t ->
                t.indexOf('@') == text.indexOf('@')
                    && t.matches(
                        "/\\*.*\\*/ int (\\w+), (?!\\1)\\w+; int f\\(\\) \\{ return '@'; }\n"));
    assertThat(runs.result())
        .isEqualTo("/* aaaaaaaaaaaa */ int aaaaaaaaaa, aaaaaaaaab; int f() { return '@'; }\n");
  }

  @Test
  void theShortWordsOfAPageAreFilledToo() {
    String page = "<p>Dear Ann, you owe the rent</p>@";
    Runs runs = Runs.of("a.html", page, t -> t.indexOf('@') == page.indexOf('@'));
    assertThat(runs.result()).doesNotContain("Dear", "Ann", "owe", "rent");
  }

  private static String noise(int length) {
    return IntStream.range(0, length)
        .mapToObj(i -> Character.toString(1 + i * 37 % 255))
        .collect(joining());
  }
}
