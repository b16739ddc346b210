package dev.ddmin.reduce;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.core.search.Observation;
import dev.ddmin.input.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A toy linker wants some functions that no code names. What it prints may save runs. */
class HintedReductionTest {
  private static final List<String> WANTED = List.of("f17", "f130", "f222", "f301", "f388", "f470");
  private static final String PROGRAM =
      IntStream.range(0, 500).mapToObj(i -> "void f" + i + "() {}\n").collect(joining());

  @Test
  void aRunThatNamesWhatIsMissingSparesTheBisection() {
    assertThat(runsUntilSmall((text, missing) -> missing.stream().limit(1).toList()))
        .isLessThanOrEqualTo(WANTED.size() + 2);
    assertThat(runsUntilSmall((text, missing) -> List.of())).isGreaterThan(5 * WANTED.size());
  }

  @Test
  void whatTheFailureItselfNamesIsKeptUnasked() {
    assertThat(runsUntilSmall((text, missing) -> missing.isEmpty() ? WANTED : List.of()))
        .isEqualTo(1);
  }

  @Test
  void misleadingHintsCostRunsButNotTheResult() {
    assertThat(runsUntilSmall((text, missing) -> List.of("f3", "f" + text.length() % 500)))
        .isLessThan(250);
  }

  /** The runs until only the wanted functions are left. The result must hold no others. */
  private static int runsUntilSmall(BiFunction<String, List<String>, List<String>> printed) {
    List<Integer> functionsLeft = new ArrayList<>();
    Bytes result;
    try (Reduction reduction = new Reduction("a.c", Bytes.utf8(PROGRAM), Runs.DEFAULT, n -> {})) {
      result =
          reduction
              .search()
              .observe(
                  candidate -> {
                    String text = candidate.toString();
                    List<String> missing =
                        WANTED.stream().filter(f -> !text.contains(f + "(")).toList();
                    functionsLeft.add(missing.isEmpty() ? count(text) : -1);
                    List<Integer> hints =
                        printed.apply(text, missing).stream().map(Observation::hint).toList();
                    return new Observation(missing.isEmpty() ? FAIL : PASS, hints);
                  })
              .bytes();
    }
    assertThat(count(result.toString())).isEqualTo(WANTED.size());
    // The first question is the original, which is never run again.
    return functionsLeft.indexOf(WANTED.size());
  }

  private static int count(String text) {
    return text.split("\\(", -1).length - 1;
  }
}
