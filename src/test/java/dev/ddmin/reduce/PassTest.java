package dev.ddmin.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.input.Bytes;
import dev.ddmin.reduce.edit.Schedule;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Language;
import dev.ddmin.syntax.Parser;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Each row of the table is a text, and one that a pass must offer in its place. */
class PassTest {
  private static final Map<String, Parser> PARSERS = new HashMap<>();

  @AfterAll
  static void closeParsers() {
    PARSERS.values().forEach(Parser::close);
  }

  @ParameterizedTest(name = "{0}, {1}: {2}")
  @CsvFileSource(resources = "passes.txt", delimiterString = " | ", quoteCharacter = '~')
  void offers(String pass, String language, String before, String after) {
    Parser parser =
        PARSERS.computeIfAbsent(language, name -> new Parser(Language.named(name), n -> {}));
    Source source =
        new Source(Bytes.utf8(before.replace("↵", "\n")), parser, text -> new BitSet(), List.of());
    Stream<String> offered =
        Schedule.STAGES.stream()
            .flatMap(stage -> stage.passes().stream())
            .filter(candidate -> candidate.name().equals(pass))
            .distinct()
            .flatMap(chosen -> source.moves(chosen).stream())
            .map(move -> move.edit(move.close(new BitSet())).apply(source.text()))
            .map(text -> text.toString().strip().replace("\n", "↵"));
    assertThat(offered).contains(after);
  }
}
