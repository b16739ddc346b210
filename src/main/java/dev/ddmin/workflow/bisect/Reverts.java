package dev.ddmin.workflow.bisect;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.culprit.Finding;
import dev.ddmin.core.culprit.RevertTrial;
import dev.ddmin.core.culprit.RevertTrial.Effect;
import dev.ddmin.core.culprit.RevertTrial.Verdict;
import dev.ddmin.core.search.Observation;
import dev.ddmin.core.search.Search;
import dev.ddmin.engine.Digest;
import dev.ddmin.engine.Stopped;
import dev.ddmin.git.GitException;
import dev.ddmin.git.Repository;
import dev.ddmin.git.Snapshot;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import dev.ddmin.input.Patch;
import dev.ddmin.input.Unit;
import dev.ddmin.isolate.PatchSearch;
import dev.ddmin.message.Text;
import dev.ddmin.output.GitDiff;
import dev.ddmin.session.Status;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Tries the reverts of culprits on the bad end, and finds the least of them that fixes it. */
final class Reverts {
  /**
   * A commit, and the findings of the tests that blame it.
   *
   * @param parent the one that passed
   */
  record Culprit(String hash, String parent, Map<Integer, Finding> tests) {}

  private final Scope scope;
  private final TestRuns runs;
  private final Suite suite;
  private final Map<Integer, List<Outcome>> passing;
  private final Snapshot bad;
  // Those whose reverts fix their tests, with their parents; and those tests.
  private final Map<String, String> fixing = new LinkedHashMap<>();
  private final Map<Integer, Finding> fixed = new TreeMap<>();
  // What a patch is held to at first: a test of each culprit.
  private final List<Integer> required = new ArrayList<>();
  private Optional<Snapshot> allReverted = Optional.empty();

  /** The map has the tests that have passed at the bad end, with all their outcomes there. */
  Reverts(Scope scope, TestRuns runs, Suite suite, Map<Integer, List<Outcome>> passing)
      throws IOException {
    this.scope = scope;
    this.runs = runs;
    this.suite = suite;
    this.passing = passing;
    bad = scope.versions().read(scope.bad());
  }

  /**
   * Gives each culprit a verdict, even after a stop.
   *
   * @param culprits the newest first
   * @param status how the search for them ended
   */
  RevertResult run(List<Culprit> culprits, Status status) throws IOException {
    List<RevertResult.Revert> verdicts = new ArrayList<>();
    Optional<Bytes> patch = Optional.empty();
    Status end = status;
    try {
      for (int i = 0; end == Status.COMPLETE && i < culprits.size(); i++) {
        verdicts.add(judge(culprits.get(i)));
      }
      if (end == Status.COMPLETE && scope.request().wantsPatch()) {
        patch = patch();
      }
    } catch (Stopped e) {
      end = Status.of(e);
    }
    for (Culprit left : culprits.subList(verdicts.size(), culprits.size())) {
      verdicts.add(verdict(left, Verdict.UNCERTAIN, "the search was stopped before it was tried"));
    }
    return new RevertResult(verdicts, patch, end);
  }

  private RevertResult.Revert judge(Culprit culprit) throws IOException, Stopped {
    Optional<Snapshot> reverted;
    try {
      reverted = revert(Map.of(culprit.hash, culprit.parent));
    } catch (GitException e) {
      return verdict(culprit, Verdict.UNCERTAIN, "it could not be made: " + e.getMessage());
    }
    if (reverted.isEmpty()) {
      return verdict(culprit, Verdict.CONFLICTS, "later commits have changed the same lines");
    }
    FileTree files = reverted.get().files();
    Map<Integer, List<Outcome>> others = new TreeMap<>(passing);
    others.keySet().removeAll(culprit.tests.keySet());
    List<Integer> gone = removed(others.keySet(), files, culprit.parent);
    gone.forEach(others::remove);
    RevertTrial trial = play(new RevertTrial(culprit.tests, others), reverted.get());
    if (runs.isUnbuildable(name(files))) {
      return verdict(culprit, Verdict.UNSAFE, "it does not build");
    }
    if (trial.tests(Effect.FIXED).size() == culprit.tests.size()) {
      keep(culprit);
    }
    List<String> reasons = new ArrayList<>();
    name(reasons, "it fixes ", trial.tests(Effect.FIXED));
    name(reasons, "it does not fix ", trial.tests(Effect.STILL_FAILS));
    name(reasons, "it breaks ", trial.tests(Effect.BROKEN));
    name(reasons, "the runs do not tell what it does to ", trial.tests(Effect.UNKNOWN));
    name(reasons, "it removes ", gone);
    if (trial.verdict() == Verdict.UNCERTAIN && trial.tests(Effect.UNKNOWN).isEmpty()) {
      reasons.add("the commit is blamed with too little confidence");
    }
    return verdict(culprit, trial.verdict(), String.join("; ", reasons));
  }

  /** The tests that go with the revert. One that passed before the culprit is none of them. */
  private List<Integer> removed(Set<Integer> tests, FileTree reverted, String parent)
      throws IOException, Stopped {
    List<Integer> removed = new ArrayList<>();
    for (int test : tests) {
      if (!suite.isMissing(test, reverted)) {
        continue;
      }
      if (runs.run(test, parent) == Outcome.PASS) {
        suite.neverMissing(test);
      } else {
        removed.add(test);
      }
    }
    return removed;
  }

