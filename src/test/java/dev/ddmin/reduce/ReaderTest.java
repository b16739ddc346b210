package dev.ddmin.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.reduce.edit.Passes;
import dev.ddmin.reduce.move.Batch;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Pass;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Language;
import dev.ddmin.syntax.Parser;
import java.util.BitSet;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The readers lose no bytes of any text, and the passes and repairs can work on what they give. */
class ReaderTest {
  @Property(seed = "1", tries = 1000)
  void anyTextIsReadAsLlvm(@ForAll("llvm") String soup) {
    check("llvm", soup, Integer.MAX_VALUE);
  }

  @Property(seed = "1", tries = 1000)
  void anyTextIsReadAsSmtlib(@ForAll("smtlib") String soup) {
    check("smtlib", soup, Integer.MAX_VALUE);
  }

  // What recursed, or went over the text again for each piece, would not come back from these.
  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          llvm   ~ @g = global      ~ [1 x             ~ ]
          llvm   ~ define i8 @f() { ~ %a = add i8 %a,1 ~ br label %b b:
          llvm   ~ define i8 @f() { ~ "                ~ <
          smtlib ~ (assert          ~ (not             ~ )
          smtlib ~ (assert          ~ (let ((a a))     ~ )
          smtlib ~ (assert (and     ~ true             ~ a)
          """)
  void longRunsAreRead(String language, String start, String first, String second) {
    String end = language.equals("llvm") ? "}" : ")";
    check(language, start + (" " + first).repeat(10_000) + (" " + second).repeat(10_000) + end, 1);
  }

  @Provide
  Arbitrary<String> llvm() {
    return Arbitraries.of("", "define i8 @f(i8 %0) {\n", "declare void @g(i8)\ndefine void @f() {")
        .flatMap(
            start ->
                soup("(~)~[~]~{~}~<~>~\"~;~,~=~*~!~\n~\n~\r~\0~\351~%1~%a~@f~@g~!0~#0~$c~1:~a:~i8"
                        + "~0~x~define~declare~attributes~label~align~to~type~phi~call~ret~br"
                        + "~%1 = phi i8 [ %a, %1 ]~[ 0, %0 ]~br label %1~\n%a = add i8 %1, %0"
                        + "~br i1 %a, label %a, label %1~switch i8 0, label %a [ i8 1, label %1"
                        + "~\ninvoke void @f() to label %1 unwind label %a~\ncall i8 @f(i8 %a)"
                        + "~ret i8 %a~i8* blockaddress(@f, %1)~define void @h() {~personality")
                    .map(soup -> start + soup + "}"));
  }

  @Provide
  Arbitrary<String> smtlib() {
    return soup("(~(~)~)~)~)~()~\"~|~;~\n"
            + "~\0~\351~a~f~0~#x~#b1~_~:k~Int~(_ BitVec 8)~(_ bv1 8)~(_ bv1 0)~(assert~(let"
            + " (~(let ((a 1))~(forall ((a Int))~(declare-const a~(define-sort"
            + " f~(define-fun f ((a Int)) Int~(declare-fun a ()~(f~(="
            + " a~(and~(ite~(bvsgt~(div 1~((_ extract 9 1)~((_"
            + " sign_extend~(select~(!~(Array")
        .map(soup -> soup + "))))");
  }

  private static Arbitrary<String> soup(String pieces) {
    return Arbitraries.of(pieces.split("~", -1))
        .list()
        .ofMaxSize(30)
        .map(chosen -> String.join(" ", chosen));
  }

  private static void check(String language, String text, int movesOfEachPass) {
    try (Parser parser = new Parser(Language.named(language), notice -> {})) {
      Source source = new Source(Bytes.ofLatin1(text), parser, kept -> new BitSet(), false);
      StringBuilder leaves = new StringBuilder();
      source.tree().nodes().stream()
          .filter(node -> node.isLeaf() && !node.isRoot())
          .forEach(leaf -> leaves.append(source.text(leaf)));
      assertThat(leaves.toString().replaceAll("\\s", "")).isEqualTo(text.replaceAll("\\s", ""));
      for (Pass pass : Passes.of(source.language())) {
        List<Move> moves = pass.generator().moves(source, 1).toList();
        for (Move move : moves.subList(0, Math.min(moves.size(), movesOfEachPass))) {
          Bytes edited = Batch.of(source, Edit.NONE, List.of(move)).apply(source.text());
          Passes.repair(source, edited).apply(edited);
        }
      }
    }
  }
}
