package dev.ddmin.session;

import dev.ddmin.core.Outcome;
import dev.ddmin.engine.Engine;
import dev.ddmin.engine.Verdict;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Text;
import dev.ddmin.oracle.CommandOracle;
import dev.ddmin.oracle.Criterion;
import dev.ddmin.oracle.Hints;
import dev.ddmin.oracle.Limits;
import dev.ddmin.oracle.LocalExecutor;
import dev.ddmin.oracle.Protocol;
import dev.ddmin.oracle.Trial;
import dev.ddmin.oracle.TrialExecutor;
import dev.ddmin.oracle.remote.NoWorkers;
import dev.ddmin.oracle.remote.OracleFiles;
import dev.ddmin.oracle.remote.RemoteExecutor;
import dev.ddmin.oracle.remote.WorkerCheck;
import dev.ddmin.oracle.signature.Learner;
import dev.ddmin.oracle.workspace.WorkspaceProvider;
import dev.ddmin.process.Exit;
import dev.ddmin.request.Input;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.request.Workers;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The oracle that the options describe, with all that it needs to run, here or on workers. */
final class SessionOracle<C extends Candidate> implements AutoCloseable {

  final Learner learner;
  final Protocol protocol;
  final Limits limits;
  final NearbyFiles nearby;
  final CommandOracle<C> oracle;
  private final WorkspaceProvider<C> workspaces;
  private final SearchRuntime runtime;
  private final Optional<BiConsumer<C, Trial>> reader;
  private final int jobs;
  private final boolean reduces;
  private final Optional<RemoteExecutor<C>> remote;
  private volatile boolean searching;
  private int cutOffSinceGain;
  private int cutOffEarlier;

  /** Runs nothing yet. */
  SessionOracle(SessionSpec<C> spec, SearchRuntime runtime) throws IOException {
    this.runtime = runtime;
    workspaces = spec.workspaces();
    OracleSpec options = spec.oracle();
    Workers workers = runtime.resources().workers();
    if (workers.isRemote()) {
      workers.check(options, spec.input());
    }
    learner = options.failure().learner(spec.input());
    reader = spec.reader();
    Criterion learning =
        reader.isPresent() ? options.failure().withoutLearning(spec.input()) : learner;
    protocol =
        options
            .protocol(spec.input(), spec.criterion(learning), workers.isRemote())
            .with(spec.request().instrument());
    limits = options.limits(reader.isPresent());
    reduces = spec.reduces();
    jobs = runtime.resources().jobsFor(options);
    SearchRuntime.Host host = runtime.host(workspaces.withheldVariables());
    remote = workers.isRemote() ? Optional.of(connect(spec, host)) : Optional.empty();
    nearby = new NearbyFiles(options, spec.input(), workspaces.sharesBuilds(), runtime);
    oracle = new CommandOracle<>(remote.isPresent() ? remote.get() : local(spec, host), limits);
  }

  private TrialExecutor<C> local(SessionSpec<C> spec, SearchRuntime.Host host) throws IOException {
    LocalExecutor.Host machine =
        new LocalExecutor.Host(host.runner(), host.scratch(), runtime.confinement(spec.oracle()));
    return nearby.providedTo(
        new LocalExecutor<>(
            machine, protocol, workspaces, candidate -> isUsersOwn(candidate, spec)),
        () -> spec.criterion(spec.oracle().failure().learner(spec.input())));
  }

  /** The original, or the passing end of a search between two. */
  private boolean isUsersOwn(C candidate, SessionSpec<C> spec) {
    return candidate.equals(spec.original())
        || !(searching || reduces || spec.oracle().takesWords() || candidate.equals(Bytes.EMPTY));
  }

  private RemoteExecutor<C> connect(SessionSpec<C> spec, SearchRuntime.Host host)
      throws IOException {
    RemoteExecutor.Task<C> task =
        new RemoteExecutor.Task<>(
            protocol,
            workspaces.withoutHelpers(),
            pack(spec.oracle(), spec.input(), host),
            !spec.oracle().hasCwd(),
            Diagnosis::describe);
    Consumer<String> notices = runtime.observer()::notice;
    return new RemoteExecutor<>(
        runtime.resources().workers().routes(jobs, host.sockets(), notices),
        task,
        host.scratch(),
        host.runner(),
        notices);
  }

  private static OracleFiles pack(OracleSpec options, Input input, SearchRuntime.Host host)
      throws IOException {
    try {
      return new OracleFiles(
          options.programsToSend(),
          options.helperPlaces(input),
          options.helpers(),
          file -> file.equals(host.root()) || input.holds(file.toString()),
          host.scratch().next());
    } catch (CharConversionException e) {
      throw new Problem(Problem.Reason.BAD_ORACLE, String.valueOf(e.getMessage()));
    }
  }

