package dev.ddmin.report;

import dev.ddmin.core.culprit.RevertTrial.Verdict;
import dev.ddmin.input.Bytes;
import dev.ddmin.report.bug.BugReportModel.Section;
import dev.ddmin.session.Status;
import dev.ddmin.workflow.bisect.BisectResult;
import dev.ddmin.workflow.bisect.RevertResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Tells the result of a bisection. */
public final class BisectReport {
  private static final int SHORT_HASH = 12;
  private static final String PATCH = "the patch, for git apply in a checkout of --bad";

  private record Revert(String commit, double confidence, String verdict, String reason) {}

  private BisectReport() {}

  /** Scripts find these fields however the command ends. */
  public static void begin(Reporter reporter) {
    reporter
        .summary
        .put("culprit", null)
        .put("confidence", null)
        .put("signature", null)
        .put("submoduleCulprit", null);
  }

  public static Status tell(BisectResult result, Reporter reporter) throws IOException {
    Status status = result.conclusion().status();
    if (result.culprit().isEmpty()) {
      tellStop(status, reporter);
      return status;
    }
    BisectResult.Culprit culprit = result.culprit().get();
    reporter
        .model()
        .ifPresent(
            model -> {
              model.title(
                  "The commit that " + (culprit.isFix() ? "fixed" : "brought") + " the failure");
              model.text(Section.RESULT, culprit.hash(), "", "text", culprit.evidence());
            });
    reporter.summary.put("submoduleCulprit", result.submoduleCulprit().orElse(null));
    if (result.patch().isPresent()) {
      IsolateReport.tell(result.patch().get(), reporter);
      return status;
    }
    String failing = culprit.isFix() ? "that commit's parent." : "that commit.";
    reporter
        .model()
        .ifPresent(model -> model.remark(Section.COMMAND, "In a checkout of " + failing));
    if (result.reverts().isEmpty()) {
      reporter.print(culprit.line());
    } else {
      put(result.reverts().get().reverts(), reporter.summary);
      print(culprit.line(), result.reverts(), result.output(), reporter);
    }
    reporter.conclude(result.conclusion());
    reporter.summary.put("output", result.output().map(Path::toString).orElse(null));
    reporter.notice(reporter.statistics + stop(status));
    return status;
  }

  static void put(List<RevertResult.Revert> reverts, Summary summary) {
    summary.put(
        "reverts",
        reverts.stream()
            .map(r -> new Revert(r.commit(), r.confidence(), word(r.verdict()), r.reason()))
            .toList());
  }

  /** Tells the verdicts on reverts, and prints the culprits, unless a patch takes their place. */
  static void print(
      Bytes culprits, Optional<RevertResult> reverts, Optional<Path> output, Reporter reporter)
      throws IOException {
    for (RevertResult.Revert revert : reverts.map(RevertResult::reverts).orElse(List.of())) {
      String name = "the revert of " + revert.commit().substring(0, SHORT_HASH);
      String verdict = word(revert.verdict()) + ": " + revert.reason();
      reporter.notice(name + (revert.verdict() == Verdict.CONFLICTS ? " " : " is ") + verdict);
      reporter.model().ifPresent(model -> model.text(Section.RESULT, name, "", "text", verdict));
    }
    Optional<Bytes> patch = reverts.flatMap(RevertResult::patch);
    if (patch.isPresent()) {
      reporter
          .model()
          .ifPresent(model -> model.file(Section.RESULT, "fix.diff", PATCH, patch.get()));
    }
    if (patch.isPresent() && output.isEmpty()) {
      reporter.print(patch.get());
    } else if (reverts.isPresent() || output.isEmpty()) {
      reporter.list(culprits);
    }
    if (patch.isPresent() && output.isPresent()) {
      reporter.notice(output.get() + ": " + PATCH);
    }
  }

  static String word(Enum<?> verdict) {
    return verdict.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** What ends the last line, if a search with a culprit was stopped. */
  static String stop(Status status) {
    return status == Status.COMPLETE ? "" : "; " + why(status) + ", --resume goes on";
  }

  private static String why(Status status) {
    return status == Status.INTERRUPTED ? "interrupted" : "stopped at the budget";
  }

  static void tellStop(Status status, Reporter reporter) {
    String message = why(status) + " with no culprit yet, --resume goes on";
    reporter.error(message + "; " + reporter.statistics);
    if (status == Status.BUDGET) {
      reporter.summary.put("reason", "out-of-budget").put("message", message);
    }
  }
}
