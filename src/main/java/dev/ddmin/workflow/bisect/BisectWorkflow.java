package dev.ddmin.workflow.bisect;

import dev.ddmin.core.culprit.Bisection;
import dev.ddmin.core.culprit.Finding;
import dev.ddmin.engine.Digest;
import dev.ddmin.engine.Stopped;
import dev.ddmin.git.GitException;
import dev.ddmin.git.Repository.Span;
import dev.ddmin.git.Revision;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.oracle.workspace.Fixtures;
import dev.ddmin.oracle.workspace.WorkTrees;
import dev.ddmin.output.OutputFile;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.request.Revisions;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.session.Milestone;
import dev.ddmin.session.SearchLoop;
import dev.ddmin.session.SearchLoop.Ending;
import dev.ddmin.session.SearchRuntime;
import dev.ddmin.session.Session;
import dev.ddmin.session.SessionSpec;
import dev.ddmin.session.Status;
import dev.ddmin.session.Witness;
import dev.ddmin.workflow.isolate.EndpointErrors;
import dev.ddmin.workflow.isolate.IsolateResult;
import dev.ddmin.workflow.isolate.IsolateWorkflow;
import dev.ddmin.workflow.isolate.PatchRequest;
import dev.ddmin.workflow.isolate.TreePair;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** {@code ddmin bisect}. */
public final class BisectWorkflow {
  public static final String NAME = "bisect";
  private static final int KEPT_BUILDS = 100;

  private final BisectRequest request;
  private final SearchRuntime runtime;
  private final Revisions revisions;
  private final Span span;
  private final Optional<OutputFile> file;
  private final Fixtures fixtures;

  private BisectWorkflow(BisectRequest request, SearchRuntime runtime) throws IOException {
    this.request = request;
    this.runtime = runtime;
    revisions = TreePair.resolve(request.good(), request.bad(), runtime);
    span = span(revisions, request.firstParent());
    file = request.search().claimOutput(runtime.outputs());
    fixtures = revisions.fixtures(request.search().oracle());
  }

  public static BisectResult run(BisectRequest request, SearchRuntime runtime)
      throws IOException, Stopped {
    return new BisectWorkflow(request, runtime).run();
  }

  private BisectResult run() throws IOException, Stopped {
    OracleSpec oracle = request.search().oracle();
    WorkTrees<Revision> trees =
        new WorkTrees<>(
            revisions.snapshots(fixtures),
            fixtures,
            oracle.hasSetup() ? KEPT_BUILDS : 0,
            oracle.sharesDirectory());
    SessionSpec<Revision> spec =
        new SessionSpec<>(
            NAME,
            request.search(),
            revisions,
            span.bad(),
            trees,
            request.settings(revisions),
            BisectWorkflow::digest);
    try (Session<Revision> session = new Session<>(spec, runtime)) {
      OptionalDouble guess =
          request.flakeRate().map(OptionalDouble::of).orElse(OptionalDouble.empty());
      Bisection bisection =
          Bisection.of(
              span.parents(), request.confidence(), guess, runtime.resources().jobsFor(oracle));
      CulpritSearch goal =
          new CulpritSearch(session, trees, span, bisection, request.ends(), runtime.observer());
      Ending<Optional<Finding>> end;
      try {
        end = SearchLoop.run(session, goal);
      } catch (Stopped e) {
        end = new Ending<>(Status.of(e), Optional.empty());
      }
      return end.isComplete()
          ? conclude(session, goal, end.best().orElseThrow())
          : new BisectResult(
              Optional.empty(),
              Optional.empty(),
              Optional.empty(),
              session.conclude(end.status(), Optional.empty()));
    }
  }

  private BisectResult conclude(Session<Revision> session, CulpritSearch goal, Finding finding)
      throws IOException, Stopped {
    runtime.observer().reached(new Milestone.Bisected(span, finding));
    Blame blame = new Blame(revisions.repository(), span, finding);
    if (finding.kind() != Finding.Kind.CULPRIT) {
      throw noCulprit(session, blame);
    }
    int place = finding.blamed().get(0);
    BisectResult.Culprit culprit =
        new BisectResult.Culprit(span.commits().get(place), blame.culprit());
    runtime.observer().notice(culprit.evidence());
    if (!request.isolate()) {
      Optional<Witness> witness = session.witness(goal.inCleanTree(place));
      if (file.isPresent()) {
        file.get().write(culprit.line());
      }
      return new BisectResult(
          Optional.of(culprit),
          file.map(OutputFile::path),
          Optional.empty(),
          session.conclude(Status.COMPLETE, witness));
    }
    if (finding.goodFailRate() > 0) {
      throw session.giveUp(Reason.PASSING_FAILS, blame.noPatch());
    }
    session.beginLastChecks();
    IsolateResult.OfTrees patch =
        IsolateWorkflow.run(patchRequest(culprit.hash(), finding), runtime);
    return new BisectResult(
        Optional.of(culprit),
        Optional.empty(),
        Optional.of(patch),
        session.conclude(patch.conclusion().status(), Optional.empty()));
  }

  private PatchRequest patchRequest(String culprit, Finding finding) throws IOException {
    SearchRequest search = request.search();
    OracleSpec oracle = finding.badFailRate() < 1 ? search.oracle().asFlaky() : search.oracle();
    String parent = revisions.repository().firstParent(culprit).orElse(revisions.good());
    Revisions step =
        new Revisions(revisions.repository(), parent, culprit, parent + ".." + culprit + "!");
    // The command may have been stopped before it came this far.
    boolean resume = search.resume() && runtime.hasUnfinished(NAME, oracle, step);
    EndpointErrors ends = new EndpointErrors("the culprit's parent", "the culprit", oracle);
    return new PatchRequest(
        NAME,
        new SearchRequest(oracle, search.output(), resume, search.wantsWitness()),
        TreePair.ofRevisions(step, ends, fixtures, runtime.observer()::notice),
        List.of(),
        file);
  }

  private Problem noCulprit(Session<Revision> session, Blame blame) throws IOException {
    return switch (blame.finding().kind()) {
      case NEVER_FAILS, BAD_UNRESOLVED -> request.ends().badDoesNotFail(session);
      case ALWAYS_FAILS -> request.ends().goodFails(session);
      case GOOD_UNRESOLVED -> request.ends().goodIsUnresolved(session);
      case REVERSED -> request.ends().reversed(session);
      case RANGE -> session.giveUp(Reason.UNRESOLVED_RANGE, blame.range());
      case ENVIRONMENT -> session.giveUp(Reason.ENVIRONMENT, blame.nobody());
      default -> session.giveUp(Reason.NO_CULPRIT, blame.nobody());
    };
  }

  /** A journal has a commit's place where it has the size of other candidates. */
  private static Digest digest(Revision revision) {
    return new Digest(Digest.of(revision).hash(), revision.place());
  }

  private static Span span(Revisions ends, boolean firstParent) throws IOException {
    try {
      return ends.repository().span(ends.good(), ends.bad(), firstParent);
    } catch (GitException e) {
      throw new Problem(isSwapped(ends) ? Reason.REVERSED : Reason.BAD_INPUT, Problem.describe(e));
    }
  }

  private static boolean isSwapped(Revisions ends) throws IOException {
    try {
      ends.repository().span(ends.bad(), ends.good(), true);
      return true;
    } catch (GitException e) {
      return false;
    }
  }
}
