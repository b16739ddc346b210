package dev.ddmin.workflow.locate;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;

import dev.ddmin.coverage.Collector;
import dev.ddmin.coverage.Coverage;
import dev.ddmin.coverage.Line;
import dev.ddmin.coverage.Point;
import dev.ddmin.coverage.Sources;
import dev.ddmin.engine.Budget;
import dev.ddmin.engine.Digest;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Bytes;
import dev.ddmin.locate.Profile;
import dev.ddmin.locate.Ranking;
import dev.ddmin.locate.Spectrum;
import dev.ddmin.locate.Suspect;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Text;
import dev.ddmin.oracle.Trial;
import dev.ddmin.process.Confinement;
import dev.ddmin.process.Exit;
import dev.ddmin.request.FileInput;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.session.SearchRuntime;
import dev.ddmin.session.Session;
import dev.ddmin.session.SessionSpec;
import dev.ddmin.session.Status;
import dev.ddmin.store.Settings;
import dev.ddmin.workflow.reduce.ReduceRequest;
import dev.ddmin.workflow.reduce.ReduceResult;
import dev.ddmin.workflow.reduce.ReduceWorkflow;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** {@code ddmin locate}. */
public final class LocateWorkflow {
  public static final String NAME = "locate";
  private static final int RUNS = 300;
  // Of those, the checks of the two inputs take some, and so does the watch for a flaky failure.
  private static final int EXPERIMENTS = 280;
  private static final int FORCINGS = 80;

  private final LocateRequest request;
  private final SearchRuntime runtime;
  private final Sources sources;
  private final Collector collector;

  private LocateWorkflow(LocateRequest request, SearchRuntime runtime) throws IOException {
    this.request = request;
    this.runtime = runtime;
    FileInput input = request.input();
    sources =
        new Sources(
            request.sources(),
            Stream.concat(Stream.of(input), request.passing().stream())
                .flatMap(file -> file.path().stream())
                .toList());
    Path here = Path.of("").toRealPath();
    List<Path> origins =
        Stream.of(here, here.resolve(input.directory()).normalize()).distinct().toList();
    collector = new Collector(sources, origins, request.coverage());
  }

  public static LocateResult run(LocateRequest request, SearchRuntime runtime)
      throws IOException, Stopped {
    if (runtime.resources().workers().isRemote()) {
      throw Problem.usage("coverage is read on this machine alone; drop --worker and --slurm");
    }
    return new LocateWorkflow(request, runtime).run();
  }

  private LocateResult run() throws IOException, Stopped {
    requireCoverage();
    ReduceResult reduction = reduce();
    LocateResult result =
        new LocateResult(reduction, request.input().name(), Optional.empty(), Status.INTERRUPTED);
    if (reduction.conclusion().status() != Status.INTERRUPTED) {
      try {
        result = locate(reduction);
      } catch (Stopped e) {
        result =
            new LocateResult(reduction, request.input().name(), Optional.empty(), Status.of(e));
      }
    }
    if (result.status() != Status.COMPLETE) {
      runtime.keepFinished();
    }
    return result;
  }

  /** Before a reduction that may be long. If the original does not fail, that says why. */
  private void requireCoverage() throws IOException, Stopped {
    Recorder recorder = new Recorder(collector, sources);
    SearchRequest search = request.search();
    try (Session<Variant> session =
        new Session<>(
            spec(search.oracle(), request.input(), recorder, Optional.of((variant, trial) -> {})),
            runtime)) {
      session.beginSurvey();
    }
    recorder
        .latestFailing()
        .filter(run -> !run.test().exit().equals(Exit.status(127)))
        .ifPresent(run -> collector.settle(run, warning -> {}));
  }

  /** It gets half of a budget at least, and leaves the neighbours theirs. */
  private ReduceResult reduce() throws IOException, Stopped {
    runtime.holdBack(
        new Budget(Math.min(RUNS, runtime.runsLeft() / 2), runtime.timeLeft().dividedBy(2)));
    ReduceResult reduction =
        ReduceWorkflow.run(
            new ReduceRequest(
                request.search().with(Recorder.discarding(collector)),
                request.input(),
                request.strategy(),
                request.allowEmpty(),
                false,
                Optional.empty(),
                Optional.empty()),
            runtime);
    runtime.holdBack(new Budget(0, Duration.ZERO));
    return reduction;
  }

