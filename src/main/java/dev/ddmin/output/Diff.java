package dev.ddmin.output;

import dev.ddmin.core.Difference;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Deltas;
import dev.ddmin.input.Encoding;
import dev.ddmin.input.TextDiff;
import dev.ddmin.input.TextDiff.Hunk;
import dev.ddmin.input.Unit;
import dev.ddmin.message.Text;
import java.util.ArrayList;
import java.util.List;

/** Shows the way from a passing input to a failing one. */
public final class Diff {
  private static final int CONTEXT_LINES = 3;
  private static final int CONTEXT_BYTES = 30;
  private static final int MARKED_CHARS = 200;
  private static final int MARKED_HUNKS = 5;

  private Diff() {}

  /** A unified diff, exact to the byte, for {@code patch}. */
  public static Bytes unified(Difference<Bytes> pair, String passingName, String failingName) {
    String sections = sections(pair);
    return sections.isEmpty()
        ? Bytes.EMPTY
        : Bytes.ofLatin1(header("---", passingName) + header("+++", failingName) + sections);
  }

  /** A diff below its header, with one char for each byte, so that any encoding comes through. */
  static String sections(Difference<Bytes> pair) {
    TextDiff changes =
        TextDiff.between(
            Deltas.afterLineFeeds(pair.passing()), Deltas.afterLineFeeds(pair.failing()));

    StringBuilder diff = new StringBuilder();
    nearOneAnother(changes, CONTEXT_LINES).forEach(near -> appendSection(diff, changes, near));
    return diff.toString();
  }

  /** The stretches that a diff with so much context shows. */
  public static List<Hunk> inContext(TextDiff changes, int context) {
    return nearOneAnother(changes, context).stream()
        .map(near -> around(changes, near, context))
        .toList();
  }

  /** A line for each difference, in its context, as {@code a[-removed-]{+added+}b}. */
  public static List<String> marked(Difference<Bytes> pair) {
    Encoding encoding = Encoding.of(pair.failing());
    TextDiff changes = TextDiff.between(pair.passing(), pair.failing(), encoding, Unit.CHAR);
    Bytes old = pair.passing();
    List<String> lines = new ArrayList<>();
    for (Hunk hunk : changes.hunks().stream().limit(MARKED_HUNKS).toList()) {
      int start = changes.before().start(hunk.start());
      int end = changes.before().start(hunk.end());
      String removed = excerpt(old, start, end);
      String added =
          excerpt(
              pair.failing(),
              changes.after().start(hunk.newStart()),
              changes.after().start(hunk.newEnd()));
      lines.add(
          excerpt(old, Math.max(0, start - CONTEXT_BYTES), start)
              + (removed.isEmpty() ? "" : "[-" + removed + "-]")
              + (added.isEmpty() ? "" : "{+" + added + "+}")
              + excerpt(old, end, Math.min(old.length(), end + CONTEXT_BYTES)));
    }
    return lines;
  }

  private static String excerpt(Bytes bytes, int start, int end) {
    return Text.clip(bytes.slice(start, end).toString(), MARKED_CHARS).replace("\n", "\\n");
  }

  private static String header(String sign, String name) {
    String escaped =
        name.replaceAll("[\\\\\"]", "\\\\$0").replace("\n", "\\n").replace("\t", "\\t");
    boolean plain = escaped.equals(name) && !name.contains(" ");
    Bytes line = Bytes.utf8(sign + " " + (plain ? name : '"' + escaped + '"') + "\n");
    return line.latin1();
  }

  private static List<List<Hunk>> nearOneAnother(TextDiff changes, int context) {
    List<List<Hunk>> groups = new ArrayList<>();
    int end = 0;
    for (Hunk hunk : changes.hunks()) {
      if (groups.isEmpty() || hunk.start() - end > 2 * context) {
        groups.add(new ArrayList<>());
      }
      groups.get(groups.size() - 1).add(hunk);
      end = hunk.end();
    }
    return groups;
  }

  private static Hunk around(TextDiff changes, List<Hunk> hunks, int context) {
    Hunk first = hunks.get(0);
    Hunk last = hunks.get(hunks.size() - 1);
    int lead = Math.min(context, first.start());
    int trail = Math.min(context, changes.before().size() - last.end());
    return new Hunk(
        first.start() - lead, last.end() + trail, first.newStart() - lead, last.newEnd() + trail);
  }

  private static void appendSection(StringBuilder diff, TextDiff changes, List<Hunk> hunks) {
    Hunk all = around(changes, hunks, CONTEXT_LINES);
    diff.append("@@ -" + range(all.start(), all.end()));
    diff.append(" +" + range(all.newStart(), all.newEnd()) + " @@\n");
    int at = all.start();
    for (Hunk hunk : hunks) {
      appendLines(diff, ' ', changes.before(), at, hunk.start());
      appendLines(diff, '-', changes.before(), hunk.start(), hunk.end());
      appendLines(diff, '+', changes.after(), hunk.newStart(), hunk.newEnd());
      at = hunk.end();
    }
    appendLines(diff, ' ', changes.before(), at, all.end());
  }

  private static String range(int start, int end) {
    return (start == end ? start : start + 1) + "," + (end - start);
  }

  private static void appendLines(StringBuilder diff, char sign, Deltas lines, int from, int to) {
    for (int i = from; i < to; i++) {
      String line = lines.bytes().latin1(lines.start(i), lines.start(i + 1));
      diff.append(sign).append(line);
      diff.append(line.endsWith("\n") ? "" : "\n\\ No newline at end of file\n");
    }
  }
}
