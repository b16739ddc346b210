package dev.ddmin.oracle.signature;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.input.Bytes;
import dev.ddmin.process.Execution;
import dev.ddmin.process.Exit;
import dev.ddmin.process.Output;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          heap-buffer-overflow | __interceptor_memcpy copy read_name main | copy
          heap-buffer-overflow | log_error read_name main                 | log_error
          ABRT                 | abort fatal read_name main               | read_name
          ABRT                 | die png_error ns::checkFailed parse main | parse
          ABRT                 | abort check_header main                  | check_header
          SEGV                 | panic                                    | panic
          detected memory leaks | malloc xmalloc new_node main            | new_node
          stack-overflow       | skip value list value list value list    | list
          stack-overflow       | list value list value list value         | list
          """)
  void thePlaceIsTheNearestFunctionThatIsNoHelper(String kind, String stack, String place) {
    StringBuilder report = new StringBuilder("==1==ERROR: AddressSanitizer: " + kind + " on 0x1\n");
    for (String function : stack.split(" ")) {
      report.append("    #0 0x4f1 in " + function + " /src/a.c:1\n");
    }
    assertThat(read(Exit.status(1), report.toString(), "list(copy(").fault().place())
        .isEqualTo(place);
  }

  @Test
  void aReadAndAWriteInOneFunctionAreOneFault() {
    String report =
        """
        ==1==ERROR: AddressSanitizer: heap-use-after-free on address 0x1
        %s of size 1 at 0x1 thread T0
            #0 0x4f1 in bump /src/a.c:7
            #1 0x4f2 in %s /src/a.c:20
        """;

    assertThat(read(Exit.status(1), report.formatted("READ", "get"), "x"))
        .isEqualTo(read(Exit.status(1), report.formatted("WRITE", "put"), "y"));
  }

  @Test
  void anAssertionIsKnownByItsPosition() {
    Fault fault =
        read(Exit.signal(6), "p: src/lex.c:12: next: Assertion `n > 0' failed.\n", "x").fault();
    assertThat(fault).hasToString("SIGABRT, Assertion n > 0 failed, in lex.c:12");
  }

  @Test
  void aPositionInTheInputIsNoPlace() {
    assertThat(read(Exit.status(1), "testcase.c:3:1: error: stray token\n", "x").fault().place())
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      value = {
        "bad tag 'QZ', aaQZbb, true",
        "bad tag '\\x81', a, true",
        "bad tag b'QZ', aQZ, true",
        "bad tag 'QZ', a, false"
      })
  void aQuotationOfTheInputIsLeftOpen(String message, String input, boolean open) {
    assertThat(read(Exit.status(1), "error: " + message, input).open().message().endsWith("'...'"))
        .isEqualTo(open);
  }

  @Test
  void aWordIsFreeOnlyIfAReductionChangedItAndTheInputHasIt() {
    Fault foo = new Fault("exit 1", "unknown key foo", "");
    Fault bar = new Fault("exit 1", "unknown key bar", "");
    Fault reduced = new Fault("exit 1", "unknown key f", "");
    assertThat(foo.covers(bar, reduced, Bytes.utf8("bar=1"))).isTrue();
    assertThat(foo.covers(bar, foo, Bytes.utf8("bar=1"))).isFalse();
    assertThat(foo.covers(bar, reduced, Bytes.utf8("other=1"))).isFalse();
  }

  private static Fault.Seen read(Exit exit, String err, String input) {
    Output text = new Output();
    text.add(err.getBytes(UTF_8), err.length());
    Execution run = new Execution(exit, new Output(), text, Duration.ZERO);
    return Fault.read(run, Bytes.utf8(input), "testcase.c", false);
  }
}
