package dev.ddmin.report.bug;

import static java.util.stream.Collectors.joining;

import dev.ddmin.message.Text;
import java.util.List;
import java.util.OptionalInt;

/**
 * A line of a program, with what is known about it.
 *
 * @param failing how many failing runs executed it; empty if the reduced input's did not
 * @param heat from 0 to 1, how suspect it is
 * @param inRegion whether it belongs to the region, or is only its context
 */
public record SourceRow(
    int number, String text, OptionalInt failing, int passing, double heat, boolean inRegion) {
  private static final int LONGEST = 300;
  private static final int SHADES = 3;

  static String table(List<SourceRow> rows) {
    return rows.stream()
        .map(SourceRow::html)
        .collect(joining("", "<table>\n<tr><th>line<th>fail<th>pass<th>\n", "</table>\n"));
  }

  static String listing(List<SourceRow> rows) {
    return rows.stream().map(SourceRow::plain).collect(joining("", "   line fail pass\n", ""));
  }

  SourceRow with(String other) {
    return new SourceRow(number, Text.clip(other, LONGEST), failing, passing, heat, inRegion);
  }

  private String html() {
    return "<tr class=\"%sheat%s\"><td>%s<td>%s<td>%s<td><code>%s</code>\n"
        .formatted(
            inRegion ? "region " : "",
            Math.round(heat * SHADES),
            number,
            failingRuns(),
            passingRuns(),
            Markup.escape(Text.safe(text)));
  }

  private String plain() {
    return "%s %5s %4s %4s  %s\n"
        .formatted(inRegion ? ">" : " ", number, failingRuns(), passingRuns(), text);
  }

  private String failingRuns() {
    return failing.isPresent() ? Integer.toString(failing.getAsInt()) : "";
  }

  private String passingRuns() {
    return failing.isPresent() ? Integer.toString(passing) : "";
  }
}
