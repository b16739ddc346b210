package dev.ddmin.report;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import dev.ddmin.input.FileTree;
import dev.ddmin.message.Text;
import dev.ddmin.process.Shell;
import dev.ddmin.process.Terminal;
import dev.ddmin.report.bug.BugReportModel;
import dev.ddmin.session.Status;
import dev.ddmin.workflow.reduce.ReduceResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells the result of a reduction. */
public final class ReduceReport {
  private static final int CRASHES_LISTED = 10;

  private record Crash(String signature, long bytes, @Nullable String path) {}

  private ReduceReport() {}

  public static Status tell(ReduceResult result, Reporter reporter) throws IOException {
    // After Ctrl-C, a preview of what is still large would only scroll the closing words away.
    if (result.reduction() != Status.INTERRUPTED
        || result.output().isEmpty()
        || !Terminal.isStandardOutput()) {
      reporter.print(
          result.best() instanceof Bytes bytes
              ? bytes
              : Bytes.utf8(result.output().orElseThrow() + "\n"));
    }
    reporter.model().ifPresent(model -> describe(result.history(), model));
    result.difference().ifPresent(reporter::showDifference);
    result.command().ifPresent(command -> tell(command, reporter));
    list(result.others(), reporter);
    reporter.conclude(result.conclusion());
    reporter.summary.put("resultBytes", result.best().size());
    if (result.best() instanceof FileTree tree) {
      reporter.summary.put("resultFiles", tree.files());
    }
    Status status = result.conclusion().status();
    reporter.announce(
        size(result.original()) + " -> " + size(result.best()),
        result.output(),
        result.minimalBy(),
        result.keepsSomething() ? ", but for what is kept" : "",
        status);
    return status;
  }

  private static void tell(ReduceResult.ShortCommand command, Reporter reporter) {
    reporter.notice("the command: " + Shell.quote(command.words()));
    reporter.summary.put("arguments", command.words());
    reporter.model().ifPresent(model -> model.quote("Compiler", command.version()));
  }

  private static void describe(ReduceResult.History history, BugReportModel model) {
    model.title("A reduced test case");
    model.reduction(history.trail());
    FileTree best = history.trail().get(history.trail().size() - 1);
    history.nearMiss().ifPresent(miss -> model.nearMiss(miss, best));
  }

  /** Other crashes are often new bugs. */
  private static void list(List<ReduceResult.OtherCrash> others, Reporter reporter) {
    List<Crash> crashes =
        others.stream()
            .map(
                other ->
                    new Crash(
                        other.signature(),
                        other.bytes(),
                        other.path().map(Path::toString).orElse(null)))
            .toList();
    for (Crash crash : crashes.stream().limit(CRASHES_LISTED).toList()) {
      String where =
          Text.count(crash.bytes, "byte") + (crash.path == null ? "" : ", " + crash.path);
      reporter.notice("another crash on the way (" + where + "): " + crash.signature);
    }
    if (crashes.size() > CRASHES_LISTED) {
      reporter.notice("and " + (crashes.size() - CRASHES_LISTED) + " more, which --json lists");
    }
    if (crashes.stream().anyMatch(crash -> crash.path == null)) {
      reporter.notice("--save-others DIR keeps the inputs of other crashes");
    }
    reporter.summary.put("others", crashes);
  }

  private static String size(Candidate candidate) {
    return Text.count(candidate.size(), "byte")
        + (candidate instanceof FileTree tree ? " in " + Text.count(tree.files(), "file") : "");
  }
}
