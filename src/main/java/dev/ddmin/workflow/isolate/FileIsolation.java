package dev.ddmin.workflow.isolate;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;

import dev.ddmin.core.Difference;
import dev.ddmin.core.Outcome;
import dev.ddmin.core.search.Search;
import dev.ddmin.engine.Digest;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Unit;
import dev.ddmin.input.settings.KeyChange;
import dev.ddmin.isolate.Isolation;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.output.Diff;
import dev.ddmin.output.OutputFile;
import dev.ddmin.output.Outputs;
import dev.ddmin.request.FileInput;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.session.Goal;
import dev.ddmin.session.SearchLoop;
import dev.ddmin.session.SearchLoop.Ending;
import dev.ddmin.session.SearchRuntime;
import dev.ddmin.session.Session;
import dev.ddmin.session.SessionSpec;
import dev.ddmin.store.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The closest pair of a passing and a failing version of one file. */
final class FileIsolation implements Goal<Difference<Bytes>> {
  private static final int LAST_CHECKS = 2;
  private static final int REPEATS = 2;

  private record Destinations(
      Optional<OutputFile> passing, Optional<OutputFile> failing, Optional<OutputFile> diff) {}

  private final Session<Bytes> session;
  private final Difference<Bytes> ends;
  private final Optional<String> passingPath;
  private final Supplier<Search<Bytes, Difference<Bytes>>> search;
  private final SearchRuntime runtime;
  private Narrowing narrowing;
  private boolean holds = true;

  private FileIsolation(
      Session<Bytes> session,
      Difference<Bytes> ends,
      Optional<String> passingPath,
      Supplier<Search<Bytes, Difference<Bytes>>> search,
      SearchRuntime runtime) {
    this.session = session;
    this.runtime = runtime;
    this.ends = ends;
    this.passingPath = passingPath;
    this.search = search;
    narrowing = new Narrowing(ends);
  }

  static IsolateResult.OfFiles run(
      IsolateRequest.OfFiles sides, IsolateRequest request, SearchRuntime runtime)
      throws IOException, Stopped {
    FileInput input = sides.failing();
    Optional<FileInput> passing = sides.passing().map(FileInput::read);
    Bytes start = passing.map(FileInput::bytes).orElse(Bytes.EMPTY);
    if (start.equals(input.bytes())) {
      throw new Problem(
          Reason.BAD_INPUT, "the two sides are equal, so there is nothing to isolate");
    }
    Destinations files = claim(input, request.search(), runtime.outputs());
    Optional<SettingsPair> keyed =
        passing
            .filter(any -> request.by().isEmpty())
            .flatMap(file -> SettingsPair.of(file, input, runtime.observer()::notice));
    Settings settings =
        Settings.NONE.constants("by", request.by()).content("passing", Digest.of(start));
    try (Session<Bytes> session =
        new Session<>(
            SessionSpec.of(IsolateWorkflow.NAME, request.search(), input, settings), runtime)) {
      if (session.isResumed()) {
        adopt(files, input, session);
      }
      Difference<Bytes> ends = new Difference<>(start, input.bytes());
      FileIsolation goal =
          new FileIsolation(
              session,
              ends,
              sides.passing(),
              () ->
                  keyed
                      .map(SettingsPair::search)
                      .orElseGet(() -> Isolation.search(ends, request.by())),
              runtime);
      Ending<Difference<Bytes>> end = SearchLoop.run(session, goal);
      if (!goal.holds) {
        runtime
            .observer()
            .error(
                "the closest pair did not behave the same when tested again, so the oracle is"
                    + " flaky; keeping the two inputs as they were");
      }
      Difference<Bytes> pair = end.best();
      Bytes diff = diff(pair, input);
      write(files.passing, pair.passing());
      write(files.failing, pair.failing());
      write(files.diff, diff);
      Optional<List<KeyChange>> keys = keyed.map(both -> both.keys(pair));
      return new IsolateResult.OfFiles(
          input,
          pair,
          diff,
          files.diff.map(OutputFile::path),
          goal.holds && end.isComplete() ? minimalBy(keys, request.by()) : List.of(),
          keys,
          session.conclude(end.status(), session.witness(pair.failing())));
    }
  }

