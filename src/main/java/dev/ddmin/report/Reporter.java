package dev.ddmin.report;

import dev.ddmin.core.Difference;
import dev.ddmin.engine.Event;
import dev.ddmin.input.Bytes;
import dev.ddmin.message.Problem;
import dev.ddmin.output.Diff;
import dev.ddmin.output.Outputs;
import dev.ddmin.process.Terminal;
import dev.ddmin.report.bug.BugReportModel;
import dev.ddmin.session.Conclusion;
import dev.ddmin.session.Flakiness;
import dev.ddmin.session.Milestone;
import dev.ddmin.session.Observer;
import dev.ddmin.session.Progress;
import dev.ddmin.session.Statistics;
import dev.ddmin.session.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Tells people and scripts about one command: its progress as it goes, and at the end its result,
 * through the report of that command.
 */
public final class Reporter implements Observer {
  /** Where a result is shown, beside any file that holds it. */
  public enum Shown {
    ON_STANDARD_OUTPUT,
    IN_THE_SUMMARY,
    NOWHERE
  }

  final Console console;
  final Statistics statistics;
  final Summary summary;
  private final Shown shown;
  private boolean isMetric;
  private Optional<String> unproven = Optional.empty();
  private Optional<BugReport> bugReport = Optional.empty();
  // The result, if the summary has taken its place.
  private @Nullable Bytes withheld;

  public Reporter(String command, Console console, Statistics statistics, Shown shown) {
    this.console = console;
    this.statistics = statistics;
    this.shown = shown;
    summary = new Summary(command);
  }

  /** Names the input in the summary. */
  public void input(String label) {
    summary.put("input", label);
  }

  public void claimBugReport(String path, boolean withOriginal, Outputs outputs)
      throws IOException {
    bugReport = Optional.of(BugReport.claim(path, withOriginal, outputs));
  }

  /** After the result. The words are ddmin's own command line. */
  public void finish(List<String> words) throws IOException {
    LiveProgress.listPasses(console, statistics);
    if (bugReport.isPresent()) {
      bugReport.get().write(words, statistics, console);
    }
    if (withheld != null && !summary.has("output")) {
      summary.put("resultBase64", withheld.base64());
    }
  }

  /** Says in the summary why there is no result. */
  public void failed(Problem problem) {
    summary.put("reason", problem.reason.toString()).put("message", problem.message());
  }

  public Bytes toJson(Status status) {
    return summary.toJson(status, statistics);
  }

  @Override
  public void error(String message) {
    console.error(message);
  }

  @Override
  public void notice(String message) {
    console.notice(message);
  }

  @Override
  public void detail(String message) {
    console.detail(message);
  }

  @Override
  public void reached(Milestone milestone) {
    summary.note(milestone);
    isMetric |= milestone instanceof Milestone.Measured;
  }

  @Override
  public void accept(Event<?> event) {
    model().ifPresent(model -> model.accept(event, statistics.original().unit()));
  }

  @Override
  public Progress watch(LongSupplier timeouts) {
    model().ifPresent(BugReportModel::beginSession);
    return new LiveProgress(console, statistics, timeouts);
  }

  /** What the bug report says, if there is to be one. */
  Optional<BugReportModel> model() {
    return bugReport.map(BugReport::model);
  }

  Optional<BugReport> bugReport() {
    return bugReport;
  }

  /** Prints lines that name results, and so are wanted wherever those go. They are safe to show. */
  void list(Bytes lines) throws IOException {
    if (shown != Shown.IN_THE_SUMMARY) {
      console.print(lines);
    }
  }

  void print(Bytes result) throws IOException {
    if (shown == Shown.IN_THE_SUMMARY) {
      withheld = result;
    } else if (shown == Shown.ON_STANDARD_OUTPUT) {
      console.result(result);
    }
  }

  /** Shows a person the differing characters in their context. */
  void showDifference(Difference<Bytes> pair) {
    if (Terminal.isStandardError() || Terminal.isStandardOutput()) {
      Diff.marked(pair).forEach(line -> notice("what makes it fail: " + line));
    }
  }

  /** Tells how the result fails, and how reliably. */
  void conclude(Conclusion conclusion) throws IOException {
    unproven = conclusion.unproven();
    if (conclusion.witness().isPresent()) {
      BugReport report = bugReport.orElseThrow();
      Reproduction.add(conclusion.witness().get(), report.model(), report.outputs(), isMetric);
    }
    if (conclusion.flakiness().isPresent()) {
      Flakiness flakiness = conclusion.flakiness().get();
      summary.put("flaky", flakiness);
      model().ifPresent(model -> model.fact("Flaky", flakiness.toString()));
      notice(flakiness.toString());
    } else if (conclusion.lastChecksDisagree()) {
      notice(
          "warning: the last checks disagree with earlier runs; if the failure comes and goes, add"
              + " --flaky");
    }
  }

  /** After {@link #conclude}. If not, it says why. */
  boolean mayClaimMinimality() {
    unproven.ifPresent(why -> notice("the result may not be minimal: " + why));
    return unproven.isEmpty();
  }

  /**
   * The last line: where the result is, what it cost and what was proven.
   *
   * @param minimalBy the units, or their names
   * @param caveat follows the claim of minimality
   */
  void announce(
      String sizes, Optional<Path> output, List<?> minimalBy, String caveat, Status status) {
    List<String> units =
        minimalBy.isEmpty() || !mayClaimMinimality()
            ? List.of()
            : minimalBy.stream().map(Object::toString).toList();
    summary.put("output", output.map(Path::toString).orElse(null)).put("minimalBy", units);
    String claim =
        switch (status) {
          case BUDGET -> "stopped at the budget, --resume goes on";
          case INTERRUPTED -> "interrupted, --resume goes on";
          default ->
              units.isEmpty()
                  ? "nothing proven"
                  : "1-minimal by " + String.join(", ", units) + caveat;
        };
    model()
        .ifPresent(
            model -> {
              model.fact("Size", sizes);
              model.minimality(status, claim);
            });
    notice(output.map(path -> path + ": ").orElse("") + sizes + "; " + statistics + "; " + claim);
  }
}
