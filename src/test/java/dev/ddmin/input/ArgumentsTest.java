package dev.ddmin.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ddmin.process.Shell;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArgumentsTest {
  @Test
  void readsQuotesAsAShellDoesAndExpandsNothing() {
    assertThat(Arguments.parse("a\\ b \"$x \\\" \\n\" '' * c#d \\\n e # gone\n").groups())
        .isEqualTo(
            List.of("a b", "$x \" \\n", "", "*", "c#d", "e").stream().map(List::of).toList());
  }

  @Test
  void withSeveralLinesEachIsAGroup() {
    assertThat(Arguments.parse("-I dir\r\n\n-g").groups())
        .containsExactly(List.of("-I", "dir"), List.of("-g"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r", "\r\r\n"})
  void lineEndsAndAByteOrderMarkChangeNothing(String end) {
    assertThat(Arguments.parse("\uFEFF-a # b\n-I \\\n dir\n\n".replace("\n", end)).groups())
        .containsExactly(List.of("-a"), List.of("-I", "dir"));
  }

  @Test
  void anOpenQuoteIsNamedByItsLine() {
    assertThatThrownBy(() -> Arguments.parse("a\n\"b\\")).hasMessageContaining("line 2");
  }

  @Property(tries = 200, seed = "1")
  void readsWhatDdminPrints(
      @ForAll List<@Chars({'a', ' ', '\'', '"', '\\', '\n', '#', '$'}) String> words) {
    assertThat(Arguments.parse(Shell.quote(words)).words()).isEqualTo(words);
  }
}
