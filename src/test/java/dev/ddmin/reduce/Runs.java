package dev.ddmin.reduce;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Deltas;
import dev.ddmin.input.Edit;
import dev.ddmin.input.Encoding;
import dev.ddmin.input.Unit;
import dev.ddmin.reduce.search.Reduced;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** A finished reduction against an oracle in this process. Texts have one char for each byte. */
record Runs(String result, int count) {
  static final Strategy DEFAULT = new Strategy(Strategy.Algorithm.AUTO, List.of());

  static Runs of(String name, String input, Predicate<String> fails) {
    return of(name, input, DEFAULT, fails);
  }

  /** Also checks what holds for every reduction: the result fails, is no longer, and is minimal. */
  static Runs of(String name, String input, Strategy strategy, Predicate<String> fails) {
    assertThat(fails.test(input)).as("the input fails").isTrue();
    Map<Bytes, Boolean> cache = new HashMap<>();
    Bytes original = Bytes.ofLatin1(input);
    Reduced reduced;
    try (Reduction reduction = new Reduction(name, original, strategy, notice -> {})) {
      reduced =
          reduction
              .search()
              .run(c -> cache.computeIfAbsent(c, b -> fails.test(text(b))) ? FAIL : PASS);
    }
    Bytes result = reduced.bytes();
    assertThat(fails.test(text(result))).as("%s fails", result).isTrue();
    assertThat(result.length()).isLessThanOrEqualTo(input.length());
    for (Unit unit : strategy.keepsSomething() ? List.<Unit>of() : reduced.minimalBy()) {
      Deltas deltas = Deltas.split(result, Encoding.of(original), unit);
      for (int i : deltas.all()) {
        if (unit == Unit.LINE || !reduced.laidOut() || !Unit.isBlank(deltas.get(i).at(0))) {
          String less = text(Edit.delete(deltas.start(i), deltas.start(i + 1)).apply(result));
          assertThat(fails.test(less))
              .as("%s still fails without %s %d", result, unit, i)
              .isFalse();
        }
      }
    }
    return new Runs(text(result), cache.size());
  }

  private static String text(Bytes bytes) {
    return bytes.latin1(0, bytes.length());
  }
}
