package dev.ddmin.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeltasTest {
  @Test
  void linesEndInAnyWayOrNotAtAll() {
    assertThat(split("a\nb\r\nc\rd", Unit.LINE)).containsExactly("a\n", "b\r\n", "c\r", "d");
  }

  @Test
  void tokensAreWordsBlanksAndSingleSymbols() {
    assertThat(split("\357\273\277a_1 \t+=b", Unit.TOKEN))
        .containsExactly("\357\273\277", "a_1", " \t", "+", "=", "b");
  }

  @Test
  void aByteOfNoValidCharacterStandsAlone() {
    assertThat(split("\351t\0\303\251\303", Unit.CHAR))
        .containsExactly("\351", "t", "\0", "\303\251", "\303");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void charactersStayWholeWithOrWithoutAMark(String name) {
    Charset charset = Charset.forName(name);
    // U+0A0D holds the bytes of CR and LF in UTF-16.
    for (String text : List.of("plain text é😀\u0a0d\nz", "\ufeffé😀\u0a0d\nz")) {
      Bytes bytes = Bytes.wrap(text.getBytes(charset));
      Deltas chars = Deltas.split(bytes, Encoding.of(bytes), Unit.CHAR);
      assertThat(chars.all().stream().map(i -> charset.decode(chars.get(i).buffer()).toString()))
          .containsExactlyElementsOf(text.codePoints().mapToObj(Character::toString).toList());
      assertThat(Deltas.split(bytes, Encoding.of(bytes), Unit.LINE).size()).isEqualTo(2);
    }
  }

  @Property(seed = "1")
  void anyBytesComeBackWhole(@ForAll byte[] array, @ForAll Encoding encoding, @ForAll Unit unit) {
    Deltas deltas = Deltas.split(Bytes.wrap(array), encoding, unit);
    StringBuilder joined = new StringBuilder();
    for (int i : deltas.all()) {
      assertThat(deltas.get(i).isEmpty()).isFalse();
      joined.append(deltas.get(i).latin1(0, deltas.get(i).length()));
    }
    assertThat(Bytes.ofLatin1(joined.toString())).isEqualTo(Bytes.wrap(array));
  }

  @Test
  void joinsTheChosenDeltas() {
    Deltas deltas = Deltas.split(Bytes.utf8("a\nb\nc\nd\ne"), Encoding.UTF_8, Unit.LINE);
    assertThat(deltas.join(List.of(1, 3))).hasToString("b\nd\n");
  }

  private static List<String> split(String latin1, Unit unit) {
    Deltas deltas = Deltas.split(Bytes.ofLatin1(latin1), Encoding.UTF_8, unit);
    return deltas.all().stream().map(deltas::get).map(d -> d.latin1(0, d.length())).toList();
  }
}
