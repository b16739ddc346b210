package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import dev.ddmin.Tools;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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

  @ParameterizedTest
  @CsvSource({"int a = missing;, 7, false", "int a(void) { return 1 / 0; }, 10, true"})
  void lineMarkersStayOnlyWhereTheyHideTheWarningsOfSystemHeaders(
      String code, int runs, boolean needed) throws Exception {
    Tools.require("gcc");
    give("system.h", "#pragma GCC system_header\nvoid s(void) { int unused; }\n");
    give("a.c", "#include \"system.h\"\n" + code + "\n");

    // The budget ends before the first cut.
    ok("ddmin -j1 --standalone --max-runs " + runs + " a.c -- gcc -Wall -Werror -c a.c");

    assertThat(read("a.min.c")).doesNotContain("#include");
    assertThat(read("a.min.c").contains("system.h")).isEqualTo(needed);
  }

  @Test
  void optionsMayNameFilesOfTheBuild() throws Exception {
    Tools.require("gcc");
    give("a.c", "int f(void) { return 1 / 0; }\n");
    give("cc", "#!/bin/sh\nexec gcc \"$@\"\n");
    give("strict.specs", "*cc1:\n+ -Werror=div-by-zero\n\n");
    String command = "./cc -specs=strict.specs -pipe -Wa,-adl=a.lst -c a.c";

    Result result =
        ok("chmod +x cc; ddmin -j1 --standalone --json - --max-runs 10 a.c -- " + command);

    assertThat(result.json().get("arguments").getAsJsonArray())
        .map(JsonElement::getAsString)
        .containsExactly(work + "/cc", "-specs=" + work + "/strict.specs", "-c", "a.min.c");
    assertThat(work.resolve("a.lst")).doesNotExist();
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
