package dev.ddmin.workflow.bisect;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.culprit.Rounds;
import dev.ddmin.core.culprit.Rounds.TestRun;
import dev.ddmin.core.search.Search;
import dev.ddmin.engine.Stopped;
import dev.ddmin.git.Revision;
import dev.ddmin.session.Session;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;

/**
 * Runs the tests of a suite in rounds, each in a clean tree. A version is built once, even if that
 * fails. Runs are numbered by test and version, so that a journal answers them in any order.
 */
final class TestRuns {
  // Below the serials of a bisection's own runs.
  private static final int FIRST_SERIAL = -2;

  private final Scope scope;
  private final Session<Revision> session;
  private final Criteria criteria;
  private final Suite suite;
  private final Map<String, Integer> places = new HashMap<>();
  private final Map<Revision, Integer> counts = new HashMap<>();
  private final Set<String> built = new HashSet<>();
  private final Set<String> unbuildable = new HashSet<>();
  private final Set<Optional<String>> passed = new HashSet<>();
  // Those that a journal has as failed, but not how.
  private final Set<Optional<String>> toLearn = new HashSet<>();
  // New tests, each with a version that has it.
  private final Set<Map.Entry<Integer, String>> present = new HashSet<>();

  TestRuns(Scope scope, Session<Revision> session, Criteria criteria, Suite suite) {
    this.scope = scope;
    this.session = session;
    this.criteria = criteria;
    this.suite = suite;
    scope.ends().span().commits().forEach(commit -> places.put(commit, places.size()));
  }

  /** The first run of a suite, which shows which files runs need and may change. */
  static Revision first(Scope scope, Suite suite) {
    return new Revision(scope.bad(), scope.ends().span().last(), FIRST_SERIAL, true, suite.name(0));
  }

  /** How many versions were built, or failed to be. */
  int builds() {
    return built.size() + unbuildable.size();
  }

  /** For example {@code , with exit 1}. */
  String howItFails(int test) {
    return suite.name(test).flatMap(criteria::failure).map(exit -> ", with " + exit).orElse("");
  }

  boolean isUnbuildable(String version) {
    return unbuildable.contains(version);
  }

  /** Whether an unresolved run there may only mean that the test has yet to be written. */
  boolean mayLack(int test, String version) {
    return !unbuildable.contains(version) && !present.contains(Map.entry(test, version));
  }

  /** Whether the failures that were seen there all had another message than at the bad end. */
  boolean failsOtherwise(int test, String version) {
    return !criteria.failsAlike(suite.names().get(test), version).orElse(true);
  }

  /** Runs a test again if only a journal has its failure there, since that has no messages. */
  void seeFailure(int test, String version) throws Stopped {
    if (criteria.failsAlike(suite.names().get(test), version).isEmpty()) {
      learnAgain(suite.name(test));
      failAgain(suite.name(test), version);
    }
  }

  /** Makes the runs of a search, whose commits are these versions, until it ends. */
  void play(Rounds search, IntFunction<String> versions) throws IOException, Stopped {
    while (playRound(search, versions)) {
      // The search keeps what it has found.
    }
  }

  /** It is false if the search has no round left. What ends before a stop is still recorded. */
  boolean playRound(Rounds search, IntFunction<String> versions) throws IOException, Stopped {
    Map<Revision, TestRun> round = new LinkedHashMap<>();
    search.next().forEach(run -> round.put(next(run.test(), versions.apply(run.commit())), run));
    Map<Revision, Outcome> outcomes = new HashMap<>();
    try {
      run(List.copyOf(round.keySet()), outcomes::put);
    } finally {
      for (Map.Entry<Revision, TestRun> run : round.entrySet()) {
        Outcome outcome = outcomes.get(run.getKey());
        if (outcome != null) {
          search.record(run.getValue(), heard(run.getValue().test(), run.getKey(), outcome));
        }
      }
    }
    return !round.isEmpty();
  }

  /** One more run. */
  Outcome run(int test, String version) throws IOException, Stopped {
    Revision run = next(test, version);
    List<Outcome> outcomes = new ArrayList<>();
    run(List.of(run), (same, outcome) -> outcomes.add(outcome));
    return heard(test, run, outcomes.get(0));
  }

