import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ddmin.Ddmin;
import dev.ddmin.core.Outcome;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** This test fails on 500 numbers, and reports the two that show why. */
class SortTest {
  /** The code under test. Its subtraction overflows. */
  static List<Integer> sort(List<Integer> numbers) {
    return numbers.stream().sorted((a, b) -> a - b).toList();
  }

  @Test
  void sortsRandomNumbers() {
    List<Integer> numbers = new Random(1).ints(500).boxed().toList();
    boolean fails = outcome(numbers) == Outcome.FAIL;
    check(fails ? Ddmin.minimize(numbers, SortTest::outcome) : numbers);
  }

  private static void check(List<Integer> numbers) {
    assertEquals(numbers.stream().sorted().toList(), sort(numbers));
  }

  private static Outcome outcome(List<Integer> numbers) {
    try {
      check(numbers);
      return Outcome.PASS;
    } catch (AssertionError wrongOrder) {
      return Outcome.FAIL;
    } catch (RuntimeException anotherProblem) {
      return Outcome.UNRESOLVED;
    }
  }
}
