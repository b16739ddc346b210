package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each mistake gets a message with its cause and its fix, and writes nothing. */
class MistakesTest extends InProcess {
  @BeforeEach
  void giveFiles() throws IOException {
    give("in.txt", NUMBERS);
    give("test.sh", "grep -q 142 \"$1\"\n");
  }

  @Test
  void anEmptyInputIsCalledThat() throws Exception {
    give("nothing", "");
    assertThat(refused(1, "ddmin --oracle 'grep -q x' nothing")).contains("The input is empty");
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
          2 | ddmin --max-runs x in.txt -- cat                        | not a whole number
          2 | ddmin --match -v in.txt -- cat                          | as in --match=-x
          2 | ddmin --match '(' in.txt -- cat                         | not a regular expression
          2 | ddmin --oracle test.sh none.txt                         | none.txt: no such file
          2 | ddmin --oracle ./none.sh in.txt                         | is not a file
          2 | ddmin in.txt -- no-such-program                         | no such program
          2 | ddmin --oracle test.sh --with none in.txt               | --with none is missing
          2 | ddmin --oracle test.sh -o ./in.txt in.txt               | overlaps in.txt
          2 | ddmin --oracle test.sh -o test.sh in.txt                | overlaps test.sh
          2 | ddmin --oracle test.sh -o a --json a in.txt             | another output
          2 | ddmin --oracle test.sh -o none/a in.txt                 | there is no directory
          1 | ddmin --oracle 'grep -q 999' in.txt                     | must exit 0 when the bug is there
          1 | ddmin in.txt -- cat                                     | add --match
          1 | ddmin --valid false --oracle test.sh in.txt             | That is --valid
          1 | ddmin --timeout 50ms --oracle 'sleep 99' in.txt         | Raise --timeout
          1 | ddmin --oracle true in.txt                              | add --allow-empty
          """)
  void isNamed(int status, String command, String message) throws Exception {
    assertThat(refused(status, command)).contains(message);
    assertThat(work.resolve("in.min.txt")).doesNotExist();
  }

  @Test
  void anOracleThatReadsTheOriginalIsStoppedAtOnce() throws Exception {
    give("wrong.sh", "grep -q 142 " + work.resolve("in.txt"));
    Result result = sh("ddmin --json - --oracle wrong.sh in.txt");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("It reads the original by its absolute path");
    assertThat(result.out()).contains("\"status\":\"error\"", "\"reason\":\"empty-fails\"");
    assertThat(result.json().get("runs").getAsInt()).isLessThanOrEqualTo(6);
  }

  @Test
  void carriageReturnsInTheScriptAreNamed() throws Exception {
    give("dos.sh", "#!/bin/sh\r\ngrep -q 142 \"$1\"\r\n");
    assertThat(work.resolve("dos.sh").toFile().setExecutable(true)).isTrue();
    assertThat(refused(1, "ddmin --oracle dos.sh in.txt")).contains("CRLF");
  }

  @Test
  void aQuietErrorNamesItsInput() throws Exception {
    assertThat(refused(1, "ddmin -q --oracle false in.txt"))
        .startsWith("ddmin: in.txt: the original");
  }

  @Test
  void anOutputOverlapsTheInputThroughALinkOrAsItsDirectory() throws Exception {
    Files.createSymbolicLink(work.resolve("link"), Path.of("in.txt"));
    assertThat(refused(2, "ddmin --oracle test.sh --json link in.txt")).contains("overlaps in.txt");
    assertThat(refused(2, "ddmin --save-others . in.txt -- false")).contains("overlaps");
  }

  @Test
  void aFileOverTheLimitIsRefused() throws Exception {
    try (RandomAccessFile file = new RandomAccessFile(work.resolve("a").toFile(), "rw")) {
      file.setLength(513 << 20);
    }
    assertThat(refused(2, "ddmin --oracle test.sh a")).contains("limit of 512 MiB");
  }
}
