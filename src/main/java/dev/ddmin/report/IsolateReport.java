package dev.ddmin.report;

import dev.ddmin.core.Difference;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileChange.Version;
import dev.ddmin.input.Patch;
import dev.ddmin.message.Text;
import dev.ddmin.output.GitDiff;
import dev.ddmin.process.Shell;
import dev.ddmin.report.bug.BugReportModel.Section;
import dev.ddmin.session.Status;
import dev.ddmin.workflow.isolate.IsolateResult;
import java.io.IOException;
import java.util.stream.Stream;

/** Tells the result of an isolation. */
public final class IsolateReport {
  private IsolateReport() {}

  public static Status tell(IsolateResult result, Reporter reporter) throws IOException {
    if (result instanceof IsolateResult.OfFiles files) {
      tellPair(files, reporter);
    } else {
      tellPatch((IsolateResult.OfTrees) result, reporter);
    }
    return result.conclusion().status();
  }

  private static void tellPair(IsolateResult.OfFiles result, Reporter reporter) throws IOException {
    Difference<Bytes> pair = result.pair();
    String name = result.original().name();
    reporter.print(result.diff());
    reporter
        .model()
        .ifPresent(
            model -> {
              model.title("The smallest difference between passing and failing");
              model.isolated(name, pair);
            });
    reporter
        .summary
        .put("originalBytes", result.original().bytes().length())
        .put("passingBytes", pair.passing().length())
        .put("failingBytes", pair.failing().length());
    reporter.conclude(result.conclusion());
    reporter.showDifference(pair);
    String sizes =
        String.format(
            "%s pass, %s fail",
            Text.count(pair.passing().length(), "byte"),
            Text.count(pair.failing().length(), "byte"));
    reporter.announce(sizes, result.output(), result.minimalBy(), "", result.conclusion().status());
  }

  private static void tellPatch(IsolateResult.OfTrees result, Reporter reporter)
      throws IOException {
    Patch patch = result.patch();
    reporter.print(result.diff());
    if (!GitDiff.notes(patch).isEmpty()) {
      reporter.notice("git apply skips the changes in the patch's # lines; make those by hand");
    }
    result
        .subdirectory()
        .ifPresent(
            path ->
                reporter.notice(
                    "git takes a patch's paths from the top of the repository, so apply this one"
                        + " with: git apply "
                        + Shell.quote("--directory=" + path)));
    reporter.summary.put(
        "files",
        patch.effects().stream()
            .flatMap(effect -> Stream.concat(effect.before().stream(), effect.after().stream()))
            .map(Version::path)
            .distinct()
            .toList());
    reporter
        .model()
        .ifPresent(
            model -> {
              model.title("The smallest patch that makes it fail");
              model.patch(patch, result.diff());
              model.quote("Applies to", result.base());
              model.remark(Section.COMMAND, "In the passing version, with the patch applied.");
            });
    reporter.conclude(result.conclusion());
    reporter.announce(
        Text.changes(patch), result.output(), result.minimalBy(), "", result.conclusion().status());
  }
}
