package dev.ddmin.engine;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static dev.ddmin.core.Outcome.UNRESOLVED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ddmin.core.Oracle;
import dev.ddmin.core.Outcome;
import dev.ddmin.core.search.Dd;
import dev.ddmin.core.search.Ddmin;
import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.reduce.Reduction;
import dev.ddmin.reduce.Strategy;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class EngineTest {
  private static final List<Integer> EIGHT = List.of(1, 2, 3, 4, 5, 6, 7, 8);
  private static final Oracle<List<Integer>> NEEDS_1_7_8 =
      candidate -> candidate.containsAll(List.of(1, 7, 8)) ? FAIL : PASS;

  @Property(tries = 60)
  void ddminAndDdTakeTheSameCourseForAnyNumberOfJobs(
      @ForAll long seed,
      @ForAll @IntRange(min = 2, max = 24) int size,
      @ForAll @IntRange(min = 1, max = 12) int jobs)
      throws Stopped {
    List<Integer> deltas = IntStream.range(0, size).boxed().toList();
    assertSameCourse(Ddmin.minimize(deltas), erratic(seed), jobs);
    assertSameCourse(Dd.isolate(deltas), erratic(seed), jobs);
  }

  @Property(tries = 15)
  void theDefaultStrategyTakesTheSameCourseForAnyNumberOfJobs(
      @ForAll long seed, @ForAll @IntRange(min = 2, max = 12) int jobs) throws Stopped {
    Bytes input = Bytes.utf8("let a = f(1, [2, 3]);\nif (a) { g(a, \"x\"); }\nh(a + 42);\n");
    Oracle<Bytes> noise = erratic(seed);
    Strategy strategy = new Strategy(Strategy.Algorithm.AUTO, List.of());
    try (Reduction reduction = new Reduction("input.txt", input, strategy, notice -> {})) {
      assertSameCourse(
          reduction.search(),
          text -> text.toString().contains("42") ? noise.test(text) : PASS,
          jobs);
    }
  }

  @Test
  void noCandidateRunsTwice() throws Stopped {
    List<List<Integer>> tested = new ArrayList<>();
    Oracle<List<Integer>> recording =
        candidate -> {
          tested.add(candidate);
          return NEEDS_1_7_8.test(candidate);
        };
    try (var engine = engine(recording, 1, event -> {})) {
      assertThat(engine.run(Ddmin.minimize(EIGHT))).containsExactly(1, 7, 8);
      assertThat(tested).hasSize(17).doesNotHaveDuplicates();
      engine.check(List.of(1, 7, 8), "check");
      assertThat(tested).hasSize(18);
    }
  }

  @Test
  void oneJobNeverLooksAhead() throws Stopped {
    List<Outcome> followed = new ArrayList<>();
    Search<Integer, Boolean> search =
        new Search.Ask<>(1, "step", 0.99, outcome -> new Search.Done<>(followed.add(outcome)));
    try (var engine = engine((Integer n) -> PASS, 1, event -> {})) {
      engine.run(search);
    }
    assertThat(followed).containsExactly(PASS);
  }

  @Test
  @Timeout(60)
  void spareJobsRunAheadAndThoseOnADeadBranchAreCancelled() throws Stopped {
    CountDownLatch ahead = new CountDownLatch(3);
    CountDownLatch cancelled = new CountDownLatch(3);
    Oracle<Integer> oracle =
        n -> {
          try {
            if (n == 0 || n == -1) {
              (n == 0 ? ahead : cancelled).await();
            } else {
              ahead.countDown();
              new CountDownLatch(1).await();
            }
          } catch (InterruptedException e) {
            cancelled.countDown();
          }
          return FAIL;
        };
    Search<Integer, Integer> search =
        countUp(0, 100).then(n -> new Search.Ask<>(-1, "last", 0, o -> new Search.Done<>(n)));
    try (var engine = engine(oracle, 4, event -> {})) {
      assertThat(engine.run(search)).isZero();
    }
  }

  @Test
  void aLongChainOfCacheHitsNeedsNoStack() throws Stopped {
    AtomicInteger runs = new AtomicInteger();
    Oracle<Integer> oracle = n -> runs.incrementAndGet() > 0 ? PASS : FAIL;
    try (var engine = engine(oracle, 4, event -> {})) {
      assertThat(engine.run(countUp(0, 200_000).asking("same", n -> 0))).isEqualTo(200_000);
    }
    assertThat(runs).hasValue(1);
  }

  @Test
  void theBudgetBoundsSpeculationToo() {
    List<Event<Integer>> events = new ArrayList<>();
    try (var engine = engine((Integer n) -> PASS, 8, events::add)) {
      engine.limit(new Budget(5, Budget.UNLIMITED.time()));
      assertThatThrownBy(() -> engine.run(countUp(0, 100)))
          .isInstanceOfSatisfying(Stopped.class, e -> assertThat(e.interrupted()).isFalse());
    }
    assertThat(events).filteredOn(Event.Started.class::isInstance).hasSize(5);
  }

  @Test
  void whatTheOracleThrowsEndsTheSearch() {
    Oracle<Integer> broken =
        n -> {
          throw new IllegalStateException("no disk");
        };
    try (var engine = engine(broken, 4, event -> {})) {
      assertThatThrownBy(() -> engine.run(countUp(0, 100))).hasMessage("no disk");
    }
  }

  /** Asks about each number in turn, until one fails. */
  private static Search<Integer, Integer> countUp(int n, int end) {
    return n == end
        ? new Search.Done<>(n)
        : new Search.Ask<>(
            n, "count", 0, outcome -> outcome == FAIL ? new Search.Done<>(n) : countUp(n + 1, end));
  }

  private static <C> Oracle<C> erratic(long seed) {
    return candidate ->
        List.of(FAIL, PASS, UNRESOLVED).get(new Random(seed ^ candidate.hashCode()).nextInt(3));
  }

  private static <C, R> void assertSameCourse(Search<C, R> search, Oracle<C> oracle, int jobs)
      throws Stopped {
    List<C> expectedCourse = new ArrayList<>();
    R expected =
        search.run(candidate -> expectedCourse.add(candidate) ? oracle.test(candidate) : PASS);
    List<C> course = new ArrayList<>();
    AtomicInteger running = new AtomicInteger();
    Oracle<C> jittery =
        candidate -> {
          assertThat(running.incrementAndGet()).isLessThanOrEqualTo(jobs);
          LockSupport.parkNanos(ThreadLocalRandom.current().nextInt(300_000));
          running.decrementAndGet();
          return Thread.currentThread().isInterrupted() ? FAIL : oracle.test(candidate);
        };
    Consumer<Event<C>> listener =
        event -> {
          if (event instanceof Event.Answered<C> answer) {
            course.add(answer.candidate());
          }
        };
    try (var engine = engine(jittery, jobs, listener)) {
      assertThat(engine.run(search)).isEqualTo(expected);
    }
    assertThat(course).isEqualTo(expectedCourse);
    assertThat(running).hasValue(0);
  }

  private static <C> Engine<C> engine(Oracle<C> oracle, int jobs, Consumer<Event<C>> listener) {
    return new Engine<>(oracle, c -> Digest.of(c.toString()), new Cache(), jobs, listener);
  }
}
