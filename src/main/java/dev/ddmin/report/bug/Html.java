package dev.ddmin.report.bug;

import static dev.ddmin.report.bug.Markup.escape;
import static dev.ddmin.report.bug.Markup.pre;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ddmin.report.bug.BugReportModel.Fact;
import dev.ddmin.report.bug.Exhibit.Listing;
import dev.ddmin.report.bug.Exhibit.Marked;
import dev.ddmin.report.bug.Exhibit.Remark;
import dev.ddmin.report.bug.Exhibit.SideBySide;
import dev.ddmin.report.bug.PrintableText.Box;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.commons.io.IOUtils;

/** A report as one page. It has no script, and its policy forbids scripts and the network. */
final class Html {
  private static final int ROOM = 200_000;
  private static final String HEAD =
      """
      <!DOCTYPE html>
      <html lang="en">
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      """;

  private final StringBuilder out = new StringBuilder(HEAD);

  private Html() {}

  static String of(BugReportModel report) {
    return new Html().write(report);
  }

  private String write(BugReportModel report) {
    element("title", escape(report.title));
    element("style", style());
    out.append("<main>\n");
    body(report, 1);
    return out.append("</main>\n</html>\n").toString();
  }

  private void body(BugReportModel report, int level) {
    String subheading = "h" + (level + 1);
    element("h" + level, escape(report.title));
    if (!report.failure.isEmpty()) {
      element("header", code(report.failure));
    }
    report.sections.forEach(
        (section, exhibits) -> {
          element(subheading, section.heading);
          exhibits.forEach(this::exhibit);
        });
    if (!report.parts.isEmpty()) {
      out.append("<ul>\n");
      report.parts.forEach(part -> element("li", escape(part.title) + ": " + code(part.failure)));
      out.append("</ul>\n");
    }
    report.parts.forEach(part -> body(part, level + 1));
    element(subheading, "The search");
    // The runs of several searches make no one curve.
    out.append(level == 1 && report.parts.isEmpty() ? report.plot.svg() : "").append("<dl>\n");
    for (Fact fact : report.facts) {
      element("dt", fact.name());
      element("dd", fact.quoted() ? code(fact.value()) : escape(fact.value()));
    }
    out.append("</dl>\n");
  }

  private void exhibit(Exhibit exhibit) {
    if (exhibit instanceof Remark remark) {
      element("p", escape(remark.text()));
    } else if (exhibit instanceof Listing listing) {
      for (Box box : PrintableText.boxes(listing, ROOM)) {
        figure(
            "", listing.name(), box.remark(), box.text().isEmpty() ? "" : pre(escape(box.text())));
      }
    } else if (exhibit instanceof Marked marked) {
      figure("survivors", marked);
    } else if (exhibit instanceof Exhibit.Annotated source) {
      figure("source", source.name(), source.remark(), SourceRow.table(source.rows()));
    } else if (exhibit instanceof SideBySide sides) {
      out.append("<div class=\"sides\">\n");
      figure("pass", sides.passing());
      figure("fail", sides.failing());
      out.append("</div>\n");
    }
  }

  private void figure(String kind, Marked marked) {
    figure(kind, marked.name(), marked.remark(), new Highlights(marked).html());
  }

  private void figure(String kind, String name, String remark, String html) {
    out.append(kind.isEmpty() ? "<figure>\n" : "<figure class=\"" + kind + "\">\n");
    String caption = PrintableText.caption(name.isEmpty() ? "" : code(name), escape(remark));
    if (!caption.isEmpty()) {
      element("figcaption", caption);
    }
    out.append(html).append("</figure>\n");
  }

  private void element(String tag, String html) {
    out.append("<" + tag + ">" + html + "</" + tag + ">\n");
  }

  private static String code(String text) {
    return "<code>" + escape(PrintableText.line(text)) + "</code>";
  }

  private static String style() {
    try {
      return IOUtils.resourceToString(
          "dev/ddmin/report/bug/page.css", UTF_8, Html.class.getClassLoader());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
