package dev.ddmin.workflow.bisect;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.culprit.Experience;
import dev.ddmin.core.culprit.Experience.Breakage;
import dev.ddmin.core.culprit.FileGraph;
import dev.ddmin.core.culprit.RevertTrial;
import dev.ddmin.core.culprit.Suspicion;
import dev.ddmin.core.culprit.TestFinding.Verdict;
import dev.ddmin.engine.Digest;
import dev.ddmin.engine.Stopped;
import dev.ddmin.git.PathChange;
import dev.ddmin.git.Repository.Span;
import dev.ddmin.git.Revision;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.message.Text;
import dev.ddmin.output.OutputFile;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.request.TestList;
import dev.ddmin.session.Conclusion;
import dev.ddmin.session.SearchRuntime;
import dev.ddmin.session.Session;
import dev.ddmin.session.SessionSpec;
import dev.ddmin.session.Status;
import dev.ddmin.session.Witness;
import dev.ddmin.store.Settings;
import dev.ddmin.store.TestHistory;
import dev.ddmin.workflow.bisect.SuiteResult.Test;
import dev.ddmin.workflow.bisect.SuiteSearch.Answer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** {@code ddmin bisect --tests}. */
public final class SuiteWorkflow {
  private final Scope scope;
  private final BisectRequest request;
  private final Optional<TestHistory> history;
  private final Suspicion suspicion;
  private final Suite suite;
  // By name, in the order of the user's list.
  private final Map<String, Test> tests = new LinkedHashMap<>();
  private final List<String> listed;
  private Status status = Status.COMPLETE;

  /** The map says for each test whether a report has it as failed. */
  private SuiteWorkflow(Scope scope, Map<String, Boolean> reported) throws IOException {
    this.scope = scope;
    request = scope.request();
    listed = List.copyOf(reported.keySet());
    history =
        request.usesHistory()
            ? Optional.of(
                new TestHistory(
                    scope.runtime().stateDirectory(),
                    scope.revisions().repository().store().toRealPath(),
                    scope::notice))
            : Optional.empty();
    // A search that is resumed takes the same course as before.
    Experience experience =
        history
            .map(past -> past.read(bad -> !request.search().resume() || !bad.equals(scope.bad())))
            .orElse(Experience.NONE);
    FileGraph graph = Suite.graph(scope.versions().read(scope.bad()).files(), listed);
    suspicion = new Suspicion(graph, commits(), experience);
    List<String> order =
        suspicion.order(listed).stream()
            .sorted(Comparator.comparing(name -> !reported.getOrDefault(name, false)))
            .toList();
    suite =
        new Suite(
            order, graph, scope.versions().read(scope.ends().span().commits().get(0)).files());
  }

  public static SuiteResult run(BisectRequest request, TestList list, SearchRuntime runtime)
      throws IOException {
    Scope scope = Scope.of(request, runtime);
    Optional<OutputFile> file = request.search().claimOutput(runtime.outputs());
    FileTree bad = scope.versions().read(scope.bad()).files();
    Path start = scope.revisions().repository().subdirectory();
    List<String> files =
        Suite.paths(bad).stream().map(path -> start.relativize(Path.of(path)).toString()).toList();
    String command = request.search().oracle().commands().collect(Collectors.joining(" "));
    return new SuiteWorkflow(scope, list.names(files, command)).run(file);
  }

  private SuiteResult run(Optional<OutputFile> file) throws IOException {
    Criteria criteria = new Criteria(scope);
    try (Session<Revision> session = new Session<>(spec(criteria), scope.runtime())) {
      TestRuns runs = new TestRuns(scope, session, criteria, suite);
      SuiteSearch search =
          new SuiteSearch(
              scope, session, suite, runs, test -> suspicion.expectation(suite.names().get(test)));
      List<Answer> answers = search.run();
      status = search.status();
      answers.forEach(answer -> tests.put(answer.test().name(), answer.test()));
      List<Reverts.Culprit> culprits = culprits(answers);
      List<SuiteResult.Culprit> blamed = describe(culprits);
      if (history.isPresent()) {
        history.get().add(scope.bad(), learned(answers, culprits));
      }
      Optional<RevertResult> reverts = Optional.empty();
      if (request.revert()) {
        reverts =
            Optional.of(new Reverts(scope, runs, suite, passing(answers)).run(culprits, status));
        status = reverts.get().status();
      }
      followIntoSubmodules(culprits);
      List<Test> all = listed.stream().map(tests::get).toList();
      Optional<Bytes> content =
          request.revert()
              ? reverts.flatMap(RevertResult::patch)
              : Optional.of(SuiteResult.lines(all)).filter(lines -> !lines.isEmpty());
      Optional<OutputFile> written = file.filter(any -> content.isPresent());
      if (written.isPresent()) {
        written.get().write(content.orElseThrow());
      }
      Optional<Witness> witness =
          blamed.stream()
              .findFirst()
              .map(worst -> runs.apart(worst.tests().stream().findFirst(), worst.hash()))
              .flatMap(session::witness);
      Conclusion conclusion = session.conclude(status, witness);
      Optional<Problem> problem =
          culprits.isEmpty() && status == Status.COMPLETE
              ? Optional.of(nobody(session))
              : Optional.empty();
      return new SuiteResult(
          all, blamed, reverts, runs.builds(), written.map(OutputFile::path), conclusion, problem);
    }
  }

  private SessionSpec<Revision> spec(Criteria criteria) {
    SearchRequest asked = request.search();
    return scope.spec(
        new SearchRequest(
            asked.oracle(), asked.output(), asked.resume(), asked.wantsWitness(), criteria::refine),
        scope.newTrees(),
        Settings.NONE.content("tests", Digest.of(listed)));
  }

