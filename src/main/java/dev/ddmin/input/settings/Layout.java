package dev.ddmin.input.settings;

import dev.ddmin.input.settings.Entry.Style;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives each comment, comma and blank of a file to the entry that it goes with. */
final class Layout {
  private static final Pattern COMMENT_TO_LINE_END =
      Pattern.compile("[ \\t]*+(?:(?:#|//)[^\\r\\n]*+|/\\*[^\\r\\n*]*+\\*/[ \\t]*+)(?=[\\r\\n])");

  private Layout() {}

  /** The entries are those of a file, each before its children. */
  static void find(List<Entry> entries) {
    for (int i = entries.size() - 1; i >= 0; i--) {
      findEnd(entries.get(i));
    }
    entries.stream().filter(entry -> entry.style != Style.SCALAR).forEach(Layout::findChildren);
  }

  private static void findEnd(Entry entry) {
    Source source = entry.source;
    if (entry.style != Style.BRACKETS && !entry.children.isEmpty()) {
      entry.setValue(
          entry.isSection ? entry.children.get(0).body : entry.valueStart,
          Math.max(entry.valueEnd, entry.lastChild().valueEnd));
    }
    if (entry.isIn(Style.BRACKETS)) {
      entry.end = entry.valueEnd;
      int next = source.skipBlank(entry.end);
      entry.comma = source.has(next, ',') ? next : -1;
      entry.stop = withComment(source, Math.max(entry.end, entry.comma + 1));
    } else {
      entry.end = entry.parent == null ? source.text.length() : source.lineEnd(entry.valueEnd);
      entry.stop = entry.end;
    }
    entry.fingerprint = entry.children.isEmpty() ? entry.value().hashCode() : 0;
    for (Entry child : entry.children) {
      long place = entry.isList ? child.index : child.key.hashCode();
      long mixed = (child.fingerprint + (place << 32)) * 0x9e3779b97f4a7c15L;
      entry.fingerprint += mixed ^ (mixed >>> 29);
    }
  }

  private static void findChildren(Entry parent) {
    Source source = parent.source;
    int firstBody = parent.children.isEmpty() ? parent.end : parent.children.get(0).body;
    if (parent.style == Style.BRACKETS) {
      parent.first = withComment(source, parent.opened);
    } else if (parent.parent == null) {
      // The comments at the top are the file's.
      parent.first = parent.children.isEmpty() ? parent.end : source.lineStart(firstBody, 0);
      parent.isInline = parent.first == 0 || source.isBreak(parent.first - 1);
    } else {
      parent.first = source.lineEnd(parent.opened, firstBody);
      parent.isInline = !parent.children.isEmpty() && parent.first == firstBody;
    }
    parent.last = parent.first;
    for (Entry child : parent.children) {
      child.start = parent.last;
      int lineEnd = source.lineEnd(child.start, child.body);
      child.comments = lineEnd == child.body ? child.start : source.afterBreak(lineEnd);
      child.indent = source.lineStart(child.body, child.comments);
      parent.last = child.stop;
    }
  }

  private static int withComment(Source source, int at) {
    Matcher comment = source.matcher(COMMENT_TO_LINE_END, at);
    return comment.lookingAt() ? comment.end() : at;
  }
}