  /**
   * One run, timed by its commands alone. When the last worker is lost in a search, it has that
   * stopped, so that the best so far is delivered; the runtime throws when it is closed.
   */
  Optional<Verdict> test(C candidate, Engine<C> engine) {
    try {
      Optional<Trial> run = oracle.trial(candidate);
      run.ifPresent(trial -> reader.ifPresent(each -> each.accept(candidate, trial)));
      Optional<Verdict> verdict = run.map(trial -> verdict(candidate, trial));
      remote.ifPresent(
          workers ->
              workers.report((tested, trial) -> engine.addUnasked(tested, verdict(tested, trial))));
      return verdict;
    } catch (UncheckedIOException e) {
      if (searching && e.getCause() instanceof NoWorkers none) {
        runtime.lose(none);
        engine.interrupt();
        return Optional.empty();
      }
      throw e;
    }
  }

  /** How many runs there is room for just now. */
  int jobs() {
    return Math.min(jobs, remote.map(RemoteExecutor::capacity).orElse(jobs));
  }

  /** Workers start each run from a clean tree. */
  boolean sharesBuilds() {
    return workspaces.sharesBuilds() && remote.isEmpty();
  }

  /** Has every worker show what a starting check is about to look for. */
  void require(List<C> candidates, boolean fails, int tries, String complaint) {
    if (!searching) {
      WorkerCheck<C> check =
          new WorkerCheck<>(candidates, fails, tries, limits.frozen(), complaint);
      remote.ifPresent(workers -> workers.require(check));
    }
  }

  /** What is asked between the original and the search is the empty input, or the passing side. */
  void requireNoFailure(C candidate) {
    String what = reduces ? "the empty input" : "the passing side";
    require(List.of(candidate), false, 1, what + " fails there");
  }

  /** The starting checks are over. */
  void beginSearch() {
    searching = true;
    learner.enter(Learner.Phase.SEARCH);
    cutOffEarlier += cutOffSinceGain;
    cutOffSinceGain = 0;
    remote.ifPresent(RemoteExecutor::beginSearch);
  }

  /** What to add to the name of the failure. */
  String origin() {
    return remote
        .flatMap(RemoteExecutor::origin)
        .map(place -> " (learned on " + place + ")")
        .orElse("");
  }

  /** What to add to a description of the latest run. */
  String whereabouts() {
    return remote
        .map(
            workers ->
                "\nThat was on "
                    + workers.latestPlace()
                    + ", which gets only the candidate, the oracle's file and the --with paths.")
        .orElse("");
  }

  /** The search has moved on with this verdict. */
  void answered(Verdict verdict) {
    follow(verdict);
    cutOffSinceGain =
        verdict.outcome() == Outcome.FAIL ? 0 : cutOffSinceGain + (verdict.cutOff() ? 1 : 0);
  }

  /** Why the answers after a search's last gain prove nothing, if it is so. */
  Optional<String> unproven() {
    int cutOff = cutOffEarlier + cutOffSinceGain;
    return cutOff > 0
        ? Optional.of(
            Text.count(cutOff, "candidate")
                + " ran into the automatic time limit. With --timeout, you say how long is too"
                + " long.")
        : Optional.of("some runs were denied a file.").filter(any -> runtime.hasDenied());
  }

  /** Follows a verdict with the time limit. */
  void follow(Verdict verdict) {
    if (sharesBuilds()) {
      limits.followSlowest(verdict.outcome(), verdict.time());
    } else if (verdict.outcome() == Outcome.FAIL) {
      limits.follow(verdict.time());
    }
  }

  void beginLastChecks() {
    learner.enter(Learner.Phase.CHECKS);
    limits.confirm();
    workspaces.beginLastChecks();
  }

  @Override
  public void close() {
    remote.ifPresent(RemoteExecutor::close);
  }

  private Verdict verdict(C candidate, Trial trial) {
    // No other search reads hints.
    List<Integer> hints =
        reduces ? Hints.of(candidate, trial.execution(), trial.site()) : List.of();
    boolean cutOff = limits.isAutomatic() && trial.execution().exit().equals(Exit.TIMED_OUT);
    return new Verdict(trial.outcome(), time(trial), hints, cutOff);
  }

  private static Duration time(Trial trial) {
    return trial
        .execution()
        .time()
        .plus(trial.before().map(SessionOracle::time).orElse(Duration.ZERO));
  }
}
