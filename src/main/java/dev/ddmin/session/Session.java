package dev.ddmin.session;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.search.Search;
import dev.ddmin.engine.Budget;
import dev.ddmin.engine.Digest;
import dev.ddmin.engine.Engine;
import dev.ddmin.engine.Event;
import dev.ddmin.engine.FlakySearchRunner;
import dev.ddmin.engine.Stopped;
import dev.ddmin.engine.Verdict;
import dev.ddmin.input.Candidate;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.oracle.signature.SameFailure;
import dev.ddmin.store.ResumeStore;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One oracle with its engine and its journal, and the checks that frame every search. */
public final class Session<C extends Candidate> implements AutoCloseable {
  private final SessionSpec<C> spec;
  private final SearchRuntime runtime;
  private final SessionOracle<C> runs;
  private final ResumeStore store;
  private final Progress progress;
  private final Engine<C> engine;
  private final Checks<C> checks;
  private final OracleWarnings warnings;
  private final Learning learning;
  // What earlier sessions have left.
  private final Budget budget;
  // There is none until something has failed.
  private @Nullable FlakySearchRunner<C> repeater;
  private boolean beganSteady;
  private boolean buildsAreStale;

  private Consumer<Event<C>> follower = event -> {};

  /** Starts a session, which has run nothing yet. */
  public Session(SessionSpec<C> spec, SearchRuntime runtime) throws IOException {
    this.spec = spec;
    this.runtime = runtime;
    budget = new Budget(runtime.runsLeft(), runtime.timeLeft());
    warnings = new OracleWarnings(spec.oracle(), runtime);
    runs = new SessionOracle<>(spec, runtime);
    learning = new Learning(runs.learner, runs.protocol, runtime);
    Digest digest = spec.digester().apply(spec.original());
    try {
      store = runtime.openStore(spec, digest);
    } catch (IOException | RuntimeException e) {
      runs.close();
      throw e;
    }
    progress = runtime.observer().watch(runs.oracle::timeouts);
    // The original may be huge, and comparing is much quicker than hashing.
    Function<C, Digest> digester =
        candidate -> candidate.equals(spec.original()) ? digest : spec.digester().apply(candidate);
    engine = new Engine<>(this::test, digester, store.cache(), runs::jobs, this::dispatch);
    checks = new Checks<>(spec.oracle(), runs, engine);
    runtime.onInterruption(engine::interrupt);
    runtime.statistics().startAt(spec.original());
  }

  /** Before the first run. Of a command's several sessions, only the first warns. */
  public void warn() {
    warnings.beforeFirstRun();
  }

  /** Makes sure that the original fails, and says how. */
  public void reproduce() throws IOException, Stopped {
    reproduce(List.of(spec.original()));
  }

  /** Tries these in turn until one fails, says how, and returns it. */
  public C reproduce(List<C> ends) throws IOException, Stopped {
    warn();
    // However little earlier sessions have left, this one gets as far as its first result.
    engine.limit(new Budget(Budget.UNLIMITED.runs(), runtime.resources().budget().time()));
    C end = checks.firstFailing(ends, diagnosis(), why -> giveUp(Reason.NOT_REPRODUCED, why));
    learnFailure(() -> repeat(end));
    repeater = new FlakySearchRunner<>(engine, end, spec.oracle().flaky(), warnings::announce);
    if (runs.sharesBuilds() || spec.oracle().failure().outOfMemory()) {
      // A stale build makes runs disagree too, and so does a peak that is only just seen.
      repeater.stopWatching();
    }
    return end;
  }

  /** Begins a survey with the original's run. If that fails, it must on every worker. */
  public void beginSurvey() throws Stopped {
    warn();
    engine.limit(budget);
    checks.firstOfSurvey(spec.original());
  }

  /** Begins a search that learns no failure of its own with this run, whatever its outcome. */
  public void checkFirst(C candidate) throws Stopped {
    repeat(candidate);
    runs.nearby.bind(store);
  }

