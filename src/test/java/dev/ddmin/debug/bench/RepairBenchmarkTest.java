package dev.ddmin.debug.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RepairBenchmarkTest {
  @Test
  void variantsOfAListAndOfATreeAreRepairedAndRight() throws IOException {
    Stream.of("cc", "gdb", "z3").forEach(Tools::require);
    try (RepairBenchmark benchmark = new RepairBenchmark(Path.of("bench/debug"), 0)) {
      assertThat(benchmark.run("doubly-reverse.c", 3))
          .hasSize(3)
          .allMatch(RepairBenchmark.Result::isRight);
      assertThat(benchmark.run("tree-delete.c", 1))
          .hasSize(1)
          .allMatch(RepairBenchmark.Result::isRight);
    }
  }
}
