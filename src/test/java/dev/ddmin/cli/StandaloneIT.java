package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.Tools;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StandaloneIT extends Sandbox {
  @ParameterizedTest
  @ValueSource(strings = {"gcc", "clang"})
  void aCommandFromABuildBecomesOneFileAndTheOptionsThatMatter(String compiler) throws Exception {
    Tools.require(compiler);
    ok("mkdir build src 'my inc'");
    give("my inc/a.h", "static int half(int n) { return n / ZERO; }\n");
    give("src/a.c", "#include \"a.h\"\nint main(void) { return half(4); }\n");
    give("build/flags", "-I '../my inc'\r\n-D ZERO=0 -O2 -Werror\r\n");
    String command =
        "cd build; ddmin -j1 --standalone --json - ../src/a.c %s -- ccache "
            + compiler
            + " @flags -g -MD -MF a.d -save-temps -o a.o -c ../src/a.c";
    ok(command.formatted("--max-runs 16"));
    Result result = ok(command.formatted("--resume --report ../r.md"));
    assertThat(result.err()).contains("resuming").doesNotContain("edited", "kept as");
    assertThat(result.json().get("arguments"))
        .hasToString("[\"" + compiler + "\",\"-Werror\",\"-c\",\"a.min.c\"]");
    assertThat(ok("ls build src").out()).isEqualTo("build:\nflags\n\nsrc:\na.c\na.min.c\n");
    assertThat(read("src/a.min.c")).hasSizeLessThan(40);
    assertThat(sh("cd src; " + compiler + " -Werror -c a.min.c").err()).contains("by zero");
    assertThat(read("r.md")).contains("Compiler", compiler + " -Werror -c a.c");
  }

  @Test
  void saysWhatIsWrongWithACommand() throws Exception {
    Tools.require("gcc");
    give("a.c", "#include \"gone.h\"\n");
    give("loop", "@loop");
    String start = "ddmin --standalone a.c -- ";
    assertThat(refused(2, start + "cat a.c")).contains("GCC or Clang");
    assertThat(refused(2, start + "gcc -c a.c")).contains("cannot preprocess", "gone.h");
    assertThat(refused(2, start + "gcc a.c b.o")).contains("also has b.o");
    assertThat(refused(2, start + "gcc @loop a.c")).contains("leads back to itself");
  }
}
