package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The ways to say what the failure is that depend on the environment. */
class FailureIT extends Sandbox {

  @Test
  void anOrdinaryErrorIsKeptWhateverItsPosition() throws Exception {
    give("a.c", "int a;\nint b;\nint c = missing;\nint d\n");
    Result result = ok("LC_ALL=C ddmin --by line --json - a.c -- gcc -fsyntax-only {}");
    assertThat(read("a.min.c")).isEqualTo("int c = missing;\n");
    assertThat(result.json().get("signature").getAsString())
        .isEqualTo("exit 1, error: '...' undeclared here (not in a function)");
  }

  @Test
  void aRunOverTheMemoryLimitIsKilledAndUnresolved() throws Exception {
    give("two", "1\n2\n");
    give(
        "test.sh",
        "grep -q 2 $1 || exit 1; grep -q 1 $1 || { head -c 200M /dev/zero; sleep 999; } | tail");
    assertThat(ok("ddmin --by line --timeout 0 --memory-limit 50M --oracle test.sh two").out())
        .isEqualTo("1\n2\n");
  }
}
