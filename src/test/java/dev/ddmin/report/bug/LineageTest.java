package dev.ddmin.report.bug;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Span;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class LineageTest {
  @Test
  void aDeletedLineKeepsNothingThatItSharesWithItsNeighbours() {
    assertThat(marked("x;\nint a;\nint b;\nint c;\n", "x;\nint b;\n"))
        .isEqualTo("[x;]\nint a;\n[int b;]\nint c;\n");
  }

  @Test
  void bytesAreFollowedThroughRenamingAndLayout() {
    assertThat(
            marked(
                "int one(void) { g(1); }\nint two(void) { h(2); }\n",
                "int two(void) { h(2); }\n",
                "two() { h(2); }\n",
                "z() {\n  y(2);\n}\n"))
        .isEqualTo("int one(void) { g(1); }\nint two[(]void[) {] h[(2); }]\n");
  }

  @Test
  void oneCharacterIsFoundWithinAWord() {
    assertThat(marked("abc def", "e")).isEqualTo("abc d[e]f");
  }

  @Property(tries = 300, seed = "7")
  void whatIsMarkedOccursInTheResultInOrder(
      @ForAll @Size(min = 1, max = 4)
          List<@Chars({'a', 'b', ';', ' ', '\n'}) @StringLength(max = 80) String> texts) {
    List<Bytes> versions = texts.stream().map(Bytes::utf8).toList();
    String result = texts.get(texts.size() - 1);
    int end = 0;
    int place = -1;
    for (Span range : Lineage.survivors(versions)) {
      assertThat(range.start()).isGreaterThanOrEqualTo(end);
      end = range.end();
      for (char c : texts.get(0).substring(range.start(), end).replace(" ", "").toCharArray()) {
        place = result.indexOf(c, place + 1);
        assertThat(place).isNotNegative();
      }
    }
  }

  private static String marked(String... versions) {
    StringBuilder text = new StringBuilder(versions[0]);
    List<Span> ranges = Lineage.survivors(Stream.of(versions).map(Bytes::utf8).toList());
    for (int i = ranges.size() - 1; i >= 0; i--) {
      text.insert(ranges.get(i).end(), ']').insert(ranges.get(i).start(), '[');
    }
    return text.toString();
  }
}
