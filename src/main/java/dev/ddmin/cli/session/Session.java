package dev.ddmin.cli.session;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.cli.file.FileInput;
import dev.ddmin.cli.file.Input;
import dev.ddmin.cli.option.Settings;
import dev.ddmin.core.Outcome;
import dev.ddmin.core.search.Search;
import dev.ddmin.engine.Budget;
import dev.ddmin.engine.Digest;
import dev.ddmin.engine.Engine;
import dev.ddmin.engine.Event;
import dev.ddmin.engine.FlakySearchRunner;
import dev.ddmin.engine.Stopped;
import dev.ddmin.engine.Verdict;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.oracle.Trial;
import dev.ddmin.oracle.layout.WorkspaceProvider;
import dev.ddmin.oracle.signature.SameFailure;
import dev.ddmin.oracle.signature.Signature;
import dev.ddmin.report.Progress;
import dev.ddmin.report.bug.BugReportModel;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An engine on a rig, with the checks that frame every search. */
public final class Session<C extends Candidate> implements AutoCloseable {
  private static final int TRIES = 3;
  private static final int FLAKY_TRIES = 30;
  private static final String CHECK = "check";

  private final SearchCommand command;
  private final Input input;
  private final C original;
  private final Context context;
  private final OracleRuntime<C> rig;
  private final ResumeStore recall;
  private final Progress progress;
  private final Engine<C> engine;
  private final OracleWarnings doubts;
  // There is none until something has failed.
  private @Nullable FlakySearchRunner<C> sceptic;
  private boolean trusting;
  private @Nullable Witness<C> witness;
  private Consumer<Event<C>> follower = event -> {};

  /** The latest check that failed. */
  private record Witness<C>(C candidate, Trial trial) {}

  /**
   * Starts a session, which has run nothing yet.
   *
   * @param original the candidate that fails
   * @param settings the command's own options that the course of its search depends on
   */
  public Session(
      SearchCommand command,
      Input input,
      C original,
      WorkspaceProvider<C> layout,
      Settings settings,
      Context context)
      throws IOException {
    this.command = command;
    this.input = input;
    this.original = original;
    this.context = context;
    doubts = new OracleWarnings(command.oracle, context);
    rig = new OracleRuntime<>(command, input, layout, context);
    Digest digest = Digest.of(original);
    try {
      Identity identity = Identity.of(command, input, digest, settings);
      recall = ResumeStore.open(identity, command.search.resume, context);
    } catch (IOException | RuntimeException e) {
      rig.close();
      throw e;
    }
    progress = new Progress(context.console(), context.statistics());
    progress.showTimeouts(rig.oracle::timeouts);
    // The original may be huge, and comparing is much quicker than hashing.
    Function<C, Digest> digester =
        candidate -> candidate.equals(original) ? digest : Digest.of(candidate);
    engine = new Engine<>(this::test, digester, recall.cache(), rig::jobs, this::dispatch);
    context.interruption().onSignal(engine::interrupt);
    context.statistics().startAt(original);
  }

  /** A session for one file. */
  public static Session<Bytes> of(
      SearchCommand command, FileInput input, Settings settings, Context context)
      throws IOException {
    WorkspaceProvider<Bytes> layout = command.oracle.layout(input, input.contents());
    return new Session<>(command, input, input.bytes(), layout, settings, context);
  }

  /** Makes sure that the original fails, and says how. */
  public void reproduce() throws IOException, Stopped {
    reproduce(List.of(original));
  }

