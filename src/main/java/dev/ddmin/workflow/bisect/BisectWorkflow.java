package dev.ddmin.workflow.bisect;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.culprit.Bisection;
import dev.ddmin.core.culprit.Finding;
import dev.ddmin.engine.Digest;
import dev.ddmin.engine.Stopped;
import dev.ddmin.git.Revision;
import dev.ddmin.git.Snapshots;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.oracle.workspace.Fixtures;
import dev.ddmin.oracle.workspace.WorkTrees;
import dev.ddmin.output.OutputFile;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.request.Revisions;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.session.Milestone;
import dev.ddmin.session.Observer;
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
import dev.ddmin.workflow.isolate.StaleBuilds;
import dev.ddmin.workflow.isolate.TreePair;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** {@code ddmin bisect}. */
public final class BisectWorkflow {
  public static final String NAME = "bisect";
  private static final int KEPT_BUILDS = 100;

  private final BisectRequest request;
  private final SearchRuntime runtime;
  private final Revisions revisions;
  private final Ends ends;
  private final Optional<OutputFile> file;
  private final Fixtures fixtures;
  private final Optional<Metric> metric;
  private final SearchRequest search;

  private BisectWorkflow(BisectRequest request, SearchRuntime runtime) throws IOException {
    this.request = request;
    this.runtime = runtime;
    revisions = TreePair.resolve(request.good(), request.bad(), runtime);
    ends = Ends.of(revisions, request);
    file = request.search().claimOutput(runtime.outputs());
    fixtures = revisions.fixtures(request.search().oracle());
    metric = request.metric() ? Optional.of(new Metric()) : Optional.empty();
    SearchRequest asked = request.search();
    // A report would present the metric as a test that fails.
    search =
        metric
            .map(
                judge ->
                    new SearchRequest(
                        asked.oracle(), asked.output(), asked.resume(), false, usual -> judge))
            .orElse(asked);
  }

  public static BisectResult run(BisectRequest request, SearchRuntime runtime)
      throws IOException, Stopped {
    return new BisectWorkflow(request, runtime).run();
  }

  private BisectResult run() throws IOException, Stopped {
    OracleSpec oracle = request.search().oracle();
    Observer observer = runtime.observer();
    Snapshots snapshots = revisions.snapshots(fixtures);
    TreePair.warnOfPointers(
        List.of(snapshots.read(revisions.good()), snapshots.read(revisions.bad())),
        observer::notice);
    WorkTrees<Revision> trees =
        new WorkTrees<>(
            snapshots, fixtures, oracle.hasSetup() ? KEPT_BUILDS : 0, oracle.sharesDirectory());
    SessionSpec<Revision> spec =
        new SessionSpec<>(
            NAME,
            search,
            revisions,
            ends.span().bad(),
            trees,
            request.settings(ends.span()),
            BisectWorkflow::digest);
    try (Session<Revision> session = new Session<>(spec, runtime)) {
      int jobs = runtime.resources().jobsFor(oracle);
      StaleBuilds builds = new StaleBuilds(session, trees, observer);
      CommitRuns runs = new CommitRuns(session, builds, ends, observer);
      ParentChecks parents =
          new ParentChecks(revisions.repository(), snapshots, runs, request, observer);
      CulpritSearch goal =
          new CulpritSearch(
              session,
              builds,
              runs,
              parents,
              ends,
              span -> judged(request.bisection(span, jobs)),
              observer);
      Ending<Optional<Finding>> end;
      try {
        if (metric.isPresent()) {
          metric.get().learn(session, builds, runs, ends, observer);
        }
        end = SearchLoop.run(session, goal);
      } catch (Stopped e) {
        end = new Ending<>(Status.of(e), Optional.empty());
      }
      if (!end.isComplete()) {
        return new BisectResult(
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            session.conclude(end.status(), Optional.empty()));
      }
      Finding finding = ends.orient(end.best().orElseThrow());
      Optional<String> doubt = goal.doubt();
      observer.reached(
          new Milestone.Bisected(runs.span(), doubt.isPresent() ? finding.withdrawn() : finding));
      if (doubt.isPresent()) {
        throw session.giveUp(Reason.UNRESOLVED_RANGE, doubt.get());
      }
      return conclude(session, runs, parents, finding);
    }
  }

