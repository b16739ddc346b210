package dev.ddmin;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static dev.ddmin.core.Outcome.UNRESOLVED;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ddmin.core.Difference;
import dev.ddmin.core.Oracle;
import dev.ddmin.core.Outcome;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class DdminTest {
  private static final List<Integer> NUMBERS = IntStream.range(0, 1000).boxed().toList();

  @Test
  void minimizesWithoutTestingACandidateTwice() {
    List<List<Integer>> tested = new ArrayList<>();
    Oracle<List<Integer>> oracle =
        some -> {
          tested.add(some);
          return failsIf(some.containsAll(List.of(7, 400, 993)));
        };
    assertThat(Ddmin.minimize(NUMBERS, oracle)).containsExactly(7, 400, 993);
    assertThat(tested).doesNotHaveDuplicates().hasSizeLessThan(50);
  }

  @Property(seed = "1", tries = 200)
  void theResultIsOneMinimalForAnyOracle(
      @ForAll @IntRange(min = 1, max = 12) int size, @ForAll long seed) {
    Oracle<List<Integer>> oracle =
        some ->
            some.isEmpty() || some.size() == size
                ? failsIf(!some.isEmpty())
                : Outcome.values()[new SplittableRandom(seed ^ some.hashCode()).nextInt(3)];
    List<Integer> result = Ddmin.minimize(NUMBERS.subList(0, size), oracle);
    assertThat(oracle.test(result)).isEqualTo(FAIL);
    for (Integer one : result) {
      assertThat(oracle.test(result.stream().filter(n -> !n.equals(one)).toList()))
          .isNotEqualTo(FAIL);
    }
  }

  @Test
  void keepsEqualAndNullElementsApart() {
    List<String> input = Arrays.asList("a", null, "b", "a", null, "a", "b");
    Oracle<List<String>> oracle =
        some ->
            failsIf(
                Collections.frequency(some, null) == 2 && Collections.frequency(some, "a") == 3);
    assertThat(Ddmin.minimize(input, oracle)).containsExactly("a", null, "a", null, "a");
    Difference<List<String>> ends = Ddmin.isolate(input, oracle);
    assertThat(oracle.test(ends.passing())).isEqualTo(PASS);
    assertThat(oracle.test(ends.failing())).isEqualTo(FAIL);
    assertThat(ends.failing()).hasSize(ends.passing().size() + 1);
  }

  @Test
  void isolatesOneElement() {
    Difference<List<Integer>> ends = Ddmin.isolate(NUMBERS, some -> failsIf(some.contains(618)));
    assertThat(ends.failing()).filteredOn(n -> !ends.passing().contains(n)).containsExactly(618);
  }

  @Test
  void theOracleMayChangeItsCandidate() {
    assertThat(Ddmin.minimize(NUMBERS, some -> failsIf(some.remove((Integer) 5))))
        .containsExactly(5);
    byte[] input = {1, 0, -1, 7, 0, -2};
    Oracle<byte[]> wiper =
        bytes -> {
          boolean fails = new String(bytes, ISO_8859_1).contains("\u00ff\u0007");
          Arrays.fill(bytes, (byte) 0);
          return failsIf(fails);
        };
    assertThat(Ddmin.reduce("blob", input, wiper)).containsExactly(-1, 7);
    assertThat(input).containsExactly(1, 0, -1, 7, 0, -2);
  }

  @Test
  void reducesSourceByItsGrammarAndLeavesNoProcess() {
    Set<ProcessHandle> before = new HashSet<>(ProcessHandle.current().children().toList());
    Set<ProcessHandle> during = new HashSet<>();
    byte[] source = "int unused;\nint half(int total) { return total / 0; }\n".getBytes(ISO_8859_1);
    Oracle<byte[]> oracle =
        bytes -> {
          during.addAll(ProcessHandle.current().children().toList());
          return failsIf(
              new String(bytes, ISO_8859_1).matches("(?s).*int (\\w+)\\).*\\b\\1 ?/ ?0.*"));
        };
    assertThat(Ddmin.reduce("bug.c", source, oracle))
        .asString(ISO_8859_1)
        .matches("int (\\w)\\)\\s*\\1 ?/ ?0\\s*");
    during.removeAll(before);
    assertThat(during).hasSize(1).noneMatch(ProcessHandle::isAlive);
  }

  @Test
  void saysWhichEndIsWrong() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Ddmin.minimize(NUMBERS, some -> UNRESOLVED))
        .withMessageStartingWith("the input does not fail: the oracle says UNRESOLVED");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Ddmin.reduce("a.c", new byte[3], bytes -> FAIL))
        .withMessageStartingWith("the empty input fails");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Ddmin.minimize(List.of(), some -> FAIL))
        .withMessageStartingWith("the empty input fails");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Ddmin.isolate(NUMBERS, some -> some.isEmpty() ? UNRESOLVED : FAIL))
        .withMessageContaining("UNRESOLVED of the empty input");
    assertThatNullPointerException()
        .isThrownBy(() -> Ddmin.minimize(NUMBERS, some -> null))
        .withMessage("the oracle returned null");
  }

  @Test
  void whatTheOracleThrowsComesOutAsItIs() {
    for (Throwable thrown :
        List.of(new IllegalStateException(), new AssertionError(), new IOException())) {
      Oracle<List<Integer>> oracle =
          some -> some.size() % 1000 == 0 ? failsIf(!some.isEmpty()) : raise(thrown);
      assertThatThrownBy(() -> Ddmin.minimize(NUMBERS, oracle)).isSameAs(thrown);
    }
  }

  @Test
  @Timeout(60)
  void anInterruptReachesTheOracleAndEndsTheCall() {
    Thread caller = Thread.currentThread();
    AtomicInteger interrupts = new AtomicInteger();
    Oracle<List<Integer>> oracle =
        some -> {
          caller.interrupt();
          try {
            Thread.sleep(Long.MAX_VALUE);
          } catch (InterruptedException e) {
            interrupts.incrementAndGet();
            Thread.currentThread().interrupt();
          }
          return UNRESOLVED;
        };
    assertThatThrownBy(() -> Ddmin.minimize(NUMBERS, oracle))
        .isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(interrupts).hasValue(1);
  }

  @Test
  void theOracleRunsOnTheCallersThread() {
    Set<Thread> threads = new HashSet<>();
    Ddmin.minimize(
        NUMBERS,
        some -> {
          threads.add(Thread.currentThread());
          return failsIf(some.size() > 20);
        });
    assertThat(threads).containsExactly(Thread.currentThread());
  }

  private static Outcome failsIf(boolean bug) {
    return bug ? FAIL : PASS;
  }

  @SuppressWarnings("unchecked")
  private static <E extends Throwable> Outcome raise(Throwable thrown) throws E {
    throw (E) thrown;
  }
}
