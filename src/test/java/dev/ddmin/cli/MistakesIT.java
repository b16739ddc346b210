package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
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
          2 | mkdir -m 555 d; ddmin --oracle test.sh -o d/a in.txt    | is not writable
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
  void anOddNameIsCalledThat() throws Exception {
    give("fine", "x");

    assertThat(
            refused(
                2,
                "n=$(printf 'caf\\351'); cp fine $n; ddmin --oracle true $n; s=$?; rm $n; exit $s"))
        .contains("name is not UTF-8");
  }

  @Test
  void aMissingHelperIsFoundOrGiven() throws Exception {
    give("outer.sh", "sh test.sh \"$1\"\n");
    for (String help : List.of("", "--with test.sh", "--cwd .")) {
      assertThat(ok("ddmin -o - --by line --oracle outer.sh in.txt " + help).out())
          .isEqualTo("142\n");
    }
  }

  @Test
  void aRunThatLacksTheBugIsDescribed() throws Exception {
    assertThat(refused(1, "ddmin --oracle false in.txt"))
        .contains("command: ", "directory: " + root.toRealPath().resolve("tmp"), "status:    exit");
  }
}
