package dev.ddmin.report;

import static dev.ddmin.core.Outcome.FAIL;
import static java.util.stream.Collectors.joining;

import dev.ddmin.core.Outcome;
import dev.ddmin.input.Arguments;
import dev.ddmin.input.Bytes;
import dev.ddmin.message.Text;
import dev.ddmin.process.Shell;
import dev.ddmin.report.bug.BugReportModel;
import dev.ddmin.session.Status;
import dev.ddmin.workflow.args.ArgsResult;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Tells which arguments cause or prevent a failure. */
public final class ArgsReport {
  private ArgsReport() {}

  public static Status tell(ArgsResult result, Reporter reporter) throws IOException {
    List<Arguments> sets = result.sets();
    Status status = result.conclusion().status();
    reporter.print(result.lines());
    reporter.model().ifPresent(model -> describe(result, model));
    reporter.conclude(result.conclusion());
    reporter
        .summary
        .put("sets", sets.stream().map(Arguments::words).toList())
        .put("output", result.output().orElse(null));
    reporter.notice(
        String.format(
            "of %s, %s %s the failure; %s; %s",
            Text.count(result.given().size(), "argument"),
            sets.size() == 1
                ? "a set of " + sets.get(0).size()
                : "each of " + sets.size() + " sets",
            verb(result.effect()),
            reporter.statistics,
            status != Status.COMPLETE
                ? "stopped early, --resume goes on"
                : reporter.mayClaimMinimality() ? "1-minimal" : "nothing proven"));
    return status;
  }

  static String verb(Outcome effect) {
    return effect == FAIL ? "causes" : "prevents";
  }

  private static void describe(ArgsResult result, BugReportModel model) {
    Arguments given = result.given();
    List<Arguments> sets = result.sets();
    model.title(
        "The arguments that " + (result.effect() == FAIL ? "cause" : "prevent") + " the failure");
    for (Arguments set : sets) {
      model.text(BugReportModel.Section.RESULT, "", "", "sh", Shell.quote(set.words()));
    }
    List<List<String>> found = sets.stream().flatMap(set -> set.groups().stream()).toList();
    model.survivors(
        "",
        Stream.of(given, given.only(i -> found.contains(given.groups().get(i))))
            .map(
                some -> Bytes.utf8(some.groups().stream().map(Shell::quote).collect(joining("\n"))))
            .toList());
    model.fact(
        "Size",
        Text.count(given.size(), "argument")
            + " -> "
            + sets.stream().map(set -> Long.toString(set.size())).collect(joining(", ")));
    model.minimality(
        result.conclusion().status(),
        result.conclusion().unproven().isEmpty() ? "1-minimal" : "nothing proven");
  }
}
