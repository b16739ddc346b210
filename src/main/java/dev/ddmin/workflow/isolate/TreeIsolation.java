package dev.ddmin.workflow.isolate;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.engine.Event;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Patch;
import dev.ddmin.input.Unit;
import dev.ddmin.isolate.PatchSearch;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.message.Text;
import dev.ddmin.oracle.workspace.WorkTrees;
import dev.ddmin.output.GitDiff;
import dev.ddmin.output.OutputFile;
import dev.ddmin.request.Revisions;
import dev.ddmin.session.Goal;
import dev.ddmin.session.Observer;
import dev.ddmin.session.SearchLoop;
import dev.ddmin.session.SearchLoop.Ending;
import dev.ddmin.session.SearchRuntime;
import dev.ddmin.session.Session;
import dev.ddmin.session.SessionSpec;
import dev.ddmin.session.Witness;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;

/** The smallest patch that makes a passing tree fail. */
final class TreeIsolation implements Goal<Patch> {
  private static final int LAST_CHECKS = 2;

  private final Session<Patch> session;
  private final PatchRequest request;
  private final PatchChecks checks;
  private final Patch whole;
  private final Observer observer;
  private Patch best;
  private boolean searched;
  private boolean holds = true;

  private TreeIsolation(
      Session<Patch> session,
      PatchRequest request,
      PatchChecks checks,
      Patch whole,
      Observer observer) {
    this.session = session;
    this.request = request;
    this.checks = checks;
    this.whole = whole;
    this.observer = observer;
    best = whole;
  }

  static IsolateResult.OfTrees run(PatchRequest request, SearchRuntime runtime)
      throws IOException, Stopped {
    TreePair sides = request.sides();
    Patch whole = Patch.between(sides.passing(), sides.failing(), Unit.LINE);
    if (whole.steps().isEmpty()) {
      throw new Problem(
          Reason.BAD_INPUT,
          "the two sides are equal, so there is nothing to isolate. Helpers and the oracle's own"
              + " file do not count.");
    }
    WorkTrees<Patch> trees =
        new WorkTrees<>(
            patch -> sides.layout().apply(patch.tree()),
            sides.fixtures(),
            0,
            request.search().oracle().sharesDirectory());
    SessionSpec<Patch> spec =
        new SessionSpec<>(
            request.command(), request.search(), sides.input(), whole, trees, request.settings());
    try (Session<Patch> session = new Session<>(spec, runtime)) {
      PatchChecks checks = new PatchChecks(session, trees, whole, sides.ends(), runtime);
      return new TreeIsolation(session, request, checks, whole, runtime.observer()).find();
    }
  }

  @Override
  public void checkEnds() throws IOException, Stopped {
    checks.checkEnds();
    observer.notice("searching " + Text.changes(whole));
  }

  @Override
  public void search() throws Stopped {
    searched = true;
    holds = true;
    best = checks.start();
    best = session.run(PatchSearch.minimize(best, request.units()), LAST_CHECKS, this::follow);
  }

  @Override
  public boolean confirm(boolean complete) throws Stopped {
    holds = checks.holds(best, complete);
    return holds;
  }

  @Override
  public void restartInCleanTrees() throws Stopped {
    checks.turnToCleanTrees("the patch that was found did not pass its last checks");
  }

  @Override
  public boolean retryAsFlaky(Session<?> same, boolean held) throws Stopped {
    return !held && checks.takeForFlaky();
  }

  @Override
  public Patch best() {
    return holds ? best : whole;
  }

  private IsolateResult.OfTrees find() throws IOException, Stopped {
    Ending<Patch> end;
    try {
      end = SearchLoop.run(session, this);
    } catch (Problem problem) {
      if (searched) {
        // The best so far may be innocent.
        keep(whole);
      }
      throw problem;
    }
    if (!holds) {
      observer.error(
          "the smallest patch did not fail each time it was tested again; keeping all changes");
    }
    Patch patch = end.best();
    TreePair sides = request.sides();
    Bytes diff = GitDiff.of(patch, sides.hash());
    if (request.file().isPresent()) {
      request.file().get().write(diff);
    }
    Optional<Witness> witness = session.witness(patch.equals(whole) ? whole : patch.forCleanTree());
    List<Unit> units = request.units();
    return new IsolateResult.OfTrees(
        sides.input() instanceof Revisions ends ? ends.good() : sides.ends().good(),
        sides.subdirectory(),
        patch,
        diff,
        request.file().map(OutputFile::path),
        holds && end.isComplete() ? List.of(units.get(units.size() - 1)) : List.of(),
        session.conclude(end.status(), witness));
  }

  private void follow(Event<Patch> event) {
    if (event instanceof Event.Answered<Patch> answer && answer.verdict().outcome() == FAIL) {
      best = answer.candidate();
      session.gain(answer.step(), best);
      try {
        // A replay of the journal passes through worse patches than the file may hold.
        if (!answer.cached()) {
          keep(best);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Brings the result file up to date, unless it can be written only once. */
  private void keep(Patch patch) throws IOException {
    if (request.file().isPresent() && !request.file().get().isStream()) {
      request.file().get().write(GitDiff.of(patch, request.sides().hash()));
    }
  }
}
