package dev.ddmin.report.bug;

import dev.ddmin.input.Binary;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Encoding;
import dev.ddmin.message.Text;
import dev.ddmin.output.HexDump;
import dev.ddmin.report.bug.Exhibit.Listing;
import java.util.ArrayList;
import java.util.List;

/** Turns bytes into text that can be read and that nothing acts on. */
final class PrintableText {
  private static final int HEX_ROW_CHARS = 68;
  private static final String ATTACH = ", so attach the file";

  /** A box of text, with a remark to go above it. */
  record Box(String remark, String language, String text) {}

  private PrintableText() {}

  /** A listing as text, as a hex dump, or as both if the text alone would lose something. */
  static List<Box> boxes(Listing listing, int room) {
    Bytes all = listing.content();
    if (all.isEmpty()) {
      return List.of(new Box(join(listing.remark(), "empty"), "", ""));
    }
    if (Binary.isUnreadable(all)) {
      return List.of(dump(listing.remark(), all, room));
    }
    Bytes head = all.slice(0, Math.min(all.length(), room + 1));
    String text = text(head);
    String remark = listing.remark();
    if (text.length() > room || head.length() < all.length()) {
      // What went wrong is mostly said first or last.
      String tail = text(all.slice(Math.max(0, all.length() - room), all.length()));
      String ends = start(text, room / 2) + "\n[...]\n" + end(tail, room / 2);
      String cut =
          "only the ends of " + Text.count(all.length(), "byte") + (listing.exact() ? ATTACH : "");
      return List.of(new Box(join(remark, cut), listing.language(), ends));
    }
    boolean open = listing.exact() && !text.endsWith("\n");
    List<Box> boxes = new ArrayList<>();
    boxes.add(new Box(join(remark, open ? "no final newline" : ""), listing.language(), text));
    if (listing.exact() && !Bytes.utf8(text).equals(all)) {
      boxes.add(dump("the exact bytes", all, room - text.length()));
    }
    return boxes;
  }

  /** As UTF-8, with escapes for control characters and for bytes that are no part of it. */
  static String text(Bytes bytes) {
    StringBuilder text = new StringBuilder();
    int valid = 0;
    for (int at = 0, next; at < bytes.length(); at = next) {
      next = Encoding.UTF_8.next(bytes, at);
      if (Binary.isStray(bytes.at(at), next - at)) {
        text.append(bytes.slice(valid, at)).append(String.format("\\x%02x", bytes.at(at)));
        valid = next;
      }
    }
    return Text.safe(text.append(bytes.slice(valid, bytes.length())).toString());
  }

  /** A name or a fact, on one line. */
  static String line(String text) {
    return Text.safe(text).replace("\n", "\\n").replace("\t", "\\t");
  }

  /**
   * What goes above a box: the name as the format quotes it, and the remark. Either may be empty.
   */
  static String caption(String quotedName, String remark) {
    if (remark.isEmpty()) {
      return quotedName;
    }
    return quotedName.isEmpty()
        ? Character.toUpperCase(remark.charAt(0)) + remark.substring(1)
        : quotedName + " (" + remark + ")";
  }

  static String join(String remark, String more) {
    return remark + (remark.isEmpty() || more.isEmpty() ? "" : "; ") + more;
  }

  private static Box dump(String remark, Bytes bytes, int room) {
    int end = Math.min(bytes.length(), Math.max(1, room / HEX_ROW_CHARS) * HexDump.ROW);
    String what =
        end == bytes.length()
            ? "a hex dump, for xxd -r"
            : "a hex dump of only the first "
                + end
                + " of "
                + Text.count(bytes.length(), "byte")
                + ATTACH;
    return new Box(join(remark, what), "", HexDump.of(bytes.slice(0, end)));
  }

  private static String start(String text, int length) {
    int end = Math.min(length, text.length());
    return text.substring(
        0, end > 0 && Character.isHighSurrogate(text.charAt(end - 1)) ? end - 1 : end);
  }

  private static String end(String text, int length) {
    int start = Math.max(0, text.length() - length);
    return text.substring(Character.isLowSurrogate(text.charAt(start)) ? start + 1 : start);
  }
}
