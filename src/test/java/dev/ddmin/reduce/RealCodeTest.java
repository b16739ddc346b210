package dev.ddmin.reduce;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;

/** Programs of which much is needed at first, in long chains, with real tools as the oracles. */
class RealCodeTest {
  @Test
  void anErrorDeepInTemplatesLosesAllItsLayers() throws IOException {
    Path compiler = Tools.require("g++-12");
    Runs runs =
        Runs.of(
            "a.cpp",
            read("containers.cpp"),
            text -> {
              String said =
                  Tools.run(text, compiler.toString(), "-fsyntax-only", "-w", "-xc++", "-")
                      .output();
              return said.split("error: ", -1).length == 2
                  && said.contains("cannot convert 'short int*' to 'long int*' in assignment");
            });
    assertThat(runs.result().replaceAll("\\s", "")).as(runs.result()).hasSizeLessThanOrEqualTo(45);
    assertThat(runs.count()).isLessThan(400);
  }

  @Test
  void aModuleShrinksToTheInstructionThatMatters() throws IOException {
    Path assembler = Tools.require("llvm-as-14");
    Pattern remainder = Pattern.compile("urem i32 %\\w+, %\\w+");
    Runs runs =
        Runs.of(
            "a.ll",
            read("checksum.ll"),
            text ->
                remainder.matcher(text).find()
                    && Tools.run(text, assembler.toString(), "--disable-output").status() == 0);
    assertThat(runs.result().replaceAll("\\s", "")).as(runs.result()).hasSizeLessThanOrEqualTo(50);
    assertThat(runs.count()).isLessThan(250);
  }

  private static String read(String name) throws IOException {
    return IOUtils.toString(RealCodeTest.class.getResource(name), ISO_8859_1);
  }
}