  /** Tries these in turn until one fails, says how, and returns it. */
  public C reproduce(List<C> ends) throws IOException, Stopped {
    doubts.warn();
    engine.limit(new Budget(Budget.UNLIMITED.runs(), command.search.budget(0).time()));
    int tries = command.oracle.flaky ? FLAKY_TRIES : TRIES;
    rig.require(ends, true, tries, "the original does not fail there as it should");
    try {
      for (int i = 0; i < tries; i++) {
        for (C end : ends) {
          if (shows(end, FAIL, 1)) {
            announceFailure();
            sceptic = new FlakySearchRunner<>(engine, end, command.oracle.flaky, doubts::announce);
            if (rig.sharesBuilds()) {
              // A stale build makes runs disagree too.
              sceptic.stopWatching();
            }
            return end;
          }
        }
      }
      throw giveUp(
          Reason.NOT_REPRODUCED,
          diagnosis().notReproduced(rig.oracle.latest()) + rig.whereabouts());
    } catch (Stopped e) {
      if (e.interrupted()) {
        throw e;
      }
      throw giveUp(
          Reason.NOT_REPRODUCED,
          "--max-time was up before the original failed. Allow more; if it hangs, see --hangs.");
    }
  }

  /** Says how the latest check failed, unless that was only for want of a file. */
  public void announceFailure() {
    Optional<String> missingFile = diagnosis().missingFile(rig.oracle.latest());
    if (missingFile.isPresent()) {
      throw giveUp(Reason.NOT_REPRODUCED, missingFile.get());
    }
    Optional<String> signature = rig.sameFailure.sought().map(Signature::toString);
    context.summary().put("signature", signature.orElse(null));
    signature.ifPresent(
        text -> context.console().notice("the failure to keep: " + text + rig.origin()));
  }

  /** Runs a search within the budget, less some runs for the last checks. */
  public <R> R run(Search<C, R> search, int heldBack, Consumer<Event<C>> listener) throws Stopped {
    rig.beginSearch();
    begin(command.search.budget(heldBack), listener);
    return sceptic == null ? engine.run(search) : sceptic.run(search);
  }

  /** As {@link #run}, for a search whose questions after its last gain prove its result. */
  public <R> R reduce(Supplier<Search<C, R>> first, int heldBack, Consumer<Event<C>> listener)
      throws Stopped {
    rig.beginSearch();
    begin(command.search.budget(heldBack), listener);
    return Objects.requireNonNull(sceptic).reduce(engine.compute(first));
  }

  /** The outcome of one candidate, from the cache if it is there. */
  public Outcome outcome(C candidate, int heldBack) throws Stopped {
    return outcome(candidate, command.search.budget(heldBack));
  }

  public Outcome outcome(C candidate, Budget budget) throws Stopped {
    rig.requireNoFailure(candidate);
    begin(budget, event -> {});
    return Objects.requireNonNull(sceptic).outcome(candidate, CHECK);
  }

  /** Starts searches and checks that have to be made again if {@link #isNewlyFlaky} after them. */
  public void beginRound() {
    trusting = sceptic != null && !sceptic.isFlaky();
  }

  public boolean isNewlyFlaky() {
    return trusting && isFlaky();
  }

  public boolean isFlaky() {
    return sceptic != null && sceptic.isFlaky();
  }

  /** From now on searches repeat their runs, at the rate that this candidate shows. */
  public void takeForFlaky(C failing) {
    sceptic = new FlakySearchRunner<>(engine, failing, true, doubts::announce);
  }

  /** Lifts the budget and lengthens the time limit, for the checks of what is delivered. */
  public void beginLastChecks() {
    begin(Budget.UNLIMITED, event -> {});
    // What ends within the longer limit was slow, not flaky.
    trusting = trusting && !command.oracle.failure.hangs();
    rig.beginLastChecks();
  }

  /** Whether fresh runs give this outcome, at least once in a few tries. */
  public boolean shows(C candidate, Outcome expected) throws Stopped {
    Optional<Integer> patience = Optional.ofNullable(sceptic).flatMap(FlakySearchRunner::patience);
    int unmeasured = isFlaky() && expected == FAIL ? FLAKY_TRIES : 0;
    return shows(candidate, expected, Math.max(TRIES, patience.orElse(unmeasured)))
        && (expected == FAIL
            || patience.isEmpty()
            || outcome(candidate, Budget.UNLIMITED) == expected);
  }