  private List<Suspicion.Commit> commits() throws IOException {
    Span span = scope.ends().span();
    String prefix = scope.versions().submodule().map(path -> path + "/").orElse("");
    List<List<String>> files =
        scope.versions().repository().changedFiles(span, request.firstParent());
    return IntStream.rangeClosed(0, span.last())
        .mapToObj(
            commit ->
                new Suspicion.Commit(
                    span.commits().get(commit),
                    files.get(commit).stream().map(prefix::concat).toList()))
        .toList();
  }

  /** The newest first. */
  private List<Reverts.Culprit> culprits(List<Answer> answers) {
    Map<String, Reverts.Culprit> culprits = new HashMap<>();
    for (int test = 0; test < answers.size(); test++) {
      Answer answer = answers.get(test);
      if (answer.test().culprit().isPresent()) {
        culprits
            .computeIfAbsent(
                answer.test().culprit().get(),
                hash -> new Reverts.Culprit(hash, answer.parent().orElseThrow(), new TreeMap<>()))
            .tests()
            .put(test, answer.found().finding().orElseThrow());
      }
    }
    List<String> commits = scope.ends().span().commits();
    return culprits.values().stream()
        .sorted(Comparator.comparingInt(culprit -> -commits.indexOf(culprit.hash())))
        .toList();
  }

  /** It tells the user at once, since the reverts may take long. */
  private List<SuiteResult.Culprit> describe(List<Reverts.Culprit> culprits) throws IOException {
    List<SuiteResult.Culprit> described = new ArrayList<>();
    for (Reverts.Culprit culprit : culprits) {
      List<String> names = names(culprit);
      double confidence = RevertTrial.confidence(culprit.tests().values());
      String evidence =
          String.format(
              "%s%s\n  broke %s, with confidence %s: %s",
              scope.where(),
              scope.line(culprit.hash()),
              Text.count(names.size(), "test"),
              Text.probability(confidence),
              Text.some(names));
      described.add(new SuiteResult.Culprit(culprit.hash(), confidence, names, evidence));
    }
    described.sort(Comparator.comparingInt(culprit -> -culprit.tests().size()));
    described.forEach(culprit -> scope.notice(culprit.evidence()));
    return described;
  }

  private List<String> names(Reverts.Culprit culprit) {
    return culprit.tests().keySet().stream().map(suite.names()::get).toList();
  }

  private Experience learned(List<Answer> answers, List<Reverts.Culprit> culprits)
      throws IOException {
    List<Breakage> breakages = new ArrayList<>();
    for (Reverts.Culprit culprit : culprits) {
      List<PathChange> changes =
          scope.versions().repository().changes(culprit.hash(), culprit.parent());
      breakages.add(
          new Breakage(
              culprit.hash(), changes.stream().map(PathChange::path).toList(), names(culprit)));
    }
    Map<String, Double> rates = new TreeMap<>();
    for (Answer answer : answers) {
      String name = answer.test().name();
      switch (answer.test().verdict()) {
        case FLAKY, ALREADY_FAILING -> rates.put(name, answer.found().failRate());
        case BROKEN -> rates.put(name, answer.found().finding().orElseThrow().goodFailRate());
        // One pass ends an old failure, and says little of a flaky test.
        case PASSES -> rates.putAll(suspicion.isOldFailure(name) ? Map.of(name, 0.0) : Map.of());
        default -> {}
      }
    }
    return new Experience(breakages, rates);
  }

  private static Map<Integer, List<Outcome>> passing(List<Answer> answers) {
    Map<Integer, List<Outcome>> passing = new TreeMap<>();
    for (int test = 0; test < answers.size(); test++) {
      if (answers.get(test).atBadEnd().contains(Outcome.PASS)) {
        passing.put(test, answers.get(test).atBadEnd());
      }
    }
    return passing;
  }

  private void followIntoSubmodules(List<Reverts.Culprit> culprits) throws IOException {
    for (Reverts.Culprit culprit : culprits) {
      Map<String, Boolean> left = new LinkedHashMap<>();
      names(culprit).forEach(name -> left.put(name, true));
      try {
        if (status == Status.COMPLETE) {
          scope.follow(culprit.hash(), culprit.parent(), inner -> searchIn(inner, left));
        }
      } catch (Stopped e) {
        status = Status.of(e);
      }
    }
  }

  /** Takes the tests that it finds a culprit for from those that are left. */
  private boolean searchIn(Scope submodule, Map<String, Boolean> left) throws IOException {
    SuiteResult inner = new SuiteWorkflow(submodule, left).run(Optional.empty());
    for (Test test : inner.tests()) {
      Optional<String> hash = test.submoduleCulprit().or(test::culprit);
      if (hash.isPresent()) {
        tests.computeIfPresent(test.name(), (name, outer) -> outer.within(hash.get()));
        left.remove(test.name());
      }
    }
    status = inner.status();
    return left.isEmpty() || status != Status.COMPLETE;
  }

  private Problem nobody(Session<Revision> session) {
    String bad = scope.ends().errors().bad();
    return tests.values().stream().allMatch(test -> test.verdict() == Verdict.PASSES)
        ? session.giveUp(
            Reason.NOT_REPRODUCED,
            "every test passes at "
                + bad
                + ". The last run:\n"
                + session.lastRun()
                + "\nA program after -- must exit 0 when its test passes, and an --oracle when it"
                + " fails.")
        : session.giveUp(
            Reason.NO_CULPRIT,
            "no test has a culprit. Check that the command runs the test that it is given, or give"
                + " an older --good. The last run:\n"
                + session.lastRun());
  }
}
