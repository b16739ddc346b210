package dev.ddmin.engine;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ddmin.core.Oracle;
import dev.ddmin.core.search.Search;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** An engine stops while its search computes, and here that never ends by itself. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StoppingTest {
  private final CompletableFuture<Thread> computing = new CompletableFuture<>();
  private final CompletableFuture<Search<Integer, Integer>> successor = new CompletableFuture<>();
  private final Search<Integer, Integer> search = new Search.Ask<>(1, "first", 0.5, o -> block());
  private final List<Event<Integer>> events = new CopyOnWriteArrayList<>();

  @AfterEach
  void endTheComputation() {
    successor.complete(new Search.Ask<>(2, "second", 0.5, outcome -> new Search.Done<>(2)));
  }

  @Test
  void anInterruptionAbandonsASuccessorForGood() throws Exception {
    try (var engine = engine(n -> FAIL, 1)) {
      interruptOnceComputing(engine);
      assertStops(() -> engine.run(search), true);
      List<Event<Integer>> before = List.copyOf(events);
      endTheComputation();
      computing.get().join();
      assertThat(events).isEqualTo(before).last().isInstanceOf(Event.Answered.class);
    }
  }

  @Test
  void afterTheTimeIsUpTheEngineStillServesTheLastChecks() throws Exception {
    try (var engine = engine(n -> FAIL, 1)) {
      // On a busy machine, a short time may be up before the search computes.
      for (long millis = 50; !computing.isDone(); millis *= 2) {
        engine.limit(new Budget(Long.MAX_VALUE, Duration.ofMillis(millis)));
        assertStops(() -> engine.run(search), false);
      }
      engine.limit(Budget.UNLIMITED);
      assertThat(engine.check(1, "check").outcome()).isEqualTo(FAIL);
    }
  }

  @Test
  void aGuessAtTheFutureIsAbandonedAndTheRunInProgressCancelled() {
    Oracle<Integer> endless =
        n -> {
          try {
            new CountDownLatch(1).await();
            return FAIL;
          } catch (InterruptedException cancelled) {
            return PASS;
          }
        };
    try (var engine = engine(endless, 2)) {
      interruptOnceComputing(engine);
      assertStops(() -> engine.run(search), true);
    }
    assertThat(events).hasSize(2).last().isInstanceOf(Event.Ended.class);
  }

  @Test
  void aFirstStateIsAbandoned() {
    try (var engine = engine(n -> FAIL, 1)) {
      interruptOnceComputing(engine);
      assertStops(() -> engine.compute(this::block), true);
    }
  }

  @Test
  void whatASuccessorThrowsReachesTheCaller() {
    Error error = new StackOverflowError();
    Search<Integer, Integer> broken =
        new Search.Ask<>(
            1,
            "first",
            0.5,
            outcome -> {
              throw error;
            });
    try (var engine = engine(n -> FAIL, 1)) {
      assertThatThrownBy(() -> engine.run(broken)).isSameAs(error);
    }
  }

  @Test
  void withoutThreadsTheCallerComputes() throws Exception {
    endTheComputation();
    try (var engine = engine(n -> FAIL, 1)) {
      engine.useNoThreads();
      engine.run(search);
    }
    assertThat(computing.get()).isSameAs(Thread.currentThread());
  }

  private Search<Integer, Integer> block() {
    computing.complete(Thread.currentThread());
    return successor.join();
  }

  private void interruptOnceComputing(Engine<Integer> engine) {
    computing.thenRun(engine::interrupt);
  }

  private static void assertStops(ThrowingCallable work, boolean interrupted) {
    assertThatThrownBy(work)
        .isInstanceOfSatisfying(
            Stopped.class, e -> assertThat(e.interrupted()).isEqualTo(interrupted));
  }

  private Engine<Integer> engine(Oracle<Integer> oracle, int jobs) {
    return new Engine<>(oracle, n -> Digest.of(n.toString()), new Cache(), jobs, events::add);
  }
}
