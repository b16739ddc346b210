package dev.ddmin.engine;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ddmin.core.search.Observation;
import dev.ddmin.core.search.Search;
import dev.ddmin.store.Journal;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ObservationTest {
  private static final Digest ANY = Digest.of("");
  private static final Search<Integer, List<Integer>> SEARCH = hop(List.of(0));
  private static final List<Integer> COURSE = SEARCH.observe(ObservationTest::observation);

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(ints = {1, 8})
  void aSearchThatReadsHintsTakesTheSameCourseForAnyNumberOfJobs(int jobs) throws Stopped {
    assertThat(COURSE).isNotEqualTo(SEARCH.run(n -> observation(n).outcome()));
    try (var engine = engine(ObservationTest::verdict, new Cache(), jobs)) {
      assertThat(engine.run(SEARCH)).isEqualTo(COURSE);
    }
  }

  @Test
  void aResumedSearchHearsTheHintsOfEachFirstRun() throws IOException, Stopped {
    Journal.Key key = new Journal.Key(ANY, ANY, ANY, ANY);
    try (Journal journal = Journal.open(directory, key)) {
      Cache cache = journal.cache(journal.read(), e -> {});
      try (var engine = engine(ObservationTest::verdict, cache, 8)) {
        engine.limit(new Budget(40, Budget.UNLIMITED.time()));
        assertThatThrownBy(() -> engine.run(SEARCH)).isInstanceOf(Stopped.class);
      }
      Verdict other = new Verdict(observation(0).outcome(), Duration.ZERO, List.of(99));
      try (var engine = engine(n -> other, cache, 1)) {
        engine.check(0, "check");
      }
    }
    try (Journal journal = Journal.open(directory, key);
        var engine = engine(ObservationTest::verdict, journal.cache(journal.read(), e -> {}), 1)) {
      assertThat(engine.run(SEARCH)).isEqualTo(COURSE);
    }
  }

  @ParameterizedTest
  @CsvSource({"false, true, 1", "true, false, 1", "true, true, 2"})
  void aGuessIsKeptUnlessHintsAreBothReadAndGiven(boolean read, boolean given, int computations) {
    AtomicInteger computed = new AtomicInteger();
    Search<Integer, Integer> second = new Search.Ask<>(1, "second", 1, o -> new Search.Done<>(1));
    SpeculationNode<Integer, Integer> node =
        new SpeculationNode<>(
            new Search.Ask<>(
                0,
                "first",
                1,
                read,
                seen -> {
                  computed.incrementAndGet();
                  return second;
                }),
            ObservationTest::digest);
    assertThat(new Forecast<>(node, digest -> Optional.empty(), PASS).next()).isPresent();
    Observation seen =
        node.observe(new Verdict(FAIL, Duration.ZERO, given ? List.of(5) : List.of()));
    node.settle(seen);
    node.after(seen);
    assertThat(computed).hasValue(computations);
  }

  /** Goes among a hundred numbers by the outcomes and the hints, and returns its course. */
  private static Search<Integer, List<Integer>> hop(List<Integer> course) {
    if (course.size() == 150) {
      return new Search.Done<>(course);
    }
    int at = course.get(course.size() - 1);
    return new Search.Ask<>(
        at,
        "hop",
        0.3,
        course.size() % 3 != 0,
        seen -> {
          int hinted = course.size() % 3 == 0 ? 0 : seen.hints().stream().mapToInt(h -> h).sum();
          List<Integer> longer = new ArrayList<>(course);
          longer.add(Math.floorMod(at + (seen.outcome() == FAIL ? 7 : 1) + hinted, 100));
          return hop(longer);
        });
  }

  private static Observation observation(int n) {
    Random random = new Random(n * 7919L);
    return new Observation(
        n % 4 == 0 ? FAIL : PASS, random.ints(n % 3 == 1 ? 0 : 2).boxed().toList());
  }

  private static Verdict verdict(int n) {
    LockSupport.parkNanos(ThreadLocalRandom.current().nextInt(300_000));
    return new Verdict(observation(n).outcome(), Duration.ZERO, observation(n).hints());
  }

  private static Digest digest(int n) {
    return Digest.of(Integer.toString(n));
  }

  private static Engine<Integer> engine(Function<Integer, Verdict> oracle, Cache cache, int jobs) {
    return new Engine<>(
        oracle.andThen(Optional::of), ObservationTest::digest, cache, () -> jobs, event -> {});
  }
}