  /** Learns from the latest check and its repeats, and says how it failed, if it really did. */
  public void learnFailure(Repetition original) throws Stopped {
    learning.repeat(original, spec.oracle());
    Optional<String> objection =
        diagnosis().missingFile(runs.oracle.latest()).or(runs.learner::objection);
    if (objection.isPresent()) {
      throw giveUp(Reason.NOT_REPRODUCED, objection.get());
    }
    runs.nearby.bind(store);
    learning.announce(runs.oracle.latest(), runs.origin());
  }

  /** Runs a search within the budget, less some runs for the last checks. */
  public <R> R run(Search<C, R> search, int heldBack, Consumer<Event<C>> listener) throws Stopped {
    runs.beginSearch();
    begin(budgetLess(heldBack), listener);
    return repeater == null ? engine.run(search) : repeater.run(search);
  }

  /** As {@link #run}, for a search whose questions after its last gain prove its result. */
  public <R> R reduce(Supplier<Search<C, R>> first, int heldBack, Consumer<Event<C>> listener)
      throws Stopped {
    runs.beginSearch();
    begin(budgetLess(heldBack), listener);
    return Objects.requireNonNull(repeater).reduce(engine.compute(first));
  }

  /** The outcome of one candidate, from the cache if it is there. */
  public Outcome outcome(C candidate, int heldBack) throws Stopped {
    return outcome(candidate, budgetLess(heldBack));
  }

  public Outcome outcome(C candidate, Budget limit) throws Stopped {
    runs.requireNoFailure(candidate);
    begin(limit, event -> {});
    // The journal has the outcome, but not what the run taught.
    if (isResumed() && runs.learner.learnsFrom(candidate) && known(candidate).isPresent()) {
      engine.check(candidate, Checks.STEP);
    }
    return Objects.requireNonNull(repeater).outcome(candidate, Checks.STEP);
  }

  void beginRound() {
    beganSteady = repeater != null && !repeater.isFlaky();
  }

  /** Whether the oracle has turned out flaky since this round of {@link SearchLoop} began. */
  public boolean isNewlyFlaky() {
    return beganSteady && isFlaky();
  }

  public boolean isFlaky() {
    return repeater != null && repeater.isFlaky();
  }

  /** From now on searches repeat their runs, at the rate that this candidate shows. */
  public void takeForFlaky(C failing) {
    repeater = new FlakySearchRunner<>(engine, failing, true, warnings::announce);
  }

  /** Whether a run may build on what an earlier one left. */
  public boolean reusesBuilds() {
    return runs.sharesBuilds() && !buildsAreStale;
  }

  /** What earlier runs left has misled the oracle, so each run now gets a clean tree. */
  public void distrustBuilds() {
    buildsAreStale = true;
    beginLastChecks();
  }

  /** As {@link dev.ddmin.oracle.Limits#expectFirstRuns}. */
  public void expectFirstRuns(boolean areFirst) {
    runs.limits.expectFirstRuns(areFirst);
  }

  /** Lifts the budget and lengthens the time limit, for the checks of what is delivered. */
  public void beginLastChecks() {
    begin(Budget.UNLIMITED, event -> {});
    // What stays within the limit this time was near it, not flaky.
    beganSteady = beganSteady && !spec.oracle().failure().isAtLimit();
    runs.beginLastChecks();
  }

  /** Whether fresh runs give this outcome, at least once in a few tries. */
  public boolean shows(C candidate, Outcome expected) throws Stopped {
    Optional<Integer> patience = Optional.ofNullable(repeater).flatMap(FlakySearchRunner::patience);
    int unmeasured = isFlaky() && expected == FAIL ? Checks.FLAKY_TRIES : 0;
    return checks.shows(candidate, expected, Math.max(Checks.TRIES, patience.orElse(unmeasured)))
        && (expected == FAIL
            || patience.isEmpty()
            || outcome(candidate, Budget.UNLIMITED) == expected);
  }

  /**
   * Runs a candidate that has just failed a few times more, in case the oracle sometimes fails for
   * nothing. If one of these runs disagrees, the oracle {@link #isNewlyFlaky}.
   *
   * @return whether all of them were made, and failed
   */
  public boolean failsSteadily(C candidate) throws Stopped {
    // A learned failure is less likely to show by chance, and has had a run more at the start.
    int wanted = spec.oracle().learnsFailure() ? Checks.TRIES : Checks.TRIES + 1;
    while (!isFlaky() && !spec.oracle().failure().isAtLimit() && runtime.runsLeft() > 0) {
      if (runsOf(candidate).orElseThrow().failures() >= wanted) {
        return true;
      }
      repeat(candidate);
    }
    return false;
  }

