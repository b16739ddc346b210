package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** As {@link MistakesTest}, for mistakes that need a shell, a working directory or a heap limit. */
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
          2 | touch a; chmod 0 a; ddmin --oracle test.sh a            | a: permission denied
          2 | truncate -s 513M a; ddmin --oracle test.sh a            | limit of 512 MiB
          2 | ln -s in.txt a; ddmin --oracle test.sh --json a in.txt  | overlaps in.txt
          2 | mkdir -m 555 d; ddmin --oracle test.sh -o d/a in.txt    | is not writable
          2 | ddmin --save-others . in.txt -- false                   | overlaps
          1 | ddmin in.txt -- sh test.sh {}                           | Try: --with test.sh
          3 | truncate -s 300M a; ddmin --oracle test.sh a            | DDMIN_JAVA_OPTIONS=-Xmx
          """)
  void isNamed(int status, String command, String message) throws Exception {
    assertThat(refused(status, command)).contains(message);
    assertThat(work.resolve("in.min.txt")).doesNotExist();
  }

  @Test
  void aStreamOverTheLimitIsRefusedWithoutRoomForTwoCopies() throws Exception {
    String command = "head -c 513M /dev/zero | DDMIN_JAVA_OPTIONS=-Xmx900m ddmin --oracle true -";
    assertThat(refused(2, command)).contains("limit of 512 MiB");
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
  void aMissingHelperIsNamedAndItsFixWorks() throws Exception {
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
