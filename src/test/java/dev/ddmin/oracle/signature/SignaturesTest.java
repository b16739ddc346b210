package dev.ddmin.oracle.signature;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.input.Bytes;
import dev.ddmin.process.Exit;
import java.io.IOException;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The text files beside this test are the standard error of the real tools. */
class SignaturesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          gcc-ice     | true  | internal compiler error: in build_real, at tree.cc:2404 |
          gcc-error   | false | error: 'total' undeclared (first use in this function) |
          clang-error | false | error: use of undeclared identifier 'total' |
          clang-crash | true  | Stack dump | clang::CodeGen::CodeGenFunction::EmitCall clang::CodeGen::CodeGenFunction::EmitCallExpr
          asan        | true  | AddressSanitizer: heap-buffer-overflow | copy_field read_record main
          ubsan       | true  | runtime error: signed integer overflow: N + N cannot be represented in type 'int' | prog.c:10
          assert      | true  | Assertion depth < 3 failed |
          terminate   | true  | terminate called after throwing an instance of 'std::out_of_range' vector::_M_range_check: __n (which is N) >= this->size() (which is N) |
          python      | true  | KeyError: 'total' | lookup
          java        | true  | java.lang.NumberFormatException: For input string: 'total' | field
          node        | true  | TypeError: Cannot read properties of undefined (reading 'x') | lookup
          rust        | true  | panicked index out of bounds: the len is N but the index is N | tool.rs:4
          go          | true  | panic: runtime error: index out of range [N] with length N | lookup
          jq          | false | parse error: Unfinished JSON term at EOF at line N, column N |
          """)
  void knowsTheRealTools(String tool, boolean crash, String line, String frames)
      throws IOException {
    Signature signature = read(captured(tool));
    assertThat(signature.line()).isEqualTo(line);
    assertThat(String.join(" ", signature.frames())).isEqualTo(frames == null ? "" : frames);
    assertThat(signature.crash()).isEqualTo(crash);
  }

  @ParameterizedTest
  @CsvSource({
    "asan, prog.c:5",
    "assert, prog.c:7",
    "python, tool.py:2",
    "java, Tool.java:2",
    "node, tool.js:1",
    "go, tool.go:6",
    "gcc-error, ''",
    "gcc-ice, ''",
    "rust, ''"
  })
  void knowsWhereTheFaultIs(String tool, String position) throws IOException {
    assertThat(read(captured(tool)).position()).isEqualTo(position);
  }

  @Test
  void knowsClangWithoutItsSymbolizer() throws IOException {
    assertThat(read(captured("clang-crash-unsymbolized")).frames())
        .hasSize(2)
        .allMatch(frame -> frame.contains("EmitCall"));
  }

  @Test
  void namesFromTheInputMayChangeAndTheProgramsMayNot() throws IOException {
    String output = captured("python");
    Signature sought = open(read(output), "total");
    assertThat(sought.covers(read(output.replace("'total'", "'a'")))).isTrue();
    assertThat(sought.covers(read(output.replace("in lookup", "in store")))).isFalse();
    assertThat(sought.covers(read(output.replace("KeyError", "NameError")))).isFalse();
    assertThat(open(read(output), "").covers(read(output.replace("'total'", "'a'")))).isFalse();
  }

  @Test
  void framesInTheInputMayChange() throws IOException {
    assertThat(open(read(captured("asan")), "read_record() {}").frames())
        .containsExactly("copy_field");
    assertThat(open(read(captured("asan")), "a read_record b").frames()).hasSize(3);
    assertThat(open(read(captured("rust")), "tool.rs").frames()).isEmpty();
  }

  @Test
  void onlyTheFirstStackOfASanitizerCounts() throws IOException {
    String shallow = captured("asan").replaceFirst(" +#2 .* read_record .*\n", "");
    assertThat(read(shallow).frames()).containsExactly("copy_field", "main");
  }

  @Test
  void aSyntaxErrorIsOrdinaryAndAMangledNameIsTheInputs() {
    Signature signature =
        read("  File \"a.py\", line 2\n    x\n    ^\nSyntaxError: no '_A__x' found");
    assertThat(signature.crash()).isFalse();
    assertThat(open(signature, "__x").line()).isEqualTo("SyntaxError: no '...' found");
  }

  @Test
  void aBareSignalIgnoresWhatWasPrinted() {
    assertThat(read(Exit.signal(11), "error rate 5", "a.c:1:1: error: x")).hasToString("SIGSEGV");
  }

  @Test
  void theFallbackDropsWhatVariesAndKeepsErrorCodes() {
    assertThat(
            read("warning: invalid x\n2026-01-02 03:04:05 [77] error 17 in /a/b.c:3 at 0x1f\nbye"))
        .hasToString("exit 1, TIME [N] error 17 in PATH:N at ADDRESS");
  }

  @Test
  void twoShortWordsWithASlashAreNoPath() {
    assertThat(read("error: 'n/a' for I/O. See a/b.c, /a, a/b/c, ./a or out/tmpQzXwVy").line())
        .isEqualTo("error: 'n/a' for I/O. See PATH, PATH, PATH, PATH or PATH");
    Signature sought = open(read("error: no number: 'n/a'"), "a");
    assertThat(sought.covers(read("error: no number: 'n'"))).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          true  | NameError: name 'total' is not defined
          true  | UnboundLocalError: cannot access local variable 'total' where it is not set
          true  | ModuleNotFoundError: No module named 'total'
          true  | ReferenceError: total is not defined
          true  | ReferenceError: Cannot access 'total' before initialization
          true  | Error: Call to undefined function total()
          false | NameError: name 'typo' is not defined
          false | ReferenceError: typo is not defined
          false | KeyError: 'total'
          """)
  void aMissingNameIsAFindOnlyIfItIsTheProgramsOwn(boolean inputs, String line) {
    Signature signature = new Signature(Exit.status(1), line, List.of(), List.of(), "", true);
    assertThat(names("total name is").isMissedBy(signature)).isEqualTo(inputs);
  }

  private static Signature read(String err) {
    return read(Exit.status(1), "", err);
  }

  private static Signature read(Exit exit, String out, String err) {
    return Signatures.readings(exit, out, err).findFirst().orElseThrow().signature(Wording.LOOSE);
  }

  private static String captured(String tool) throws IOException {
    return IOUtils.resourceToString("/dev/ddmin/oracle/" + tool + ".txt", UTF_8);
  }

  private static Signature open(Signature signature, String input) {
    return names(input).open(signature);
  }

  private static InputNames names(String input) {
    return new InputNames(Bytes.utf8(input), "in.txt");
  }
}