  /** It throws unless the original still fails. */
  public void requireNoOutage() throws Stopped {
    if (!shows(spec.original(), FAIL)) {
      throw Objects.requireNonNull(repeater).outage(Checks.TRIES);
    }
  }

  /** The outcome of a fresh run, which a starting check may have whatever the budget. */
  public Outcome check(C candidate) throws Stopped {
    runs.requireNoFailure(candidate);
    return repeat(candidate);
  }

  public Optional<Outcome> known(C candidate) {
    return runsOf(candidate).map(Verdict::outcome);
  }

  public Optional<Verdict> runsOf(C candidate) {
    return store.cache().get(spec.digester().apply(candidate));
  }

  /** As {@link #check}, for a candidate that may well fail. */
  public Outcome repeat(C candidate) throws Stopped {
    engine.limit(Budget.UNLIMITED);
    return engine.check(candidate, Checks.STEP).outcome();
  }

  /** How the result fails, if the request wants to know. That may take a run. */
  public Optional<Witness> witness(C result) {
    return spec.request().wantsWitness() ? Optional.of(checks.witness(result)) : Optional.empty();
  }

  /** Describes the latest check. */
  public String lastRun() {
    return diagnosis().describeSides(runs.oracle.latest());
  }

  public boolean isResumed() {
    return store.resumed();
  }

  /** Whether it resumes a search of another version, which a replay would not catch up with. */
  public boolean isMigrated() {
    return store.migrated();
  }

  /** Whether the search that is being resumed saw this candidate fail. */
  public boolean resumesFrom(C candidate) {
    return isResumed() && known(candidate).equals(Optional.of(FAIL));
  }

  public Progress progress() {
    return progress;
  }

  /** Counts and shows a new best, which this step has found. */
  public void gain(String step, Candidate best) {
    runtime.statistics().gain(step, best);
    progress.showBest(best);
  }

  public Diagnosis diagnosis() {
    return new Diagnosis(
        spec.oracle(), runs.protocol, spec.input(), runtime.resources().workers().isRemote());
  }

  public List<SameFailure.Other> otherCrashes() {
    return runs.learner.others();
  }

  /** The problem to throw when the search cannot begin. */
  public Problem giveUp(Reason reason, String message) {
    if (!store.resumed()) {
      store.discard();
    }
    return new Problem(reason, message);
  }

  /** Call it when the result files are written. */
  public Conclusion conclude(Status status, Optional<Witness> witness) {
    checks.tellLastFailure(learning::conclude);
    boolean complete = status == Status.COMPLETE;
    if (complete) {
      runtime.finish(store);
    }
    Optional<Flakiness> flakiness =
        Optional.ofNullable(repeater).flatMap(FlakySearchRunner::report).map(Flakiness::of);
    boolean disagree = flakiness.isEmpty() && complete && isFlaky() && !spec.oracle().flaky();
    return new Conclusion(status, flakiness, disagree, runs.unproven(), witness);
  }

  @Override
  public void close() {
    progress.close();
    engine.close();
    store.close();
    runs.close();
  }

  private Budget budgetLess(int heldBack) {
    return new Budget(budget.runs() - heldBack - runs.nearby.runs(), budget.time());
  }

  private Optional<Verdict> test(C candidate) {
    return runs.test(candidate, engine);
  }

  private void dispatch(Event<C> event) {
    if (event instanceof Event.Answered<C> answer) {
      runs.answered(answer.verdict());
    } else if (event instanceof Event.Ended<C> run && runs.sharesBuilds()) {
      run.verdict().ifPresent(runs::follow);
    }
    follower.accept(event);
    runtime.statistics().accept(event);
    runtime.observer().accept(event);
    progress.accept(event);
  }

  private void begin(Budget limit, Consumer<Event<C>> listener) {
    engine.limit(limit);
    follower = listener;
  }
}
