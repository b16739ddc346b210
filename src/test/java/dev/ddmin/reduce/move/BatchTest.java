package dev.ddmin.reduce.move;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.syntax.Language;
import dev.ddmin.syntax.Node;
import dev.ddmin.syntax.Parser;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Elements that go together, or one batch after another, leave the same well-formed text. */
class BatchTest {
  @ParameterizedTest(name = "{1} without {2}")
  @CsvSource(
      delimiterString = " | ",
      textBlock =
          """
          c      | int x = f(a, b, c);              | a b       | intx=f(c);
          c      | int x = f(a, b, c);              | b c       | intx=f(a);
          c      | int x = f(a, b, c);              | c b a     | intx=f();
          c      | int a, b; long c;                | b a       | longc;
          python | if x:↵  a↵  b↵c                  | a b       | ifx:0c
          lua    | local a, b = 1, 2                | a         | localb=2
          rust   | #[inline] /* why */ fn a() {} b; | fn␣a()␣{} | b;
          """)
  void leavesNoSeparatorBehind(String language, String text, String gone, String left) {
    try (Parser parser = new Parser(Language.named(language), notice -> {})) {
      Source source =
          new Source(Bytes.utf8(text.replace("↵", "\n")), parser, t -> new BitSet(), false);
      List<Move> moves =
          Stream.of(gone.split(" ")).map(part -> deleting(source, part.replace("␣", " "))).toList();
      Edit inTurn = Edit.NONE;
      for (Move move : moves) {
        inTurn = inTurn.and(Batch.of(source, inTurn, List.of(move)));
      }
      assertThat(List.of(Batch.of(source, Edit.NONE, moves), inTurn))
          .map(edit -> edit.apply(source.text()).toString().replaceAll("\\s", ""))
          .containsOnly(left);
    }
  }

  private static Move deleting(Source source, String text) {
    Node element =
        source.tree().nodes().stream()
            .filter(node -> node.isElement() && source.text(node).equals(text))
            .findFirst()
            .orElseThrow();
    return new Rewriter(source).delete(element).move("", Key.of("delete", element));
  }
}
