package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ddmin.Tools;
import dev.ddmin.process.Shell;
import java.io.File;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each example's {@code crashes.sh} reduces its {@code bug} file to its {@code expected} one. */
class ExamplesIT extends Sandbox {
  static Stream<String> examples() {
    return Stream.of(new File("examples").listFiles(dir -> new File(dir, "crashes.sh").exists()))
        .map(File::getName)
        .sorted();
  }

  @ParameterizedTest
  @MethodSource("examples")
  void reducesAsExpected(String name) throws Exception {
    if (name.equals("gcc") && !sh("gcc-12 -dumpfullversion").out().equals("12.2.0\n")) {
      String why = "this crash needs GCC 12.2.0 as gcc-12, which Debian 12 ships";
      // No other system can be asked to have it.
      assumeTrue(sh("grep -qx VERSION_CODENAME=bookworm /etc/os-release").status() == 0, why);
      Tools.lack(why);
    }
    Path example = PROJECT.resolve("examples").resolve(name);
    String there = "cd " + Shell.quote(example.toString()) + " && ";
    assertThat(
            ok(there + "ddmin --oracle crashes.sh -o - bug.$(ls expected.* | cut -d. -f2)").out())
        .isEqualTo(ok(there + "cat expected.*").out());
  }
}
