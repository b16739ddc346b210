package dev.ddmin.reduce;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CopiesTest {
  @Test
  void copiesThatKeepATextLargeShrinkTogether() {
    String sum =
        IntStream.range(0, 16)
            .mapToObj(i -> i == 5 ? "q" : "'" + Integer.toString(i).repeat(300) + "'")
            .collect(joining(" + "));
    Runs runs =
        Runs.of(
            "a.js",
            "f(" + sum + ");\ng(" + sum + ");\n",
            t -> t.replaceAll("\\s", "").matches("f\\(([^()]*q[^()]*)\\);g\\(\\1\\);"));
    assertThat(runs.result()).isEqualToIgnoringWhitespace("f(q); g(q);");
    assertThat(runs.count()).isLessThanOrEqualTo(400);
  }
}
