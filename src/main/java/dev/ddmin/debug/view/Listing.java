package dev.ddmin.debug.view;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.ddmin.debug.program.Patch;
import dev.ddmin.debug.program.Point;
import dev.ddmin.debug.program.Program;
import dev.ddmin.debug.program.Rewriter;
import dev.ddmin.debug.program.Source;
import dev.ddmin.debug.program.Splice;
import java.util.ArrayList;
import java.util.List;

/** Shows the source with a patch in it. Line numbers are those of the file. */
public record Listing(Program program, Patch patch) {
  private static final int CONTEXT = 3;

  /** The lines around a point. */
  public List<String> around(Point point) {
    Source source = program.source();
    Rewriter rewriter = new Rewriter(program, patch);
    List<String> lines = new ArrayList<>();
    for (int at = 0; at < source.text().length(); at = source.nextLine(at)) {
      int line = source.line(at);
      if (Math.abs(line - point.line()) <= 2 * CONTEXT) {
        String margin = "%s%4d  ".formatted(line == point.line() ? ">" : " ", line);
        for (String text : rewriter.lineAt(at).split("\r?\n", -1)) {
          lines.add(margin + Source.readable(text));
          margin = "    +  ";
        }
      }
    }
    return lines;
  }

  /** Where the program stands, and the part of the line at which, if there are earlier ones. */
  public String location(Point point) {
    String text =
        new Rewriter(program, patch).lineAt(point.span().start()).lines().findFirst().orElse("");
    boolean isFirst =
        program.points().stream()
            .noneMatch(
                other ->
                    other.line() == point.line()
                        && other.canStop()
                        && other.span().start() < point.span().start());
    String part =
        Splice.apply(program.source().text(), point.span(), patch.splices())
            .replaceAll("\\s+", " ");
    return Source.readable(
        "%s, line %d: %s%s"
            .formatted(
                point.function(),
                point.line(),
                patch.removed().contains(point) ? "(removed)" : text.strip(),
                isFirst ? "" : "   (at " + part + ")"));
  }

  /** The patch, as a unified diff against the file. */
  public List<String> diff(String name) {
    List<String> old = Source.readable(program.source().text()).lines().toList();
    List<String> now = Source.readable(new Rewriter(program, patch).text()).lines().toList();
    return UnifiedDiffUtils.generateUnifiedDiff(
        name, name + " (repaired)", old, DiffUtils.diff(old, now), CONTEXT);
  }
}
