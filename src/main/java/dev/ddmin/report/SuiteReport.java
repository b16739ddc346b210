package dev.ddmin.report;

import static java.util.stream.Collectors.joining;

import dev.ddmin.core.culprit.TestFinding.Verdict;
import dev.ddmin.input.Bytes;
import dev.ddmin.message.Text;
import dev.ddmin.report.bug.BugReportModel;
import dev.ddmin.report.bug.BugReportModel.Section;
import dev.ddmin.session.Status;
import dev.ddmin.workflow.bisect.RevertResult;
import dev.ddmin.workflow.bisect.SuiteResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells who broke which tests of a suite. */
public final class SuiteReport {
  private record Test(
      String name,
      @Nullable String culprit,
      String verdict,
      @Nullable Double confidence,
      @Nullable String submoduleCulprit,
      @Nullable String note) {}

  private SuiteReport() {}

  /** It throws the result's problem, once the summary has the tests. */
  public static Status tell(SuiteResult result, Reporter reporter) throws IOException {
    summarize(result, reporter.summary);
    List<String> notes = notes(result);
    notes.forEach(reporter::notice);
    if (result.problem().isPresent()) {
      throw result.problem().get();
    }
    reporter.model().ifPresent(model -> describe(result, notes, model));
    reporter.conclude(result.conclusion());
    BisectReport.print(
        Bytes.utf8(Text.safe(SuiteResult.lines(result.tests()).toString())),
        result.reverts(),
        result.output(),
        reporter);
    if (result.culprits().isEmpty()) {
      reporter.notice(counts(result));
      BisectReport.tellStop(result.status(), reporter);
    } else {
      reporter.notice(
          counts(result)
              + "; "
              + Text.count(result.builds(), "build")
              + ", "
              + reporter.statistics
              + BisectReport.stop(result.status()));
    }
    return result.status();
  }

  private static void summarize(SuiteResult result, Summary summary) {
    Optional<SuiteResult.Culprit> worst = result.culprits().stream().findFirst();
    Optional<String> hash = worst.map(SuiteResult.Culprit::hash);
    summary
        .put("culprit", hash.orElse(null))
        .put("confidence", worst.map(SuiteResult.Culprit::confidence).orElse(null))
        .put(
            "submoduleCulprit",
            result.tests().stream()
                .filter(test -> test.culprit().equals(hash))
                .flatMap(test -> test.submoduleCulprit().stream())
                .findFirst()
                .orElse(null))
        .put("tests", result.tests().stream().map(SuiteReport::summary).toList())
        .put("builds", result.builds())
        .put("output", result.output().map(Path::toString).orElse(null));
    result.reverts().map(RevertResult::reverts).ifPresent(all -> BisectReport.put(all, summary));
  }

  private static Test summary(SuiteResult.Test test) {
    return new Test(
        test.name(),
        test.culprit().orElse(null),
        BisectReport.word(test.verdict()),
        test.confidence().orElse(null),
        test.submoduleCulprit().orElse(null),
        test.note().orElse(null));
  }

  /** One for all the tests of which the same is to be said. */
  private static List<String> notes(SuiteResult result) {
    Map<List<String>, List<String>> alike = new LinkedHashMap<>();
    for (SuiteResult.Test test : result.tests()) {
      if (test.note().isPresent()) {
        alike
            .computeIfAbsent(
                List.of(BisectReport.word(test.verdict()), test.note().get()),
                any -> new ArrayList<>())
            .add(test.name());
      }
    }
    List<String> notes = new ArrayList<>();
    alike.forEach(
        (said, names) ->
            notes.add(
                said.get(0)
                    + ": "
                    + Text.some(names)
                    + (names.size() > 1 ? "\n  each: " : "\n  ")
                    + said.get(1)));
    return notes;
  }

  private static String counts(SuiteResult result) {
    return Stream.of(Verdict.values())
        .map(
            verdict ->
                Map.entry(
                    verdict, result.tests().stream().filter(t -> t.verdict() == verdict).count()))
        .filter(count -> count.getValue() > 0)
        .map(
            count ->
                count.getValue()
                    + " "
                    + (count.getKey() == Verdict.PASSES
                        ? "passing"
                        : BisectReport.word(count.getKey())))
        .collect(joining(", ", Text.count(result.tests().size(), "test") + ": ", ""));
  }

  private static void describe(SuiteResult result, List<String> notes, BugReportModel model) {
    model.title("The commits that broke tests");
    model.fact("Tests", counts(result));
    for (SuiteResult.Culprit culprit : result.culprits()) {
      String tests = String.join("\n", culprit.tests());
      model.text(Section.RESULT, culprit.hash(), "", "text", culprit.evidence() + "\n\n" + tests);
    }
    if (!result.culprits().isEmpty()) {
      model.remark(Section.COMMAND, "For the first test above, in a checkout of its culprit.");
    }
    if (!notes.isEmpty()) {
      model.text(Section.RESULT, "Notes on tests", "", "text", String.join("\n", notes));
    }
  }
}
