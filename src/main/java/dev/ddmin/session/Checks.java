package dev.ddmin.session;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.core.Outcome;
import dev.ddmin.engine.Budget;
import dev.ddmin.engine.Engine;
import dev.ddmin.engine.Stopped;
import dev.ddmin.engine.Verdict;
import dev.ddmin.input.Candidate;
import dev.ddmin.message.Problem;
import dev.ddmin.oracle.Trial;
import dev.ddmin.request.OracleSpec;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs that a session makes afresh, whatever the cache holds, to see for itself. */
final class Checks<C extends Candidate> {
  static final int TRIES = 3;
  static final int FLAKY_TRIES = 30;
  static final String STEP = "check";

  private final OracleSpec oracle;
  private final SessionOracle<C> runs;
  private final Engine<C> engine;
  private @Nullable Failure<C> lastFailure;

  /** The latest check that failed. */
  private record Failure<C>(C candidate, Trial trial) {}

  Checks(OracleSpec oracle, SessionOracle<C> runs, Engine<C> engine) {
    this.oracle = oracle;
    this.runs = runs;
    this.engine = engine;
  }

  /**
   * Tries these in turn until one fails.
   *
   * @param complaint makes what to throw of the reason why none did
   */
  C firstFailing(List<C> ends, Diagnosis diagnosis, Function<String, Problem> complaint)
      throws IOException, Stopped {
    int tries = oracle.flaky() ? FLAKY_TRIES : TRIES;
    runs.require(ends, true, tries, "the original does not fail there as it should");
    Map<C, Trial> latest = new HashMap<>();
    try {
      for (int i = 0; i < tries; i++) {
        for (C end : ends) {
          if (shows(end, FAIL, 1)) {
            return end;
          }
          latest.put(end, runs.oracle.latest());
        }
      }
    } catch (Stopped e) {
      if (e.interrupted()) {
        throw e;
      }
      throw complaint.apply(
          "--max-time was up before the original failed. Allow more; if it hangs, see --hangs.");
    }
    Trial ofOriginal = Objects.requireNonNull(latest.get(ends.get(0)));
    throw complaint.apply(diagnosis.notReproduced(ofOriginal) + runs.whereabouts());
  }

  void firstOfSurvey(C first) throws Stopped {
    if (shows(first, FAIL, 1) && !runs.oracle.latest().execution().exit().hitLimit()) {
      runs.require(List.of(first), true, TRIES, "the first crash does not fail there");
    }
  }

  /** Whether one of so many runs gives this outcome. */
  boolean shows(C candidate, Outcome expected, int tries) throws Stopped {
    for (int i = 0; i < tries; i++) {
      Verdict verdict = engine.check(candidate, STEP);
      if (verdict.outcome() == expected) {
        runs.follow(verdict);
        lastFailure =
            expected == FAIL ? new Failure<>(candidate, runs.oracle.latest()) : lastFailure;
        return true;
      }
    }
    return false;
  }

  /** The candidate and the run of the latest check that failed, if any did. */
  void tellLastFailure(BiConsumer<C, Trial> listener) {
    if (lastFailure != null) {
      listener.accept(lastFailure.candidate, lastFailure.trial);
    }
  }

  /** How the result fails. That may take a run. */
  Witness witness(C result) {
    boolean seen = lastFailure != null && lastFailure.candidate.equals(result);
    try {
      engine.limit(Budget.UNLIMITED);
      seen = seen || shows(result, FAIL, FLAKY_TRIES);
    } catch (Stopped e) {
      // The user wants out, and an earlier run has to do.
    }
    Optional<Trial> run = Optional.ofNullable(lastFailure).map(Failure::trial);
    return new Witness(oracle, runs.protocol, runs.learner.description(), run, seen);
  }
}
