package dev.ddmin.output;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.core.Difference;
import dev.ddmin.input.Bytes;
import java.nio.file.Files;
import java.nio.file.Path;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;

class DiffTest {
  @Property(tries = 200)
  void patchTurnsThePassingSideIntoTheFailingOne(
      @ForAll("texts") String passing, @ForAll("texts") String failing) throws Exception {
    Assume.that(!passing.equals(failing));
    Path directory = Files.createTempDirectory("diff");
    try {
      Path file = Files.writeString(directory.resolve("a \"b\".txt"), passing, ISO_8859_1);
      Difference<Bytes> pair = new Difference<>(Bytes.ofLatin1(passing), Bytes.ofLatin1(failing));
      Process patch = new ProcessBuilder("patch", "--batch").directory(directory.toFile()).start();
      try (var in = patch.getOutputStream()) {
        Diff.unified(pair, "a \"b\".txt", "other.txt").writeTo(in);
      }
      assertThat(patch.waitFor()).isZero();
      assertThat(Files.readString(file, ISO_8859_1)).isEqualTo(failing);
    } finally {
      FileUtils.deleteDirectory(directory.toFile());
    }
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of("a\n", "a\n", "b\n", "\n", "c\r\n", "\r", "d", "\351\n", "--- x\n")
        .list()
        .ofMaxSize(40)
        .map(pieces -> String.join("", pieces));
  }

  @Test
  void marksTheDifferingCharactersInTheirContext() {
    assertThat(Diff.marked(new Difference<>(Bytes.utf8("x = 1;\n"), Bytes.utf8("x = 0;\n"))))
        .containsExactly("x = [-1-]{+0+};\\n");
  }
}
