package dev.ddmin.workflow.bisect;

import dev.ddmin.engine.Digest;
import dev.ddmin.engine.Stopped;
import dev.ddmin.git.GitException;
import dev.ddmin.git.PathChange;
import dev.ddmin.git.Repository;
import dev.ddmin.git.Revision;
import dev.ddmin.git.Versions;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Text;
import dev.ddmin.oracle.workspace.Fixtures;
import dev.ddmin.oracle.workspace.WorkTrees;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.request.Revisions;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.session.Milestone;
import dev.ddmin.session.SearchRuntime;
import dev.ddmin.session.SessionSpec;
import dev.ddmin.store.Settings;
import dev.ddmin.workflow.isolate.EndpointErrors;
import dev.ddmin.workflow.isolate.TreePair;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Where a bisection searches: between the user's two ends, or in a submodule that one moves. */
record Scope(
    BisectRequest request,
    SearchRuntime runtime,
    Revisions revisions,
    Fixtures fixtures,
    Versions versions,
    Ends ends) {
  private static final int KEPT_BUILDS = 100;
  private static final int SHORT_HASH = 12;
  private static final int SUBJECT_CHARS = 100;

  /** A search in a submodule. It says whether it has found all that it was to. */
  @FunctionalInterface
  interface InnerSearch {
    boolean run(Scope submodule) throws IOException, Stopped;
  }

  static Scope of(BisectRequest request, SearchRuntime runtime) throws IOException {
    Revisions revisions = TreePair.resolve(request.good(), request.bad(), runtime);
    Ends ends = Ends.of(revisions, request, runtime.observer());
    Fixtures fixtures = revisions.fixtures(request.search().oracle());
    Versions versions = new Versions(revisions.repository(), revisions.snapshots(fixtures));
    TreePair.warnOfPointers(
        List.of(versions.read(ends.span().commits().get(0)), versions.read(revisions.bad())),
        runtime.observer()::notice);
    return new Scope(request, runtime, revisions, fixtures, versions, ends);
  }

  /** The hash of the end that is searched up to. */
  String bad() {
    return ends.span().commits().get(ends.span().last());
  }

  int jobs() {
    return runtime.resources().jobsFor(request.search().oracle());
  }

  WorkTrees<Revision> newTrees() {
    OracleSpec oracle = request.search().oracle();
    return new WorkTrees<>(
        versions, fixtures, oracle.hasSetup() ? KEPT_BUILDS : 0, oracle.sharesDirectory());
  }

  SessionSpec<Revision> spec(SearchRequest search, WorkTrees<Revision> trees, Settings more) {
    return new SessionSpec<>(
        BisectWorkflow.NAME,
        search,
        revisions,
        ends.span().bad(),
        trees,
        request.settings(ends.span()).plus(more),
        Scope::digest);
  }

  /** The summary is of the user's own repository. */
  void reached(Milestone milestone) {
    if (versions.submodule().isEmpty()) {
      runtime.observer().reached(milestone);
    }
  }

  void notice(String message) {
    runtime.observer().notice(message);
  }

  /** A commit as people know it. */
  String line(String hash) throws IOException {
    return hash.substring(0, SHORT_HASH)
        + " "
        + Text.clip(versions.repository().subject(hash), SUBJECT_CHARS);
  }

  /** What goes before the name of a culprit. */
  String where() {
    return versions.submodule().map(path -> "in the submodule " + path + ", ").orElse("");
  }

  /** If a commit does nothing but move submodules, searches them in turn. */
  void follow(String commit, String parent, InnerSearch search) throws IOException, Stopped {
    List<PathChange> changes = versions.repository().changes(commit, parent);
    if (!changes.stream().allMatch(c -> c.movesSubmodule() || c.path().equals(".gitmodules"))) {
      return;
    }
    for (PathChange move : changes.stream().filter(PathChange::movesSubmodule).toList()) {
      try {
        Optional<Versions> inner = versions.within(commit, move.path());
        if (inner.isPresent() && search.run(submodule(commit, move, inner.get()))) {
          return;
        }
      } catch (Problem | GitException e) {
        // The culprit outside stands, whatever goes wrong inside.
        notice("no culprit in the submodule " + move.path() + ": " + Problem.from(e).message());
      }
    }
  }

  private Scope submodule(String commit, PathChange move, Versions inner) throws IOException {
    Repository repository = inner.repository();
    String good =
        repository
            .mergeBase(move.before(), move.after())
            .filter(base -> !base.equals(move.after()))
            .orElseThrow(
                () ->
                    new Problem(
                        Problem.Reason.NO_CULPRIT,
                        "it is moved back, or to a history of which the old commit is no part. If"
                            + " its clone is shallow, run git fetch --unshallow there."));
    notice(line(commit) + " only moves submodules; going on in " + move.path());
    OracleSpec oracle = request.search().oracle();
    String label = revisions.label() + " " + commit + ":" + move.path();
    Revisions named =
        new Revisions(revisions.repository(), revisions.good(), revisions.bad(), label);
    List<String> names = List.of("its old commit", "its new commit");
    int passing = request.findFix() ? 1 : 0;
    return new Scope(
        // The command may have been stopped before it came this far.
        request.forSubmodule(runtime.hasUnfinished(BisectWorkflow.NAME, oracle, named)),
        runtime,
        named,
        fixtures,
        inner,
        new Ends(
            repository.span(good, move.after(), request.firstParent()),
            new EndpointErrors(names.get(passing), names.get(1 - passing), oracle),
            request.findFix(),
            "",
            Optional.empty()));
  }

  /** A journal has a commit's place where it has the size of other candidates. */
  private static Digest digest(Revision revision) {
    return new Digest(Digest.of(revision).hash(), revision.place());
  }
}
