package dev.ddmin.report;

import static java.util.stream.Collectors.joining;

import dev.ddmin.input.Bytes;
import dev.ddmin.message.Text;
import dev.ddmin.oracle.signature.Fault;
import dev.ddmin.report.bug.BugReportModel;
import dev.ddmin.report.bug.BugReportModel.Section;
import dev.ddmin.request.FileInput;
import dev.ddmin.session.Status;
import dev.ddmin.workflow.triage.Example;
import dev.ddmin.workflow.triage.TriageResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Tells the bugs in a heap. */
public final class TriageReport {
  private static final int NAMED = 3;

  private record Bug(
      String signature,
      List<String> members,
      String output,
      long resultBytes,
      boolean reduced,
      List<String> minimalBy) {}

  private TriageReport() {}

  public static Status tell(TriageResult result, Reporter reporter) throws IOException {
    List<Bug> bugs = result.bugs().stream().map(TriageReport::summary).toList();
    String lines =
        bugs.stream()
            .map(
                bug ->
                    bug.members.size()
                        + "\t"
                        + field(bug.output)
                        + "\t"
                        + field(bug.signature)
                        + "\n")
            .collect(joining());
    reporter.list(Bytes.utf8(lines));
    // Those are of the last reduction alone.
    reporter.summary.remove("signature", "originalBytes", "originalMessage", "resultMessage");
    reporter
        .summary
        .put("output", result.directory().map(Path::toString).orElse(null))
        .put("bugs", bugs)
        .put("notReproduced", texts(result.notReproduced()))
        .put("notRun", texts(result.notRun()));
    result.bugs().forEach(bug -> warnIfVague(bug, reporter));
    List<Path> passing = result.notReproduced();
    if (!passing.isEmpty()) {
      reporter.notice(
          "did not fail: "
              + String.join(", ", texts(passing.subList(0, Math.min(NAMED, passing.size()))))
              + (passing.size() > NAMED
                  ? " and " + (passing.size() - NAMED) + " more, which --json lists"
                  : ""));
    }
    String counts = counts(result);
    if (reporter.bugReport().isPresent() && !bugs.isEmpty()) {
      describe(result, counts, reporter.bugReport().get());
    }
    String end =
        switch (result.status()) {
          case BUDGET -> "; stopped at the budget, --resume goes on";
          case INTERRUPTED -> "; interrupted, --resume goes on";
          default -> "";
        };
    reporter.notice(
        result.directory().map(path -> path + ": ").orElse("")
            + counts
            + "; "
            + reporter.statistics
            + end);
    return result.status();
  }

  private static Bug summary(TriageResult.Bug bug) {
    Example example = bug.example();
    return new Bug(
        example.fault().toString(),
        texts(bug.members()),
        bug.output().toString(),
        example.bytes().size(),
        example.complete(),
        example.minimalBy());
  }

  private static void warnIfVague(TriageResult.Bug bug, Reporter reporter) {
    Fault fault = bug.example().fault();
    boolean signalled = fault.end().startsWith("SIG");
    if (bug.members().size() > 1
        && fault.place().isEmpty()
        && fault.limit().isEmpty()
        && (signalled || fault.message().isEmpty())) {
      reporter.notice(
          "warning: the "
              + crashes(bug.members().size())
              + " of "
              + bug.output().getParent()
              + " may be several bugs, for they do not say where they fail. "
              + (signalled
                  ? "Build with -g -fsanitize=address, and set ASAN_OPTIONS=handle_abort=1."
                  : "Let the program's messages through."));
    }
  }

  /** For example {@code 3 bugs in 40 crashes, 2 more did not fail}. */
  private static String counts(TriageResult result) {
    List<String> parts = new ArrayList<>();
    parts.add(
        Text.count(result.bugs().size(), "bug")
            + " in "
            + crashes(result.bugs().stream().mapToInt(bug -> bug.members().size()).sum()));
    long unreduced = result.bugs().stream().filter(bug -> !bug.example().complete()).count();
    if (unreduced > 0) {
      parts.add(Text.count(unreduced, "bug") + " not fully reduced");
    }
    if (!result.notReproduced().isEmpty()) {
      parts.add(Text.count(result.notReproduced().size(), "file") + " did not fail");
    }
    if (!result.notRun().isEmpty()) {
      parts.add(Text.count(result.notRun().size(), "file") + " not run");
    }
    return String.join(", ", parts);
  }

  private static void describe(TriageResult result, String counts, BugReport report)
      throws IOException {
    BugReportModel whole = report.model();
    whole.title(Text.count(result.bugs().size(), "bug") + " from a heap of crashes");
    whole.fact("Heap", counts);
    int number = 0;
    for (TriageResult.Bug bug : result.bugs()) {
      Example example = bug.example();
      BugReportModel part = whole.addPart();
      part.title("Bug " + ++number + ", in " + crashes(bug.members().size()));
      FileInput original = example.crash().read();
      part.fact(
          "Size",
          Text.count(original.bytes().size(), "byte")
              + " -> "
              + Text.count(example.bytes().size(), "byte"));
      part.minimality(
          example.complete() ? Status.COMPLETE : Status.BUDGET,
          example.minimalBy().isEmpty()
              ? "nothing proven"
              : "1-minimal by " + String.join(", ", example.minimalBy()));
      if (!example.complete()
          && example.bytes().equals(original.bytes())
          && !part.showsOriginal()) {
        part.remark(Section.RESULT, "None yet: this bug has not been reduced.");
      } else {
        part.file(Section.RESULT, original.name(), "", example.bytes());
        part.survivors(original.name(), List.of(original.bytes(), example.bytes()));
        if (example.witness().isPresent()) {
          Reproduction.add(example.witness().get(), part, report.outputs());
        }
      }
      part.failure(example.fault().toString());
    }
  }

  private static String crashes(int count) {
    return String.format(Locale.ROOT, count == 1 ? "%,d crash" : "%,d crashes", count);
  }

  private static List<String> texts(List<Path> paths) {
    return paths.stream().map(Path::toString).toList();
  }

  private static String field(String text) {
    return Text.safe(text).replace("\t", "\\t").replace("\n", "\\n");
  }
}
