package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each mistake gets a message with its cause and its mend, and writes nothing. */
class MistakesIT extends Sandbox {
  @BeforeEach
  void giveFiles() throws IOException {
    give("in.txt", NUMBERS);
    give("test.sh", "grep -q 142 \"$1\"\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          2 | ddmin in.txt                                            | give one oracle
          2 | ddmin --orakle test.sh in.txt                           | Did you mean --oracle
          2 | ddmin --oracle test.sh --match x in.txt                 | belong to the other form
          2 | ddmin --hangs in.txt -- cat                             | add --timeout
          2 | ddmin --timeout soon in.txt -- cat                      | such as 500ms
          2 | ddmin --match '(' in.txt -- cat                         | not a regular expression
          2 | ddmin --oracle test.sh none.txt                         | none.txt: no such file
          2 | touch a; chmod 0 a; ddmin --oracle test.sh a            | a: permission denied
          2 | truncate -s 513M a; ddmin --oracle test.sh a            | limit of 512 MiB
          2 | ddmin --oracle ./none.sh in.txt                         | is not a file
          2 | ddmin in.txt -- no-such-program                         | no such program
          2 | ddmin --oracle test.sh --with none in.txt               | --with none is missing
          2 | ddmin --oracle test.sh -o ./in.txt in.txt               | overlaps in.txt
          2 | ln -s in.txt a; ddmin --oracle test.sh --json a in.txt  | overlaps in.txt
          2 | ddmin --oracle test.sh -o test.sh in.txt                | overlaps test.sh
          2 | ddmin --oracle test.sh -o a --json a in.txt             | another output
          2 | ddmin --oracle test.sh -o none/a in.txt                 | there is no directory
          2 | mkdir -m 555 d; ddmin --oracle test.sh -o d/a in.txt    | is not writable
          2 | ddmin --save-others . in.txt -- false                   | overlaps
          1 | ddmin --oracle 'grep -q 999' in.txt                     | must exit 0 when the bug is there
          1 | ddmin in.txt -- cat                                     | add --match
          1 | ddmin in.txt -- sh test.sh {}                           | Try: --with test.sh
          1 | ddmin --valid false --oracle test.sh in.txt             | That is --valid
          1 | ddmin --timeout 50ms --oracle 'sleep 99' in.txt         | Raise --timeout
          1 | ddmin --oracle true in.txt                              | add --allow-empty
          3 | truncate -s 300M a; ddmin --oracle test.sh a            | DDMIN_JAVA_OPTIONS=-Xmx
          """)
  void isNamed(int status, String command, String message) throws Exception {
    assertThat(refused(status, command)).contains(message);
    assertThat(work.resolve("in.min.txt")).doesNotExist();
  }

  @Test
  void anEmptyInputIsCalledThat() throws Exception {
    give("nothing", "");
    assertThat(refused(1, "ddmin --oracle 'grep -q x' nothing")).contains("The input is empty");
  }

  @Test
  void aQuietErrorNamesItsInputAndAnOddNameIsCalledThat() throws Exception {
    give("fine", "x");
    assertThat(refused(1, "ddmin -q --oracle false fine")).startsWith("ddmin: fine: the original");
    assertThat(
            refused(
                2,
                "n=$(printf 'caf\\351'); cp fine $n; ddmin --oracle true $n; s=$?; rm $n; exit $s"))
        .contains("name is not UTF-8");
  }

  @Test
  void aMissingHelperIsNamedAndItsMendWorks() throws Exception {
    give("outer.sh", "sh test.sh \"$1\"\n");
    assertThat(refused(1, "ddmin --oracle outer.sh in.txt"))
        .contains("command: ", "directory: " + root.toRealPath().resolve("tmp"), "status:    exit")
        .endsWith("Try: --with test.sh\n");
    assertThat(ok("ddmin --oracle outer.sh --with test.sh in.txt").out()).isEqualTo("142");
    assertThat(ok("ddmin --oracle outer.sh --cwd . in.txt").out()).isEqualTo("142");
  }

  @Test
  void anOracleThatReadsTheOriginalIsStoppedAtOnce() throws Exception {
    give("wrong.sh", "grep -q 142 " + work.resolve("in.txt"));
    Result result = sh("ddmin --json - --oracle wrong.sh in.txt");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("It reads the original by its absolute path");
    assertThat(result.out()).contains("\"status\":\"error\"", "\"reason\":\"empty-fails\"");
    assertThat(result.json().get("runs").getAsInt()).isEqualTo(2);
  }

  @Test
  void carriageReturnsInTheScriptAreNamed() throws Exception {
    give("dos.sh", "#!/bin/sh\r\ngrep -q 142 \"$1\"\r\n");
    assertThat(refused(1, "chmod +x dos.sh; ddmin --oracle dos.sh in.txt")).contains("CRLF");
  }
}
