package dev.ddmin.report;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;

import dev.ddmin.core.Difference;
import dev.ddmin.coverage.Line;
import dev.ddmin.coverage.Point;
import dev.ddmin.coverage.SourceFile;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import dev.ddmin.locate.Cause;
import dev.ddmin.locate.Evidence;
import dev.ddmin.locate.Profile;
import dev.ddmin.locate.Ranking;
import dev.ddmin.locate.Region;
import dev.ddmin.locate.Spectrum;
import dev.ddmin.locate.Suspect;
import dev.ddmin.message.Text;
import dev.ddmin.report.bug.BugReportModel;
import dev.ddmin.report.bug.BugReportModel.Section;
import dev.ddmin.report.bug.SourceRow;
import dev.ddmin.session.Status;
import dev.ddmin.workflow.locate.LocateResult;
import dev.ddmin.workflow.reduce.ReduceResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;

/** Tells the lines behind a failure. */
public final class LocateReport {
  private static final int SHOWN = 10;
  private static final int CONTEXT_LINES = 3;

  private record Location(
      String path, int startLine, int endLine, int line, double score, String evidence) {}

  private final LocateResult.Answer answer;
  private final Spectrum spectrum;
  private final Path here;

  private LocateReport(LocateResult.Answer answer) throws IOException {
    this.answer = answer;
    spectrum = answer.spectrum();
    here = Path.of("").toRealPath();
  }

  public static Status tell(LocateResult result, Reporter reporter) throws IOException {
    ReduceResult reduction = result.reduction();
    reporter.model().ifPresent(model -> model.reduction(reduction.history().trail()));
    reporter.conclude(reduction.conclusion());
    reporter
        .summary
        .put("resultBytes", reduction.best().size())
        .put("output", reduction.output().map(Path::toString).orElse(null))
        .put("locations", List.of());
    String runs = "no line is ranked yet";
    if (result.answer().isPresent()) {
      LocateReport report = new LocateReport(result.answer().get());
      report.tell(reporter, result.inputName());
      runs = "coverage of " + report.runs();
    }
    String end =
        switch (result.status()) {
          case BUDGET -> "; stopped at the budget, --resume goes on";
          case INTERRUPTED -> "; interrupted, --resume goes on";
          default -> "";
        };
    String sizes =
        Text.count(reduction.original().size(), "byte")
            + " -> "
            + Text.count(reduction.best().size(), "byte");
    reporter.model().ifPresent(model -> model.fact("Size", sizes));
    reporter.notice(
        reduction.output().map(path -> path + ": ").orElse("")
            + sizes
            + "; "
            + runs
            + "; "
            + reporter.statistics
            + end);
    return result.status();
  }

  private void tell(Reporter reporter, String inputName) throws IOException {
    List<Region> regions = answer.ranking().regions();
    List<Region> shown = regions.subList(0, Math.min(SHOWN, regions.size()));
    StringBuilder lines = new StringBuilder();
    for (Region region : shown) {
      String line = path(region) + ":" + region.focus().line().number() + ": " + words(region);
      lines.append(Text.safe(line).replace("\n", "\\n")).append('\n');
    }
    reporter.list(Bytes.utf8(lines.toString()));
    Optional<String> doubt = answer.ranking().doubt().map(LocateReport::words);
    doubt.ifPresent(why -> reporter.notice("warning: the evidence is weak: " + why));
    reporter
        .summary
        .put("locations", regions.stream().map(this::location).toList())
        .put("weakEvidence", doubt.orElse(null))
        .put("failingRuns", spectrum.runs(FAIL).size())
        .put("passingRuns", spectrum.runs(PASS).size())
        .put("coverage", answer.tools());
    reporter.model().ifPresent(model -> describe(shown, doubt, inputName, model));
  }

  private Location location(Region region) {
    return new Location(
        path(region),
        region.start(),
        region.end(),
        region.focus().line().number(),
        Math.round(region.score() * 1e4) / 1e4,
        words(region));
  }

  private void describe(
      List<Region> regions, Optional<String> doubt, String inputName, BugReportModel model) {
    model.title("The lines behind a failure");
    model.fact("Coverage", runs() + ", by " + String.join(" and ", answer.tools()));
    doubt.ifPresent(why -> model.remark(Section.SUSPECTS, "The evidence is weak: " + why));
    model.remark(
        Section.SUSPECTS,
        "The likeliest come first. Beside each line that the reduced input runs is the number of"
            + " failing runs that execute it, and that of the "
            + controls()
            + " ones.");
    Map<Line, Integer> points = new HashMap<>();
    for (int point = 0; point < spectrum.points().size(); point++) {
      points.putIfAbsent(Line.of(spectrum.points().get(point)), point);
    }
    for (Region region : regions) {
      model.source(
          path(region) + ":" + region.focus().line().number(), words(region), rows(region, points));
    }
    showNearestPassing(inputName, model);
  }