  private Bisection judged(Bisection bisection) {
    return metric.map(Metric::levels).map(bisection::judgedBy).orElse(bisection);
  }

  private BisectResult conclude(
      Session<Revision> session, CommitRuns runs, ParentChecks parents, Finding finding)
      throws IOException, Stopped {
    Blame blame =
        new Blame(
            revisions.repository(),
            runs.span(),
            finding,
            ends.findsFix() ? "fix" : "culprit",
            metric);
    if (finding.kind() != Finding.Kind.CULPRIT) {
      throw noCulprit(session, blame);
    }
    String hash = runs.span().commits().get(finding.blamed().get(0));
    String parent = parents.parentOf(finding.blamed().get(0));
    BisectResult.Culprit culprit = new BisectResult.Culprit(hash, ends.findsFix(), blame.culprit());
    runtime.observer().notice(culprit.evidence());
    if (!request.isolate()) {
      Optional<Witness> witness = session.witness(runs.apart(ends.findsFix() ? parent : hash));
      if (file.isPresent()) {
        file.get().write(culprit.line());
      }
      return new BisectResult(
          Optional.of(culprit),
          file.map(OutputFile::path),
          Optional.empty(),
          session.conclude(Status.COMPLETE, witness));
    }
    if (finding.goodFailRate() > 0 && failsInCleanTrees(parent, runs)) {
      throw session.giveUp(Reason.PASSING_FAILS, blame.noPatch());
    }
    session.beginLastChecks();
    IsolateResult.OfTrees patch = IsolateWorkflow.run(patchRequest(parent, hash, finding), runtime);
    return new BisectResult(
        Optional.of(culprit),
        Optional.empty(),
        Optional.of(patch),
        session.conclude(patch.conclusion().status(), Optional.empty()));
  }

  /** If it never does, it was a stale build that made good commits fail. */
  private static boolean failsInCleanTrees(String commit, CommitRuns runs) throws Stopped {
    for (int i = 0; i < CommitRuns.TRIES_TO_FAIL; i++) {
      if (runs.runApart(commit) == Outcome.FAIL) {
        return true;
      }
    }
    return false;
  }

  private PatchRequest patchRequest(String parent, String culprit, Finding finding)
      throws IOException {
    OracleSpec oracle = finding.badFailRate() < 1 ? search.oracle().asFlaky() : search.oracle();
    Revisions step =
        new Revisions(revisions.repository(), parent, culprit, parent + ".." + culprit + "!");
    // The command may have been stopped before it came this far.
    boolean resume = search.resume() && runtime.hasUnfinished(NAME, oracle, step);
    EndpointErrors errors = new EndpointErrors("the culprit's parent", "the culprit", oracle);
    return new PatchRequest(
        NAME,
        new SearchRequest(
            oracle, search.output(), resume, search.wantsWitness(), search.refinement()),
        TreePair.ofRevisions(step, errors, fixtures, said -> {}),
        List.of(),
        file);
  }

  private Problem noCulprit(Session<Revision> session, Blame blame) throws IOException {
    Finding.Kind kind = blame.finding().kind();
    if (metric.isPresent() && kind != Finding.Kind.RANGE && kind != Finding.Kind.ENVIRONMENT) {
      return metric.get().noStep(session, ends);
    }
    return switch (kind) {
      case NEVER_FAILS, BAD_UNRESOLVED -> ends.errors().badDoesNotFail(session);
      case ALWAYS_FAILS -> ends.errors().goodFails(session);
      case GOOD_UNRESOLVED -> ends.errors().goodIsUnresolved(session);
      case REVERSED -> ends.reversed(session);
      case RANGE -> session.giveUp(Reason.UNRESOLVED_RANGE, blame.range());
      case ENVIRONMENT -> session.giveUp(Reason.ENVIRONMENT, blame.nobody());
      default -> session.giveUp(Reason.NO_CULPRIT, blame.nobody());
    };
  }

  /** A journal has a commit's place where it has the size of other candidates. */
  private static Digest digest(Revision revision) {
    return new Digest(Digest.of(revision).hash(), revision.place());
  }
}