  /** Takes its revert for the patch, unless that conflicts with those of newer culprits. */
  private void keep(Culprit culprit) throws IOException {
    if (!scope.request().wantsPatch()) {
      return;
    }
    fixing.put(culprit.hash, culprit.parent);
    Optional<Snapshot> together = revert(fixing);
    if (together.isEmpty()) {
      fixing.remove(culprit.hash);
    } else {
      allReverted = together;
      fixed.putAll(culprit.tests);
      required.add(culprit.tests.keySet().iterator().next());
    }
  }

  private Optional<Bytes> patch() throws IOException, Stopped {
    if (allReverted.isEmpty()) {
      scope.notice("there is no patch, since no revert fixes its tests");
      return Optional.empty();
    }
    Patch whole = Patch.between(bad.files(), allReverted.get().files(), Unit.LINE);
    Patch patch;
    RevertTrial trial;
    do {
      patch = minimize(whole);
      trial = tryOnAll(patch);
    } while (requireMore(trial, whole));
    if (trial.tests(Effect.FIXED).size() < fixed.size()) {
      patch = whole;
      trial = tryOnAll(whole);
    }
    if (trial.tests(Effect.FIXED).size() < fixed.size()) {
      scope.notice("there is no patch, since the reverts do not fix their tests together");
      return Optional.empty();
    }
    List<String> words = new ArrayList<>();
    name(words, "the patch, of " + Text.changes(patch) + ", fixes ", trial.tests(Effect.FIXED));
    name(words, "warning: it breaks ", trial.tests(Effect.BROKEN));
    name(words, "warning: it may break ", trial.tests(Effect.UNKNOWN));
    scope.notice(String.join("; ", words));
    return Optional.of(GitDiff.of(patch, Repository.algorithm(scope.bad())));
  }

  /** Holds the next patch to one more test, which this one has let down and the whole does not. */
  private boolean requireMore(RevertTrial trial, Patch whole) throws IOException, Stopped {
    for (int test :
        Stream.of(Effect.STILL_FAILS, Effect.BROKEN, Effect.UNKNOWN)
            .flatMap(effect -> trial.tests(effect).stream())
            .toList()) {
      if (!required.contains(test) && passes(test, whole)) {
        required.add(0, test);
        return true;
      }
    }
    return false;
  }

  /** To the search, a patch "fails" if it fixes. */
  private Patch minimize(Patch whole) throws IOException, Stopped {
    Search<Patch, Patch> search = PatchSearch.minimize(whole, List.of(Unit.LINE));
    while (search instanceof Search.Ask<Patch, Patch> ask) {
      boolean fixes = true;
      for (int i = 0; fixes && i < required.size(); i++) {
        fixes = passes(required.get(i), ask.candidate());
      }
      search = ask.next().apply(new Observation(fixes ? Outcome.FAIL : Outcome.PASS));
    }
    return ((Search.Done<Patch, Patch>) search).result();
  }

  private boolean passes(int test, Patch patch) throws IOException, Stopped {
    Snapshot version = bad.with(patch.tree());
    Finding blame = fixed.get(test);
    List<Outcome> before = passing.getOrDefault(test, List.of());
    if (blame == null ? !before.contains(Outcome.FAIL) : blame.isSteady()) {
      return test(version, name -> runs.run(test, name)) == Outcome.PASS;
    }
    RevertTrial alone =
        blame == null
            ? new RevertTrial(Map.of(), Map.of(test, before))
            : new RevertTrial(Map.of(test, blame), Map.of());
    return !play(alone, version).tests(blame == null ? Effect.UNHARMED : Effect.FIXED).isEmpty();
  }

  private RevertTrial tryOnAll(Patch patch) throws IOException, Stopped {
    FileTree files = patch.tree();
    Map<Integer, List<Outcome>> others = new TreeMap<>(passing);
    others.keySet().removeIf(test -> fixed.containsKey(test) || suite.isMissing(test, files));
    return play(new RevertTrial(fixed, others), bad.with(files));
  }

  private RevertTrial play(RevertTrial trial, Snapshot version) throws IOException, Stopped {
    return test(
        version,
        name -> {
          runs.play(trial, commit -> commit == RevertTrial.CHANGED ? name : scope.bad());
          return trial;
        });
  }

  @FunctionalInterface
  private interface Use<T> {
    T of(String version) throws IOException, Stopped;
  }

  private <T> T test(Snapshot version, Use<T> use) throws IOException, Stopped {
    String name = name(version.files());
    scope.versions().add(name, version);
    try {
      return use.of(name);
    } finally {
      scope.versions().remove(name);
    }
  }

  private Optional<Snapshot> revert(Map<String, String> commits) throws IOException {
    return scope.versions().revert(scope.bad(), commits, scope.runtime().scratchPath());
  }

  private static String name(FileTree files) {
    return "revert-" + Digest.of(files).hash();
  }

  private void name(List<String> reasons, String start, List<Integer> tests) {
    if (!tests.isEmpty()) {
      List<String> names = tests.stream().map(t -> suite.name(t).orElse("the failure")).toList();
      reasons.add(start + Text.some(names));
    }
  }

  private static RevertResult.Revert verdict(Culprit culprit, Verdict verdict, String reason) {
    return new RevertResult.Revert(
        culprit.hash, RevertTrial.confidence(culprit.tests.values()), verdict, reason);
  }
}