  private boolean shows(C candidate, Outcome expected, int tries) throws Stopped {
    for (int i = 0; i < tries; i++) {
      Verdict verdict = engine.check(candidate, CHECK);
      if (verdict.outcome() == expected) {
        rig.follow(verdict);
        witness = expected == FAIL ? new Witness<>(candidate, rig.oracle.latest()) : witness;
        return true;
      }
    }
    return false;
  }

  /** The outcome of a fresh run, which a starting check may have whatever the budget. */
  public Outcome check(C candidate) throws Stopped {
    rig.requireNoFailure(candidate);
    return repeat(candidate);
  }

  public Optional<Outcome> known(C candidate) {
    return runsOf(candidate).map(Verdict::outcome);
  }

  public Optional<Verdict> runsOf(C candidate) {
    return recall.cache().get(Digest.of(candidate));
  }

  /** As {@link #check}, for a candidate that may well fail. */
  public Outcome repeat(C candidate) throws Stopped {
    engine.limit(Budget.UNLIMITED);
    return engine.check(candidate, CHECK).outcome();
  }

  /** Tells a report how the result fails, which may take a run. */
  public void attest(C result, BugReportModel dossier) throws IOException {
    boolean seen = witness != null && witness.candidate.equals(result);
    try {
      engine.limit(Budget.UNLIMITED);
      seen = seen || shows(result, FAIL, FLAKY_TRIES);
    } catch (Stopped e) {
      // The user wants out, and an earlier run has to do.
    }
    rig.sameFailure.sought().ifPresent(signature -> dossier.failure(signature.toString()));
    if (witness != null) {
      if (!seen) {
        dossier.remark(
            BugReportModel.Section.OUTPUT, "This is from an earlier run, not from the result.");
      }
      new Reproduction(rig.protocol, witness.trial, command.oracle).addTo(dossier);
    }
  }

  /** Describes the latest check. */
  public String lastRun() {
    return Diagnosis.describe(rig.oracle.latest());
  }

  public boolean isResumed() {
    return recall.resumed();
  }

  /** Whether it resumes a search of another version, which a replay would not catch up with. */
  public boolean isMigrated() {
    return recall.migrated();
  }

  /** Whether the search that is being resumed saw this candidate fail. */
  public boolean resumesFrom(C candidate) {
    return isResumed() && known(candidate).equals(Optional.of(FAIL));
  }

  public Progress progress() {
    return progress;
  }

  public Diagnosis diagnosis() {
    return new Diagnosis(command.oracle, rig.protocol, input);
  }

  public List<SameFailure.Other> otherCrashes() {
    return rig.sameFailure.others();
  }

  /** The problem to throw when the search cannot begin. */
  public Problem giveUp(Reason reason, String message) {
    if (!recall.resumed()) {
      recall.discard();
    }
    return new Problem(reason, message);
  }

  /** Call it when the result is safely written. */
  public void finish(boolean complete) {
    if (sceptic != null) {
      doubts.conclude(sceptic, complete);
    }
    if (complete) {
      recall.discard();
    }
  }

  @Override
  public void close() {
    progress.close();
    engine.close();
    recall.close();
    rig.close();
  }

  private Optional<Verdict> test(C candidate) {
    return rig.test(candidate, engine);
  }

  private void dispatch(Event<C> event) {
    if (event instanceof Event.Answered<C> answer) {
      rig.follow(answer.verdict());
    } else if (event instanceof Event.Ended<C> run && rig.sharesBuilds()) {
      run.verdict().ifPresent(rig::follow);
    }
    follower.accept(event);
    context.statistics().accept(event);
    context.dossier().ifPresent(dossier -> dossier.accept(event, original.unit()));
    progress.accept(event);
  }

  private void begin(Budget budget, Consumer<Event<C>> listener) {
    engine.limit(budget);
    follower = listener;
  }
}
