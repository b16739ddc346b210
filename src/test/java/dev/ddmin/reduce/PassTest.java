package dev.ddmin.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.reduce.edit.Passes;
import dev.ddmin.reduce.move.Batch;
import dev.ddmin.reduce.move.Findings;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Pass;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.reduce.move.Spans;
import dev.ddmin.syntax.Language;
import dev.ddmin.syntax.Node;
import dev.ddmin.syntax.Parser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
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
  @CsvFileSource(
      resources = {"passes.txt", "more-languages.txt", "llvm.txt", "smtlib.txt"},
      delimiterString = " | ",
      quoteCharacter = '~')
  void offers(String pass, String language, String before, String after) {
    for (String lineEnd : List.of("\n", "\r\n")) {
      assertThat(offered(Passes.named(pass), language, before.replace("↵", lineEnd)))
          .as("with %d bytes at the end of a line", lineEnd.length())
          .contains(after);
    }
  }

  /** What differs between languages belongs in their tables. */
  @Test
  void noGeneralPassNamesAKindOfNodeOrALanguage() throws IOException {
    Pattern byString =
        Pattern.compile("kind\\(\\)\\s*\\.|Language\\.named|\\.contains\\(\\w+\\.kind\\(\\)\\)");
    try (Stream<Path> files = Files.walk(Path.of("src/main/java/dev/ddmin/reduce"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (!Language.NAMES.contains(file.getParent().getFileName().toString())) {
          assertThat(Files.readString(file)).as(file.toString()).doesNotContainPattern(byString);
        }
      }
    }
  }

  /** Each move alone, and all the moves of each kind at once. */
  private static Stream<String> offered(Pass pass, String language, String text) {
    Parser parser =
        PARSERS.computeIfAbsent(language, name -> new Parser(Language.named(name), n -> {}));
    // All that is there is taken to be needed, as it is late in a reduction.
    Source plain = new Source(Bytes.utf8(text), parser, kept -> new BitSet(), false);
    Spans all = new Spans(plain.tree().nodes().stream().filter(Node::isStatement).map(Node::span));
    Source source = plain.with(new Findings(Spans.NONE, all, Set.of()));
    List<Move> moves = pass.generator().moves(source, 1).toList();
    return Stream.concat(
            moves.stream().map(List::of),
            moves.stream().collect(Collectors.groupingBy(Move::kind)).values().stream())
        .map(batch -> Batch.of(source, Edit.NONE, batch).apply(source.text()))
        .map(edited -> Passes.repair(source, edited).apply(edited))
        .map(edited -> edited.toString().strip().replaceAll("\r?\n", "↵"));
  }
}
