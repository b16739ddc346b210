package dev.ddmin.report.bug;

import static java.util.stream.Collectors.joining;

import dev.ddmin.message.Text;
import dev.ddmin.report.bug.BugReportModel.Fact;
import dev.ddmin.report.bug.BugReportModel.Section;
import dev.ddmin.report.bug.Exhibit.Listing;
import dev.ddmin.report.bug.Exhibit.Remark;
import dev.ddmin.report.bug.PrintableText.Box;
import java.util.List;
import java.util.regex.Pattern;

/** A report to paste into an issue. All of the user's text is in code spans or fences. */
final class Markdown {
  // GitHub takes 65,536 characters. Each listing gets a share of what is left of these.
  private static final int ROOM_OF_RESULT = 42_000;
  private static final int ROOM = 56_000;
  private static final int LEAST_ROOM = 200;
  private static final int LINE_CHARS = 1000;
  private static final Pattern BACKTICKS = Pattern.compile("`+");

  private final StringBuilder out = new StringBuilder();
  // The marks of its title, and how many reports share the room.
  private final String heading;
  private final int shares;

  private Markdown(String heading, int shares) {
    this.heading = heading;
    this.shares = shares;
  }

  static String of(BugReportModel report) {
    return new Markdown("##", 1).write(report);
  }

  private String write(BugReportModel report) {
    paragraph(heading + " " + report.title);
    if (!report.failure.isEmpty()) {
      paragraph(code(report.failure));
    }
    report.sections.forEach((section, exhibits) -> section(section, exhibits));
    if (!report.parts.isEmpty()) {
      paragraph(
          report.parts.stream()
              .map(part -> "- " + part.title + ": " + code(part.failure))
              .collect(joining("\n")));
    }
    for (BugReportModel part : report.parts) {
      out.append(new Markdown(heading + "#", report.parts.size()).write(part)).append("\n");
    }
    paragraph(heading + "# The search");
    for (Fact fact : report.facts) {
      out.append(
          "- **"
              + fact.name()
              + ":** "
              + (fact.quoted() ? code(fact.value()) : fact.value())
              + "\n");
    }
    return out.toString();
  }

  private void section(Section section, List<Exhibit> exhibits) {
    if (exhibits.stream().anyMatch(e -> e instanceof Listing || e instanceof Remark)) {
      paragraph(heading + "# " + section.heading);
    }
    for (Exhibit exhibit : exhibits) {
      if (exhibit instanceof Remark remark) {
        paragraph(remark.text());
      } else if (exhibit instanceof Exhibit.Annotated source) {
        // Its remark may name a file of the user's.
        paragraph(code(source.name() + ": " + source.remark()));
        box("", new Box("", "text", Text.safe(SourceRow.listing(source.rows()))));
      } else if (exhibit instanceof Listing listing) {
        int room =
            section == Section.RESULT
                ? (ROOM_OF_RESULT / shares - out.length()) * 7 / 8
                : (ROOM / shares - out.length()) / 3;
        PrintableText.boxes(listing, Math.max(LEAST_ROOM, room))
            .forEach(box -> box(listing.name(), box));
      }
    }
  }

  private void box(String name, Box box) {
    String caption = PrintableText.caption(name.isEmpty() ? "" : code(name), box.remark());
    if (!caption.isEmpty()) {
      paragraph(caption + (box.text().isEmpty() ? "." : ":"));
    }
    if (!box.text().isEmpty()) {
      String fence = fence(box.text(), 3);
      String end = box.text().endsWith("\n") ? "" : "\n";
      paragraph(fence + box.language() + "\n" + box.text() + end + fence);
    }
  }

  private void paragraph(String text) {
    out.append(text).append("\n\n");
  }

  private static String code(String text) {
    String line = Text.clip(PrintableText.line(text), LINE_CHARS);
    String fence = fence(line, 1);
    // A reader drops one space from each end, if both have one.
    String pad = line.matches("(?s)[` ].*|.*[` ]") && !line.isBlank() ? " " : "";
    return fence + pad + line + pad + fence;
  }

  private static String fence(String text, int shortest) {
    int longest =
        BACKTICKS.matcher(text).results().mapToInt(run -> run.end() - run.start()).max().orElse(0);
    return "`".repeat(Math.max(shortest, longest + 1));
  }
}
