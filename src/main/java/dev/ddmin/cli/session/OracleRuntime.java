package dev.ddmin.cli.session;

import dev.ddmin.cli.file.Input;
import dev.ddmin.cli.option.OracleOptions;
import dev.ddmin.cli.option.WorkerOptions;
import dev.ddmin.core.Outcome;
import dev.ddmin.engine.Engine;
import dev.ddmin.engine.Verdict;
import dev.ddmin.input.Candidate;
import dev.ddmin.message.Problem;
import dev.ddmin.oracle.CommandOracle;
import dev.ddmin.oracle.Hints;
import dev.ddmin.oracle.Limits;
import dev.ddmin.oracle.Protocol;
import dev.ddmin.oracle.Trial;
import dev.ddmin.oracle.TrialExecutor;
import dev.ddmin.oracle.layout.Scratch;
import dev.ddmin.oracle.layout.WorkspaceProvider;
import dev.ddmin.oracle.remote.NoWorkers;
import dev.ddmin.oracle.remote.OracleFiles;
import dev.ddmin.oracle.remote.RemoteExecutor;
import dev.ddmin.oracle.remote.WorkerCheck;
import dev.ddmin.oracle.signature.SameFailure;
import dev.ddmin.process.Runner;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The oracle that the options describe, with all that it needs to run, here or on workers. */
final class OracleRuntime<C extends Candidate> implements AutoCloseable {
  // A socket's path has about 100 bytes, of which ssh needs some, and reads % and quotes in it.
  private static final String FIT_FOR_SOCKETS = "[\\w./-]{1,70}";

  final SameFailure sameFailure;
  final Protocol protocol;
  final Limits limits;
  final CommandOracle<C> oracle;
  private final WorkspaceProvider<C> layout;
  private final Runner runner;
  private final Scratch scratch;
  private final int jobs;
  private final boolean reduces;
  private final Optional<RemoteExecutor<C>> crew;
  private volatile boolean searching;
  private volatile @Nullable NoWorkers loss;

  /** Runs nothing yet. */
  OracleRuntime(SearchCommand command, Input input, WorkspaceProvider<C> layout, Context context)
      throws IOException {
    this.layout = layout;
    OracleOptions options = command.oracle;
    WorkerOptions workers = command.search.workers;
    if (workers.isRemote()) {
      workers.check(options, input);
    }
    sameFailure = new SameFailure(input.name());
    protocol = options.protocol(input, sameFailure, workers.isRemote());
    limits = options.limits();
    reduces = command.name().equals("reduce");
    jobs = command.search.jobs(options.sharesDirectory());
    Path root = Scratch.newRoot();
    boolean fits = !workers.isRemote() || root.toString().matches(FIT_FOR_SOCKETS);
    Path sockets = fits ? root : Path.of("/tmp", root.getFileName() + "-ssh");
    List<Path> litter = new ArrayList<>(context.outputs().drafts());
    litter.addAll(List.of(root, sockets));
    runner = new Runner(litter, layout.withheldVariables());
    scratch = new Scratch(root);
    if (!fits) {
      Files.createDirectory(
          sockets,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }
    if (workers.isRemote()) {
      OracleFiles kit = pack(options, input, root);
      RemoteExecutor.Task<C> task =
          new RemoteExecutor.Task<>(
              protocol, layout.withoutHelpers(), kit, !options.hasCwd(), Diagnosis::describe);
      crew =
          Optional.of(
              new RemoteExecutor<>(
                  workers.routes(jobs, sockets, context.console()::notice),
                  task,
                  scratch,
                  runner,
                  context.console()::notice));
    } else {
      crew = Optional.empty();
    }
    TrialExecutor<C> here = TrialExecutor.here(protocol, layout, scratch, runner);
    oracle = new CommandOracle<>(crew.isPresent() ? crew.get() : here, limits);
  }

  private OracleFiles pack(OracleOptions options, Input input, Path root) throws IOException {
    try {
      return new OracleFiles(
          options.programsToSend(),
          options.helperPlaces(input),
          options.helpers(),
          file -> file.equals(root) || input.holds(file.toString()),
          scratch.next());
    } catch (IOException e) {
      runner.close();
      scratch.close();
      if (e instanceof CharConversionException) {
        throw new Problem(Problem.Reason.BAD_ORACLE, String.valueOf(e.getMessage()));
      }
      throw e;
    }
  }

  /**
   * One run, timed by its commands alone. When the last worker is lost in a search, it has that
   * stopped, so that the best so far is delivered; {@link #close} then throws.
   */
  Optional<Verdict> test(C candidate, Engine<C> engine) {
    try {
      Optional<Verdict> verdict = oracle.trial(candidate).map(trial -> verdict(candidate, trial));
      crew.ifPresent(
          workers ->
              workers.report((tested, trial) -> engine.overhear(tested, verdict(tested, trial))));
      return verdict;
    } catch (UncheckedIOException e) {
      if (searching && e.getCause() instanceof NoWorkers none) {
        loss = none;
        engine.interrupt();
        return Optional.empty();
      }
      throw e;
    }
  }

  /** How many runs there is room for just now. */
  int jobs() {
    return Math.min(jobs, crew.map(RemoteExecutor::capacity).orElse(jobs));
  }

  /** Workers start each run from a clean tree. */
  boolean sharesBuilds() {
    return layout.sharesBuilds() && crew.isEmpty();
  }

  /** Has every worker show what a starting check is about to look for. */
  void require(List<C> candidates, boolean fails, int tries, String complaint) {
    if (!searching) {
      WorkerCheck<C> proof =
          new WorkerCheck<>(candidates, fails, tries, limits.frozen(), complaint);
      crew.ifPresent(workers -> workers.require(proof));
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
    crew.ifPresent(RemoteExecutor::beginSearch);
  }

  /** What to add to the name of the failure. */
  String origin() {
    return crew.flatMap(RemoteExecutor::origin)
        .map(place -> " (learned on " + place + ")")
        .orElse("");
  }

  /** What to add to a description of the latest run. */
  String whereabouts() {
    return crew.map(
            workers ->
                "\nThat was on "
                    + workers.latestPlace()
                    + ", which gets only the candidate, the oracle's file and the --with paths.")
        .orElse("");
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
    limits.confirm();
    layout.beginLastChecks();
  }

  @Override
  public void close() {
    crew.ifPresent(RemoteExecutor::close);
    runner.close();
    scratch.close();
    if (loss != null) {
      throw Problem.from(loss);
    }
  }

  private Verdict verdict(C candidate, Trial trial) {
    // No other search reads hints.
    List<Integer> hints =
        reduces ? Hints.of(candidate, trial.execution(), trial.site()) : List.of();
    return new Verdict(trial.outcome(), time(trial), hints);
  }

  private static Duration time(Trial trial) {
    return trial
        .execution()
        .time()
        .plus(trial.before().map(OracleRuntime::time).orElse(Duration.ZERO));
  }
}
