package dev.ddmin.report;

import dev.ddmin.report.bug.BugReportModel.Section;
import dev.ddmin.session.Status;
import dev.ddmin.workflow.bisect.BisectResult;
import java.io.IOException;
import java.nio.file.Path;

/** Tells the result of a bisection. */
public final class BisectReport {
  private BisectReport() {}

  /** Scripts find these fields however the command ends. */
  public static void begin(Reporter reporter) {
    reporter.summary.put("culprit", null).put("confidence", null).put("signature", null);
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
    if (result.patch().isPresent()) {
      return IsolateReport.tell(result.patch().get(), reporter);
    }
    String failing = culprit.isFix() ? "that commit's parent." : "that commit.";
    reporter
        .model()
        .ifPresent(model -> model.remark(Section.COMMAND, "In a checkout of " + failing));
    reporter.print(culprit.line());
    reporter.conclude(result.conclusion());
    reporter.summary.put("output", result.output().map(Path::toString).orElse(null));
    reporter.notice(reporter.statistics.toString());
    return status;
  }

  private static void tellStop(Status status, Reporter reporter) {
    String why = status == Status.INTERRUPTED ? "interrupted" : "stopped at the budget";
    String message = why + " with no culprit yet, --resume goes on";
    reporter.error(message + "; " + reporter.statistics);
    if (status == Status.BUDGET) {
      reporter.summary.put("reason", "out-of-budget").put("message", message);
    }
  }
}
