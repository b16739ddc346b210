package dev.ddmin.workflow.bisect;

import dev.ddmin.core.Outcome;
import dev.ddmin.git.Revision;
import dev.ddmin.oracle.Criterion;
import dev.ddmin.process.Exit;
import dev.ddmin.request.OracleSpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;

/** Gives each test of a suite a failure of its own, and notes which versions came to be tested. */
final class Criteria {
  private static final Criterion ANY = Criterion.anyFailure(List.of());
  // The shell's statuses for a program that it could not start.
  private static final Set<Exit> NOT_STARTED = Set.of(Exit.status(126), Exit.status(127));

  private final Scope scope;
  private final OracleSpec oracle;
  private final Set<String> built = ConcurrentHashMap.newKeySet();
  private final Map<String, Exit> failures = new ConcurrentHashMap<>();
  // By test, where its exit status alone is its failure: the criterion that knows its message too.
  private final Map<String, Criterion> messages = new ConcurrentHashMap<>();
  // By test and version: whether a failure there had that message.
  private final Map<List<String>, Boolean> alike = new ConcurrentHashMap<>();

  Criteria(Scope scope) {
    this.scope = scope;
    oracle = scope.request().search().oracle();
  }

  /** Whether a run of this version has come past its setup. */
  boolean isBuilt(String version) {
    return built.contains(version);
  }

  /** How a test's run at the bad end has ended, if it was seen to fail. */
  Optional<Exit> failure(String test) {
    return Optional.ofNullable(failures.get(test));
  }

  /** Whether a test fails on a version as at the bad end; empty if no failure there was seen. */
  Optional<Boolean> failsAlike(String test, String version) {
    return goesByExit()
        ? Optional.ofNullable(alike.get(List.of(test, version)))
        : Optional.of(true);
  }

  /** A criterion that has learned nothing yet. The usual one judges what is no test of a suite. */
  Criterion refine(Criterion usual) {
    Map<String, Criterion> learned = new ConcurrentHashMap<>();
    return (candidate, execution, rerun) -> {
      if (!(candidate instanceof Revision run)) {
        return usual.judge(candidate, execution, rerun);
      }
      built.add(run.commit());
      if (run.test().isEmpty()) {
        return usual.judge(candidate, execution, rerun);
      }
      String test = run.test().get();
      Criterion known = learned.get(test);
      boolean teaches = known == null && run.commit().equals(scope.bad());
      Criterion own = known != null ? known : teaches ? learner() : unlearned();
      Outcome outcome = own.judge(candidate, execution, rerun);
      if (teaches && outcome == Outcome.FAIL) {
        learned.put(test, own);
        failures.put(test, execution.exit());
        if (goesByExit()) {
          messages.put(test, sameMessage());
        }
      }
      Criterion message = messages.get(test);
      if (outcome == Outcome.FAIL && message != null) {
        boolean isAlike = message.judge(candidate, execution, rerun) == Outcome.FAIL;
        alike.merge(List.of(test, run.commit()), isAlike, Boolean::logicalOr);
      }
      return outcome;
    };
  }

  private Criterion learner() {
    return oracle.criterion(goesByExit() ? sameExit() : sameMessage());
  }

  private boolean goesByExit() {
    return oracle.learnsFailure() && !oracle.failure().exact();
  }

  private Criterion sameMessage() {
    return oracle.failure().learner(scope.revisions());
  }

  private Criterion unlearned() {
    return oracle.criterion(
        oracle.learnsFailure() ? ANY : oracle.failure().withoutLearning(scope.revisions()));
  }

  /**
   * A test's message often changes after its culprit, so the search goes by its exit status. That
   * still tells a failure from a runner that could not load the test.
   */
  private static Criterion sameExit() {
    AtomicReference<Exit> first = new AtomicReference<>();
    return (candidate, execution, rerun) -> {
      Exit exit = execution.exit();
      Outcome outcome =
          NOT_STARTED.contains(exit) ? Outcome.UNRESOLVED : ANY.judge(candidate, execution, rerun);
      if (outcome != Outcome.FAIL) {
        return outcome;
      }
      first.compareAndSet(null, exit);
      return exit.equals(first.get()) ? Outcome.FAIL : Outcome.UNRESOLVED;
    };
  }
}
