package dev.ddmin.debug.symbolic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class CircuitTest {
  private static final int INPUTS = 5;

  /** Each literal is built beside its truth table, which has a bit for each assignment. */
  @Property(tries = 200, seed = "1")
  void sharingAndSimplifyingKeepEveryValueWhereTheRequirementsHold(@ForAll long seed) {
    Random random = new Random(seed);
    Circuit circuit = new Circuit();
    List<Integer> literals = new ArrayList<>();
    List<Integer> tables =
        new ArrayList<>(List.of(0xAAAAAAAA, 0xCCCCCCCC, 0xF0F0F0F0, 0xFF00FF00, 0xFFFF0000));
    IntStream.range(0, INPUTS).forEach(any -> literals.add(circuit.input()));
    int allowed = -1;
    for (int i = 0; i < 30; i++) {
      int a = random.nextInt(literals.size());
      int b = random.nextInt(literals.size());
      if (i % 10 == 9 && (allowed & tables.get(a)) != 0) {
        circuit.require(literals.get(a));
        allowed &= tables.get(a);
      }
      boolean isAnd = random.nextBoolean();
      int other = Circuit.not(literals.get(b));
      literals.add(
          isAnd
              ? circuit.and(literals.get(a), other)
              : circuit.or(List.of(literals.get(a), other, literals.get(a))));
      tables.add(isAnd ? tables.get(a) & ~tables.get(b) : tables.get(a) | ~tables.get(b));
    }
    for (int row = 0; row < 1 << INPUTS; row++) {
      int bits = row;
      IntPredicate holds =
          circuit.evaluate(
              IntStream.range(0, INPUTS).filter(i -> (bits >> i & 1) == 1).map(literals::get));
      boolean isAllowed = (allowed >> row & 1) == 1;
      assertThat(circuit.required().stream().allMatch(holds::test)).isEqualTo(isAllowed);
      for (int i = 0; isAllowed && i < literals.size(); i++) {
        assertThat(holds.test(literals.get(i))).isEqualTo((tables.get(i) >> row & 1) == 1);
      }
    }
  }
}