  @Override
  public void checkEnds() throws IOException, Stopped {
    session.reproduce();
    Outcome outcome = session.check(ends.passing());
    if (outcome == FAIL && passingPath.isEmpty()) {
      throw session.giveUp(Reason.EMPTY_FAILS, session.diagnosis().emptyFails());
    }
    if (outcome == FAIL) {
      throw session.giveUp(
          Reason.PASSING_FAILS,
          passingPath.get()
              + " fails too. Give --passing an input without the bug, and check that the"
              + " oracle reads the candidate.");
    }
    if (outcome != PASS) {
      throw session.giveUp(
          Reason.PASSING_UNRESOLVED,
          passingPath.orElse("the empty input")
              + " does not pass: it goes wrong in some other way. Give --passing one that does.\n"
              + session.lastRun());
    }
  }

  @Override
  public void search() throws Stopped {
    narrowing = new Narrowing(ends);
    narrowing.run(session, search.get(), LAST_CHECKS);
  }

  @Override
  public boolean confirm(boolean complete) throws Stopped {
    holds = narrowing.pair().equals(ends) || behaves(narrowing.pair(), complete);
    return holds;
  }

  @Override
  public Difference<Bytes> best() {
    return holds ? narrowing.pair() : ends;
  }

  private boolean behaves(Difference<Bytes> pair, boolean complete) throws Stopped {
    session.beginLastChecks();
    boolean behaves = session.shows(pair.failing(), FAIL) && session.shows(pair.passing(), PASS);
    // One lucky pass in the search leaves a passing side that has the bug.
    long repeats = complete && !session.isFlaky() ? Math.min(REPEATS, runtime.runsLeft()) : 0;
    for (int i = 0; behaves && i < repeats; i++) {
      behaves = session.repeat(pair.passing()) != FAIL;
    }
    return behaves;
  }

  /** Between settings files, a search of the text leaves out what would make up a value. */
  private static List<String> minimalBy(Optional<List<KeyChange>> keys, List<Unit> by) {
    if (keys.isPresent()) {
      return keys.get().isEmpty() ? List.of() : List.of("key");
    }
    List<Unit> units = Unit.orDefault(by);
    return List.of(units.get(units.size() - 1).toString());
  }

  private static Destinations claim(FileInput input, SearchRequest request, Outputs outputs)
      throws IOException {
    if (request.output().isPresent() || input.path().isEmpty()) {
      return new Destinations(Optional.empty(), Optional.empty(), request.claimOutput(outputs));
    }
    return new Destinations(
        Optional.of(
            outputs.byDefault(input.tagged("pass").orElseThrow(), Optional.of(input.mode()))),
        Optional.of(
            outputs.byDefault(input.tagged("fail").orElseThrow(), Optional.of(input.mode()))),
        Optional.of(
            outputs.byDefault(input.withExtension("diff").orElseThrow(), Optional.empty())));
  }

  /** What the search that is being resumed has written needs no backup. */
  private static void adopt(Destinations files, FileInput input, Session<Bytes> session)
      throws IOException {
    Optional<Bytes> passing = adopt(files.passing, left -> session.known(left).isPresent());
    Optional<Bytes> failing = adopt(files.failing, session::resumesFrom);
    if (passing.isPresent() && failing.isPresent()) {
      adopt(files.diff, diff(new Difference<>(passing.get(), failing.get()), input)::equals);
    }
  }

  private static Optional<Bytes> adopt(Optional<OutputFile> file, Predicate<Bytes> isOwn)
      throws IOException {
    if (file.isEmpty() || !Files.isRegularFile(file.get().path())) {
      return Optional.empty();
    }
    Optional<Bytes> own =
        Optional.of(Bytes.wrap(Files.readAllBytes(file.get().path()))).filter(isOwn);
    own.ifPresent(content -> file.get().skipBackup());
    return own;
  }

  private static Bytes diff(Difference<Bytes> pair, FileInput input) {
    return Diff.unified(pair, input.taggedName("pass"), input.taggedName("fail"));
  }

  private static void write(Optional<OutputFile> file, Bytes content) throws IOException {
    if (file.isPresent()) {
      file.get().write(content);
    }
  }
}
