package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Real tools, on programs with two bugs. The input's own takes the lines "first" and "second";
 * "second" alone brings the other, which ends with the same status under the same banner.
 */
class RealToolsTest extends InProcess {
  private static final String TWO_BUGS =
      """
      #include <stdio.h>
      #include <stdlib.h>
      #include <string.h>
      template <class T> void grow(T *p) { BUG; }
      namespace { void trim(int *p) { BUG; } }
      extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
        int *p = (int *) malloc(8);
        if (memmem(data, size, "second", 6)) memmem(data, size, "first", 5) ? grow(p) : trim(p);
        free(p);
        return 0;
      }
      #ifdef MAIN
      int main() { static char s[99]; return LLVMFuzzerTestOneInput(s, fread(s, 1, 99, stdin)); }
      #endif
      """;

  @Test
  void libFuzzer() throws Exception {
    Tools.require("llvm-symbolizer");
    build("clang++", "-fsanitize=fuzzer", "-DBUG=abort()");
    assertThat(keepsBoth("$WORK/program {}")).contains("libFuzzer: deadly signal, in grow <");
  }

  @Test
  void addressSanitizer() throws Exception {
    build("g++-12", "-fsanitize=address", "-DMAIN", "-DBUG=p[2]=1");
    assertThat(keepsBoth("$WORK/program")).contains("heap-buffer-overflow; WRITE, in grow <");
  }

  @Test
  void valgrind() throws Exception {
    Tools.require("valgrind");
    build("g++-12", "-DMAIN", "-DBUG=p[2]=1", "-Wl,--as-needed");
    assertThat(keepsBoth("valgrind --error-exitcode=9 --read-inline-info=no $WORK/program"))
        .contains("exit 9, Invalid write, in grow <");
  }

  @Test
  void goTest() throws Exception {
    Path source =
        give(
            "cart_test.go",
            """
            package cart
            import ("io"; "os"; "strings"; "testing")
            func TestCart(t *testing.T) {
              data, _ := io.ReadAll(os.Stdin)
              t.Logf("input: %q", data)
              if !strings.Contains(string(data), "second") { return }
              if strings.Contains(string(data), "first") { t.Fatal("the sum is off") }
              t.Fatal("the cart is empty")
            }
            """);
    String go = Tools.require("go").toString();
    succeed(
        "env",
        "GOCACHE=" + root.resolve("go"),
        go,
        "test",
        "-vet=off",
        "-c",
        "-o",
        work + "/program",
        source.toString());
    assertThat(keepsBoth("$WORK/program")).contains("exit 1, the sum is off; TestCart");
  }

  @Test
  void pytest() throws Exception {
    Tools.require("pytest-3");
    give(
        "test_cart.py",
        """
        words = open("in.txt").read().split()
        def test_sum(): assert len(words) < 2
        def test_start(): assert len(words) < 1 or words[0] != "second"
        """);
    assertThat(
            keepsBoth(
                "env PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 pytest-3 -p no:cacheprovider test_cart.py"))
        .contains("exit 1, assert VALUE < VALUE; test_sum");
  }

  @Test
  void nodeTest() throws Exception {
    Tools.require("node");
    give(
        "cart.test.js",
        """
        const test = require("node:test"), assert = require("assert");
        const text = require("fs").readFileSync("in.txt", "utf8");
        test("sums", () => assert.strictEqual(text.length > 10, false));
        test("starts", () => assert.strictEqual(text.startsWith("second"), false));
        """);
    assertThat(keepsBoth("node cart.test.js")).contains("strictly equal", "sums");
  }

  @Test
  void theLinker() throws Exception {
    Tools.require("gcc");
    give("a.c", "int helper(void);\nint run(void) { return helper(); }\nint main(void) {}\n");
    assertThat(ok("ddmin --by line a.c -- gcc -w {}").out()).contains("return helper();");
  }

  private void build(String compiler, String... flags) throws IOException {
    List<String> words = new ArrayList<>(List.of(Tools.require(compiler).toString(), "-g"));
    words.addAll(List.of(flags));
    words.addAll(List.of(give("program.cc", TWO_BUGS).toString(), "-o", work + "/program"));
    succeed(words.toArray(String[]::new));
  }

  private static void succeed(String... words) {
    Tools.Result result = Tools.run("", words);
    assertThat(result.status()).as(result.output()).isZero();
  }

  /** Returns what ddmin said. */
  private String keepsBoth(String program) throws Exception {
    give("in.txt", "first\nsecond\n");
    Result result = ok("ddmin --by line in.txt -- " + program);
    assertThat(result.out()).as(result.err()).isEqualTo("first\nsecond\n");
    return result.err();
  }
}
