package dev.ddmin.workflow.bisect;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.culprit.Bisection;
import dev.ddmin.core.culprit.Finding;
import dev.ddmin.engine.Stopped;
import dev.ddmin.git.Revision;
import dev.ddmin.input.Bytes;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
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
import dev.ddmin.store.Settings;
import dev.ddmin.workflow.isolate.EndpointErrors;
import dev.ddmin.workflow.isolate.IsolateResult;
import dev.ddmin.workflow.isolate.IsolateWorkflow;
import dev.ddmin.workflow.isolate.PatchRequest;
import dev.ddmin.workflow.isolate.StaleBuilds;
import dev.ddmin.workflow.isolate.TreePair;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code ddmin bisect}. */
public final class BisectWorkflow {
  public static final String NAME = "bisect";

  private final Scope scope;
  private final BisectRequest request;
  private final SearchRuntime runtime;
  private final Ends ends;
  private final Optional<OutputFile> file;
  private final Optional<Metric> metric;
  private final Criteria criteria;
  private final SearchRequest search;
  private Optional<String> submoduleCulprit = Optional.empty();
  private Status status = Status.COMPLETE;

  private BisectWorkflow(Scope scope) throws IOException {
    this.scope = scope;
    request = scope.request();
    runtime = scope.runtime();
    ends = scope.ends();
    file = request.search().claimOutput(runtime.outputs());
    metric = request.metric() ? Optional.of(new Metric()) : Optional.empty();
    criteria = new Criteria(scope);
    SearchRequest asked = request.search();
    search =
        new SearchRequest(
            asked.oracle(),
            asked.output(),
            asked.resume(),
            asked.wantsWitness(),
            usual -> criteria.refine(metric.isPresent() ? metric.get() : usual));
  }

  public static BisectResult run(BisectRequest request, SearchRuntime runtime)
      throws IOException, Stopped {
    return new BisectWorkflow(Scope.of(request, runtime)).run();
  }

  private BisectResult run() throws IOException, Stopped {
    Observer observer = runtime.observer();
    WorkTrees<Revision> trees = scope.newTrees();
    SessionSpec<Revision> spec = scope.spec(search, trees, Settings.NONE);
    try (Session<Revision> session = new Session<>(spec, runtime)) {
      StaleBuilds builds = new StaleBuilds(session, trees, observer);
      CommitRuns runs = new CommitRuns(session, builds, ends, observer);
      ParentChecks parents = new ParentChecks(scope, runs, observer::notice);
      CulpritSearch goal =
          new CulpritSearch(
              session,
              builds,
              runs,
              parents,
              ends,
              span -> judged(request.bisection(span, scope.jobs())),
              observer);
      Ending<Optional<Finding>> end;
      try {
        if (metric.isPresent()) {
          metric.get().learn(session, builds, runs, scope);
        }
        end = SearchLoop.run(session, goal);
      } catch (Stopped e) {
        end = new Ending<>(Status.of(e), Optional.empty());
      }
      if (!end.isComplete()) {
        return BisectResult.stopped(session.conclude(end.status(), Optional.empty()));
      }
      Finding finding = ends.orient(end.best().orElseThrow());
      Optional<String> doubt = goal.doubt();
      scope.reached(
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
    Blame blame = new Blame(scope, runs.span(), finding, metric);
    if (finding.kind() != Finding.Kind.CULPRIT) {
      throw noCulprit(session, blame);
    }
    String hash = runs.span().commits().get(finding.blamed().get(0));
    String parent = parents.parentOf(finding.blamed().get(0));
    BisectResult.Culprit culprit = new BisectResult.Culprit(hash, ends.findsFix(), blame.culprit());
    scope.notice(culprit.evidence());
    if (request.isolate() && finding.goodFailRate() > 0 && failsInCleanTrees(parent, runs)) {
      throw session.giveUp(Reason.PASSING_FAILS, blame.noPatch());
    }
    // This also has all further runs made in clean trees.
    Revision failing = runs.apart(ends.findsFix() ? parent : hash);
    Optional<Witness> witness = request.isolate() ? Optional.empty() : session.witness(failing);
    Optional<RevertResult> reverts = Optional.empty();
    if (request.revert()) {
      TestRuns more = new TestRuns(scope, session, criteria, Suite.ONE);
      reverts =
          Optional.of(
              new Reverts(scope, more, Suite.ONE, Map.of())
                  .run(List.of(new Reverts.Culprit(hash, parent, Map.of(0, finding))), status));
      status = reverts.get().status();
    }
    Optional<Bytes> content =
        request.revert() ? reverts.flatMap(RevertResult::patch) : Optional.of(culprit.line());
    Optional<OutputFile> written = file.filter(any -> content.isPresent() && !request.isolate());
    if (written.isPresent()) {
      written.get().write(content.orElseThrow());
    }
    session.beginLastChecks();
    Optional<IsolateResult.OfTrees> patch = Optional.empty();
    if (request.isolate()) {
      patch = Optional.of(IsolateWorkflow.run(patchRequest(parent, hash, finding), runtime));
      status = patch.get().conclusion().status();
    }
    if (status == Status.COMPLETE) {
      scope.follow(hash, parent, this::searchIn);
    }
    return new BisectResult(
        Optional.of(culprit),
        submoduleCulprit,
        written.map(OutputFile::path),
        patch,
        reverts,
        session.conclude(status, witness));
  }

  private boolean searchIn(Scope submodule) throws IOException, Stopped {
    BisectResult inner = new BisectWorkflow(submodule).run();
    submoduleCulprit =
        inner.submoduleCulprit().or(() -> inner.culprit().map(BisectResult.Culprit::hash));
    status = inner.conclusion().status();
    return true;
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
        new Revisions(
            scope.revisions().repository(), parent, culprit, parent + ".." + culprit + "!");
    // The command may have been stopped before it came this far.
    boolean resume = search.resume() && runtime.hasUnfinished(NAME, oracle, step);
    EndpointErrors errors = new EndpointErrors("the culprit's parent", "the culprit", oracle);
    return new PatchRequest(
        NAME,
        new SearchRequest(
            oracle, search.output(), resume, search.wantsWitness(), search.refinement()),
        TreePair.ofRevisions(step, errors, scope.fixtures(), said -> {}),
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
      case ALWAYS_FAILS -> ends.goodFails(session);
      case GOOD_UNRESOLVED -> ends.errors().goodIsUnresolved(session);
      case REVERSED -> ends.reversed(session);
      case RANGE -> session.giveUp(Reason.UNRESOLVED_RANGE, blame.range());
      case ENVIRONMENT -> session.giveUp(Reason.ENVIRONMENT, blame.nobody());
      default -> session.giveUp(Reason.NO_CULPRIT, blame.nobody());
    };
  }
}
