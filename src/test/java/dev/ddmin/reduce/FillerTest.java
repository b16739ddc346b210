package dev.ddmin.reduce;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.core.Outcome;
import dev.ddmin.input.Bytes;
import java.util.ArrayList;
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
        new Filler(text, false)
            .search()
            .run(
                candidate -> {
                  asked.add(candidate);
                  return Outcome.PASS;
                });
    assertThat(result).isEqualTo(text);
    assertThat(asked).hasSize(2);
  }

  private static String noise(int length) {
    return IntStream.range(0, length)
        .mapToObj(i -> Character.toString(1 + i * 37 % 255))
        .collect(joining());
  }
}