  /** A runner may fail alike for a test that fails and for one that is not there. */
  private Outcome heard(int test, Revision run, Outcome outcome) throws IOException {
    Outcome heard = outcome;
    if (outcome != Outcome.PASS && suite.isNew(test)) {
      if (suite.isMissing(test, scope.versions().read(run.commit()).files())) {
        heard = Outcome.UNRESOLVED;
      } else {
        present.add(Map.entry(test, run.commit()));
      }
    }
    scope
        .runtime()
        .observer()
        .detail(
            run.commit()
                + run.test().map(" "::concat).orElse("")
                + ": "
                + heard.name().toLowerCase(Locale.ROOT));
    return heard;
  }

  private Revision next(int test, String version) {
    return next(suite.name(test), version);
  }

  private Revision next(Optional<String> test, String version) {
    int earlier = counts.merge(new Revision(version, 0, 0, true, test), 1, Integer::sum) - 1;
    return new Revision(version, place(version), FIRST_SERIAL - earlier, true, test);
  }

  /** A run apart from the search, with a serial that none of its runs has. */
  Revision apart(Optional<String> test, String version) {
    return new Revision(version, place(version), -1, true, test);
  }

  private int place(String version) {
    return places.getOrDefault(version, scope.ends().span().last());
  }

  /** A version has one run at a time until it is known to build. */
  private void run(List<Revision> round, BiConsumer<Revision, Outcome> listener) throws Stopped {
    List<Revision> left = round;
    while (!left.isEmpty()) {
      List<Revision> now = new ArrayList<>();
      List<Revision> later = new ArrayList<>();
      Set<String> building = new HashSet<>();
      for (Revision run : left) {
        if (unbuildable.contains(run.commit())) {
          listener.accept(run, Outcome.UNRESOLVED);
        } else {
          (built.contains(run.commit()) || building.add(run.commit()) ? now : later).add(run);
        }
      }
      runAtOnce(now, listener);
      left = later;
    }
  }

  private void runAtOnce(List<Revision> runs, BiConsumer<Revision, Outcome> listener)
      throws Stopped {
    Set<Revision> fresh = new HashSet<>(runs);
    fresh.removeIf(run -> session.known(run).isPresent());
    for (Revision run : fresh) {
      learnAgain(run.test());
    }
    // Neither another test nor a failure says how long a test takes to pass.
    session.expectFirstRuns(runs.stream().anyMatch(run -> !passed.contains(run.test())));
    try {
      session.run(asking(interleaved(runs), 0), 0, event -> {});
    } finally {
      for (Revision run : runs) {
        Optional<Outcome> outcome = session.known(run);
        if (outcome.isPresent()) {
          note(run, outcome.get(), fresh.contains(run));
          listener.accept(run, outcome.get());
        }
      }
    }
  }

  private void note(Revision run, Outcome outcome, boolean isFresh) {
    if (outcome != Outcome.UNRESOLVED || criteria.isBuilt(run.commit())) {
      built.add(run.commit());
    } else if (isFresh) {
      unbuildable.add(run.commit());
    }
    if (outcome == Outcome.PASS) {
      passed.add(run.test());
    }
    boolean isFirst = run.serial() == FIRST_SERIAL && run.commit().equals(scope.bad());
    if (isFirst && !isFresh && session.isResumed() && outcome == Outcome.FAIL) {
      toLearn.add(run.test());
    }
  }

  private void learnAgain(Optional<String> test) throws Stopped {
    if (toLearn.remove(test)) {
      failAgain(test, scope.bad());
    }
  }

  private void failAgain(Optional<String> test, String version) throws Stopped {
    Revision run = apart(test, version);
    for (int i = 0; i < CommitRuns.TRIES_TO_FAIL && session.repeat(run) != Outcome.FAIL; i++) {
      // A flaky test may need several tries.
    }
  }

  /** The runs of one build take turns in its tree, so jobs are best spread over the builds. */
  private List<Revision> interleaved(List<Revision> runs) {
    Map<String, Integer> seen = new HashMap<>();
    Map<Revision, Integer> turns = new HashMap<>();
    runs.forEach(run -> turns.put(run, seen.merge(run.commit(), 1, Integer::sum)));
    Comparator<Revision> order =
        scope.jobs() > 1
            ? Comparator.comparing(run -> turns.getOrDefault(run, 0))
            : Comparator.comparing(Revision::commit);
    return runs.stream().sorted(order).toList();
  }

  private Search<Revision, Integer> asking(List<Revision> runs, int next) {
    if (next == runs.size()) {
      return new Search.Done<>(next);
    }
    Revision run = runs.get(next);
    String step = places.containsKey(run.commit()) ? "bisect" : "revert";
    return new Search.Ask<>(run, step, 0, outcome -> asking(runs, next + 1));
  }
}
