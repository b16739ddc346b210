package dev.ddmin.coverage;

import static java.util.stream.Collectors.groupingBy;

import dev.ddmin.message.Problem;
import dev.ddmin.message.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Tells when a program was not built from the sources as they are now. */
final class Staleness {
  // A generator's #line directives put a few counts on lines without code.
  private static final double TOLERATED = 0.05;

  private Staleness() {}

  /** It throws if lines cannot have run, and warns if a file is only newer than its build. */
  static void check(Coverage coverage, boolean onlyCode, Recording run, Consumer<String> warnings) {
    Map<Path, List<Point>> files =
        coverage.points().stream()
            .filter(Point::isLine)
            .collect(groupingBy(Point::file, TreeMap::new, Collectors.toList()));
    files.forEach((file, lines) -> requireFit(file, lines, onlyCode, run));
    run.newerThanBuild.stream()
        .filter(files::containsKey)
        .findFirst()
        .ifPresent(
            file ->
                warnings.accept(
                    "warning: "
                        + file
                        + " is newer than the build, so the sources may not match it."
                        + " If lines have moved, rebuild the program."));
  }

  private static void requireFit(Path file, List<Point> lines, boolean onlyCode, Recording run) {
    SourceFile source = run.sources.read(file);
    int last = lines.get(lines.size() - 1).line();
    List<Point> misplaced =
        lines.stream().filter(point -> onlyCode && !source.isCode(point.line())).toList();
    double tolerated = run.newerThanBuild.contains(file) ? 0 : TOLERATED * lines.size();
    // Some tools count an empty line after the last.
    boolean beyond = last > source.length() + (onlyCode ? 0 : 1);
    if (beyond || misplaced.size() > tolerated) {
      String sign =
          beyond
              ? "line " + last + " ran, but the file has " + Text.count(source.length(), "line")
              : "line " + misplaced.get(0).line() + " ran, but it has no code";
      throw new Problem(
          Problem.Reason.STALE_BUILD,
          "the sources do not match the build: in "
              + file
              + ", "
              + sign
              + ".\nRebuild the program, or give --source the version that it was built from.");
    }
  }
}
