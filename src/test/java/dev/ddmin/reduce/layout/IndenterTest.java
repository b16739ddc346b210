package dev.ddmin.reduce.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.input.Bytes;
import dev.ddmin.syntax.Language;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IndenterTest {
  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource(
      delimiterString = " | ",
      textBlock =
          """
          c          | int f( a ,b ){for(;;){g();}h();}  | int f(a, b) {↵  for(;;) {↵    g();↵  }↵  h();↵}↵
          c          | #define A 1;2↵↵↵int a={1,2};// x↵b; | #define A 1;2↵int a={1, 2};↵// x↵b;↵
          c          | struct{int a;}s;char*t="{ ;";     | struct{↵  int a;↵}s;↵char*t="{ ;";↵
          javascript | a = 1↵↵    b()                    | a = 1↵b()↵
          python     | if a:↵↵        b( 1 )↵        c↵d | if a:↵  b(1)↵  c↵d↵
          json       | { "a" :[ 1 ,↵2 ] }                | {"a": [1, 2]}↵
          yaml       | a:↵↵    - b                       | a:↵    - b↵
          """)
  void arrangesWhiteSpaceOnceAndForAll(String name, String before, String after) {
    Language language = Language.named(name);
    Bytes text = Bytes.utf8(before.replace("↵", "\n"));
    Bytes laidOut = Indenter.of(text, language).apply(text);
    assertThat(laidOut.toString().replace("\n", "↵")).isEqualTo(after);
    assertThat(Indenter.of(laidOut, language).replacements()).isEmpty();
  }
}