  /** The model refuses an input with text that the reduction may have removed. */
  private void showNearestPassing(String inputName, BugReportModel model) {
    FileTree failing = tree(inputName, spectrum.runs(FAIL).get(0).input());
    for (Profile run : spectrum.passingLikeTheFirst()) {
      if (model.nearMiss(new Difference<>(tree(inputName, run.input()), failing), failing)) {
        return;
      }
    }
    if (!spectrum.runs(PASS).isEmpty()) {
      model.remark(
          Section.DIFFERENCE,
          "The inputs that pass hold text that the result does not, so they are left out.");
    }
  }

  private List<SourceRow> rows(Region region, Map<Line, Integer> points) {
    Path path = region.focus().line().file();
    SourceFile file = answer.sources().read(path);
    List<SourceRow> rows = new ArrayList<>();
    int last = Math.min(file.length(), region.end() + CONTEXT_LINES);
    for (int number = Math.max(1, region.start() - CONTEXT_LINES); number <= last; number++) {
      Line line = new Line(path, number);
      Integer point = points.get(line);
      rows.add(
          new SourceRow(
              number,
              file.line(number),
              point == null
                  ? OptionalInt.empty()
                  : OptionalInt.of(Spectrum.reaching(spectrum.runs(FAIL), point, 1)),
              point == null ? 0 : Spectrum.reaching(spectrum.controls(), point, 1),
              answer.ranking().score(line),
              number >= region.start() && number <= region.end()));
    }
    return rows;
  }

  private String words(Region region) {
    Suspect suspect = region.focus();
    List<String> parts = new ArrayList<>();
    suspect
        .frame()
        .ifPresent(
            depth ->
                parts.add(
                    depth == 0 ? "the failure's stack starts here" : "on the failure's stack"));
    parts.add(words(suspect.evidence(), suspect.line()));
    suspect.cause().ifPresent(cause -> parts.add(words(cause)));
    String extent =
        region.start() == region.end()
            ? ""
            : " (lines " + region.start() + "-" + region.end() + ")";
    return String.join("; ", parts) + extent;
  }

  private String words(Evidence evidence, Line line) {
    Point point = spectrum.points().get(evidence.point());
    String other =
        (point.file().equals(line.file()) ? "line " : point.file().getFileName() + ":")
            + point.line();
    String subject =
        switch (evidence.link()) {
          case OWN -> "";
          case CALLS -> "leads to " + other + ", which ";
          case BESIDE -> "near " + other + ", which ";
        };
    int times = Math.max(1, spectrum.needed(evidence.point()));
    int failing = spectrum.runs(FAIL).size();
    int reaching = Spectrum.reaching(spectrum.runs(FAIL), evidence.point(), times);
    int controls = Spectrum.reaching(spectrum.controls(), evidence.point(), times);
    return subject
        + (point.isLine() ? "runs" : "takes a branch")
        + (times == 1 ? "" : " " + times + " times or more")
        + " in "
        + reaching
        + " of "
        + Text.count(failing, "failing run")
        + ", and in "
        + controls
        + " of "
        + spectrum.controls().size()
        + " "
        + controls();
  }

  private String controls() {
    return spectrum.runs(PASS).isEmpty() ? "rejected" : "passing";
  }

  private static String words(Cause cause) {
    return "forced to "
        + cause.forcing().value()
        + ", it ends the failure"
        + (cause.tried() == 0
            ? ""
            : " and spares "
                + cause.spared()
                + " of "
                + Text.count(cause.tried(), "passing input"));
  }

  private static String words(Ranking.Doubt doubt) {
    return switch (doubt) {
      case NO_RUNS -> "no other input has been run yet.";
      case NONE_PASSES ->
          "no input near the reduced one passes, so it is compared with those that the program"
              + " rejects. Give one that passes with --passing.";
      case FEW_PASS -> "few inputs near the reduced one pass. Give more with --passing.";
      case SAME_LINES ->
          "passing inputs run the same lines, so the fault is in values, which coverage does not"
              + " show. An assertion or a sanitizer that stops the program sooner would help.";
      case MANY_ALIKE ->
          "many places set the failing runs apart equally well. Give --passing inputs that are more"
              + " like the failing one, or a narrower --source.";
    };
  }

  private String runs() {
    return Text.count(spectrum.runs(FAIL).size(), "failing run")
        + " and "
        + spectrum.runs(PASS).size()
        + " passing";
  }

  private String path(Region region) {
    Path file = region.focus().line().file();
    return (file.startsWith(here) ? here.relativize(file) : file).toString();
  }

  private static FileTree tree(String name, Bytes content) {
    return new FileTree(
        new TreeMap<>(Map.of(name, new FileTree.Entry(FileTree.Kind.FILE, 0644, content))));
  }
}
