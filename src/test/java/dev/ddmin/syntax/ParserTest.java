package dev.ddmin.syntax;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Unit;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParserTest {
  @Test
  void bracketsHoldStatementsAndItems() {
    assertThat(outline("f(a, b c) { x; \"}\"; }"))
        .isEqualTo("«f «( a , «b c» )» «{ «x ;» «\"}\" ;» }»»");
  }

  @Test
  void indentationNests() {
    assertThat(outline("a\n  b\n  c d\ne\n")).isEqualTo("««a «b» «c d»» «e»»");
  }

  @Test
  void tagsPairUpAndAnUnclosedOneIsLeftAlone() {
    assertThat(outline("<p k='v'><br>x</P>"))
        .isEqualTo("«««< p «k = 'v'» >» «< br >» x «< / P >»»»");
  }

  @Test
  void offsetsHoldAfterInvalidUtf8() {
    try (Parser parser = new Parser(Language.named("c"), notice -> {})) {
      Tree tree = parser.parse(Bytes.ofLatin1("/* caf\351 \377 */ int name;"));
      assertThat(tree.errors()).hasValue(0);
      assertThat(new Names(tree).declarations())
          .map(d -> tree.text(d.name()))
          .containsExactly("name");
    }
  }

  @Test
  void whatParsesInsideAnErrorIsKept() {
    try (Parser parser = new Parser(Language.named("c"), notice -> {})) {
      Tree tree = parser.parse(Bytes.utf8("int a;\n@ @ ? ;\nint f(void) { return a; }\n"));
      assertThat(tree.root().elements())
          .map(Node::kind)
          .containsExactly("declaration", ":statement", "function_definition");
    }
  }

  @Test
  void aGrammarThatDiesGivesWayToBracketsAndComesBack() {
    try (Parser parser = new Parser(Language.named("yaml"), notice -> {})) {
      assertThat(parser.parse(Bytes.utf8("- ".repeat(900) + "x\n")).errors()).isEmpty();
      assertThat(parser.parse(Bytes.utf8("- x\n")).errors()).hasValue(0);
    }
  }

  // A parser that rescanned for each opener, or recursed, would not come back from these.
  @ParameterizedTest
  @ValueSource(strings = {"(", "[{", ")", "<a>", "<", "\\\"", "/* ", "a;", "a\n ", "#\n", "{}\n"})
  void longRunsOfAnythingAreParsed(String piece) {
    Bytes text = Bytes.utf8(piece.repeat(200_000));
    assertLossless(Parser.byBrackets(text, Language.NONE));
  }

  @Test
  void aHugeTextHasFewNodes() {
    Tree tree =
        Parser.byBrackets(
            Bytes.utf8("[" + "{\"a\": [1, 2]},".repeat(700_000) + "0]"), Language.NONE);
    assertThat(tree.nodes()).hasSizeBetween(1000, 50_000);
  }

  @Property(seed = "1", tries = 2000)
  void anyTextIsParsedWithoutLoss(
      @ForAll("soup") String soup, @ForAll("languages") String language) {
    Tree tree = Parser.byBrackets(Bytes.ofLatin1(soup), Language.named(language));
    assertLossless(tree);
    Garbage.of(tree, new Names(tree), node -> false);
  }

  @Provide
  Arbitrary<String> soup() {
    return Arbitraries.of(
            "(", ")", "[", "]", "{", "}", "<", ">", "</", "/>", "<a", "</a>", "<!--", "-->", "\"",
            "'", "`", "\\", "/*", "*/", "//", "#", "--", ",", ";", "=", "\n", "\r", " ", "  ", "a",
            "int", "\0", "\351")
        .list()
        .ofMaxSize(60)
        .map(pieces -> String.join("", pieces));
  }

  @Provide
  Arbitrary<String> languages() {
    return Arbitraries.of(Language.NAMES);
  }

  /** The leaves are in order, and only white space lies between them. */
  private static void assertLossless(Tree tree) {
    int at = 0;
    for (Node node : tree.nodes()) {
      if (node.isLeaf() && !node.isRoot()) {
        at = skipBlanks(tree.text(), at);
        if (node.start() != at) {
          assertThat(node.start()).isEqualTo(at);
        }
        at = node.end();
      }
    }
    assertThat(skipBlanks(tree.text(), at)).isEqualTo(tree.text().length());
  }

  private static int skipBlanks(Bytes text, int from) {
    int at = from;
    while (at < text.length() && Unit.isBlank(text.at(at))) {
      at++;
    }
    return at;
  }

  private static String outline(String text) {
    Tree tree = Parser.byBrackets(Bytes.utf8(text), Language.NONE);
    return outline(tree, List.of(tree.root()));
  }

  private static String outline(Tree tree, List<Node> nodes) {
    return nodes.stream()
        .map(node -> node.isLeaf() ? tree.text(node) : "«" + outline(tree, node.children()) + "»")
        .collect(joining(" "));
  }
}
