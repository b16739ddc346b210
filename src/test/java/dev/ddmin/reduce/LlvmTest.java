package dev.ddmin.reduce;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.Tools;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;

/** A module as clang writes it, judged by LLVM's own parser and verifier. */
class LlvmTest {
  private static final Pattern REMAINDER = Pattern.compile("urem i32 %\\w+, %\\w+");

  @Test
  void aModuleShrinksToTheInstructionThatMatters() throws IOException {
    Path assembler = Tools.require("llvm-as-14");
    String module = IOUtils.toString(LlvmTest.class.getResource("checksum.ll"), ISO_8859_1);
    Runs runs =
        Runs.of("a.ll", module, text -> REMAINDER.matcher(text).find() && isValid(assembler, text));
    assertThat(runs.result().replaceAll("\\s", "")).as(runs.result()).hasSizeLessThanOrEqualTo(50);
    assertThat(runs.count()).isLessThan(250);
  }

  private static boolean isValid(Path assembler, String module) {
    try {
      Process process =
          new ProcessBuilder(assembler.toString(), "--disable-output")
              .redirectErrorStream(true)
              .start();
      try (OutputStream in = process.getOutputStream()) {
        in.write(module.getBytes(ISO_8859_1));
      }
      process.getInputStream().readAllBytes();
      return process.onExit().join().exitValue() == 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