  private LocateResult locate(ReduceResult reduction) throws IOException, Stopped {
    FileInput reduced = request.input().with((Bytes) reduction.best());
    OracleSpec given = request.search().oracle();
    OracleSpec oracle = reduction.conclusion().flakiness().isPresent() ? given.asFlaky() : given;
    Recorder recorder = new Recorder(collector, sources);
    runtime
        .observer()
        .notice(
            "reduced to "
                + Text.count(reduced.bytes().size(), "byte")
                + "; now running that and its neighbours with coverage");
    try (Session<Variant> session =
            new Session<>(spec(oracle, reduced, recorder, Optional.empty()), runtime);
        Experiments experiments = new Experiments(session, recorder, runtime)) {
      reproduce(session);
      Collector.Covered failing = recorder.latestFailing().orElseThrow();
      List<String> tools = collector.settle(failing, runtime.observer()::notice);
      Coverage coverage = failing.coverage();
      recorder.countAt(coverage);
      Profile first = new Profile(reduced.bytes(), FAIL, Bytes.wrap(coverage.countsAt(coverage)));
      Spectrum spectrum = new Spectrum(coverage.points(), first);
      experiments.keepLog(request, digest(spectrum, reduced.bytes()));
      Intervention intervention = new Intervention(experiments, spectrum);
      Status status = reduction.conclusion().status();
      try {
        boolean forces = mayForce(spectrum);
        new Exploration(request, experiments, spectrum, runtime, session.progress())
            .run(reduction.history(), sources, EXPERIMENTS - (forces ? FORCINGS : 0));
        requireControls(spectrum, reduction);
        if (forces && !spectrum.runs(PASS).isEmpty()) {
          List<Line> suspects =
              new Ranking(spectrum, coverage.stack(), List.of(), sources::read)
                  .lines().stream()
                      .map(Suspect::line)
                      .filter(line -> collector.canSubstitute(line.file()))
                      .toList();
          intervention.run(
              suspects,
              sources,
              runtime.observer()::notice,
              Math.min(EXPERIMENTS, experiments.asked() + FORCINGS));
        }
      } catch (Stopped e) {
        status = Status.of(e);
      }
      if (status == Status.COMPLETE) {
        experiments.finish();
      }
      Ranking ranking =
          new Ranking(spectrum, coverage.stack(), intervention.causes(), sources::read);
      return new LocateResult(
          reduction,
          reduced.name(),
          Optional.of(new LocateResult.Answer(ranking, spectrum, sources, tools)),
          status);
    }
  }

  private static void reproduce(Session<Variant> session) throws IOException, Stopped {
    try {
      session.reproduce();
    } catch (Problem problem) {
      throw problem.reason != Problem.Reason.NOT_REPRODUCED
          ? problem
          : new Problem(
              problem.reason,
              "the reduced input fails, but not while its coverage is taken. That is slower, and"
                  + " has a JVM print a line of its own; allow for both in the test.\n"
                  + problem.message());
    }
  }

  /** A program whose conditions are forced may do anything, so its runs must be confined. */
  private boolean mayForce(Spectrum spectrum) {
    return request.forcing()
        && !request.search().oracle().unconfined()
        && Confinement.isPossible()
        && spectrum.points().stream()
            .map(Point::file)
            .distinct()
            .anyMatch(collector::canSubstitute);
  }

  private static void requireControls(Spectrum spectrum, ReduceResult reduction) {
    if (spectrum.controls().isEmpty()) {
      throw new Problem(
          Problem.Reason.NO_PASSING_INPUT,
          "no input near the reduced one passes, so there is nothing to compare the failing runs"
              + " with.\n"
              + "Give an input that passes with --passing, and add --resume to keep the reduction."
              + reduction.output().map(path -> " Its result is " + path + ".").orElse(""));
    }
  }

  /** Of all that the counts of a run depend on, as far as that can be seen. */
  private Digest digest(Spectrum spectrum, Bytes reduced) {
    Stream<String> files =
        spectrum.points().stream()
            .map(Point::file)
            .distinct()
            .map(file -> Digest.of(sources.read(file).bytes()).hash());
    Stream<String> points =
        spectrum.points().stream().map(point -> point.line() + " " + point.branch());
    return Digest.of(
        Stream.of(
                Stream.of(Digest.of(reduced).hash(), request.coverage().orElse("")), files, points)
            .flatMap(words -> words)
            .toList());
  }

  private static SessionSpec<Variant> spec(
      OracleSpec oracle,
      FileInput input,
      Recorder recorder,
      Optional<BiConsumer<Variant, Trial>> reader)
      throws IOException {
    return new SessionSpec<>(
        NAME,
        new SearchRequest(oracle, Optional.empty(), false, false).with(recorder),
        input,
        new Variant(input.bytes()),
        oracle.workspaces(input, input.contents().taking(Variant::input)),
        Settings.NONE,
        Variant::digest,
        reader);
  }
}
