package dev.ddmin.input.settings;

import dev.ddmin.input.settings.Entry.Style;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the formats that have a key on each line: INI, properties and {@code .env}. */
final class LineReader {
  private static final String BREAK = "(?:\\r\\n?+|\\n)";
  private static final String REST = "[^\\r\\n]*+";
  // Blanks at its end are part of a value, unless a comment follows them.
  private static final String UNCOMMENTED = "(?:[^ \\t\\r\\n]++|[ \\t]++(?![%s]))*+";

  private static final Pattern INI_BLANK = blank("#;");
  private static final Pattern SECTION =
      Pattern.compile("\\[([^\\r\\n]*?)\\](?=[ \\t]*+(?:[#;\\r\\n]|\\z))");
  private static final Pattern INI_KEY =
      Pattern.compile(
          "([^=:{}<\\[\\r\\n][^=:{}\\r\\n]*+)[=:][ \\t]*+"
              + "|([\\w.!/-]++(?: /\\S++)?)(?=[ \\t]*+(?:[#;\\r\\n]|\\z))");
  private static final Pattern INI_VALUE =
      Pattern.compile("(?:\"[^\"\\r\\n]*+\")?" + UNCOMMENTED.formatted("#;"));
  private static final Pattern INI_STARTS_ENTRY =
      Pattern.compile("[\\[#;\\r\\n]|\\w[\\w .-]*+=|\\z");

  private static final Pattern PROPERTIES_BLANK = blank("#!");
  private static final String ESCAPED = "\\\\(?:" + BREAK + "[ \\t]*+|(?s:.)|\\z)";
  private static final Pattern PROPERTY =
      Pattern.compile(
          "((?:[^\\\\=:\\s]++|"
              + ESCAPED
              + ")*+)[ \\t\\f]*+[=:]?[ \\t\\f]*+((?:[^\\\\\\r\\n]++|"
              + ESCAPED
              + ")*+)");

  private static final Pattern ENV_BLANK = blank("#");
  private static final Pattern VARIABLE =
      Pattern.compile(
          "(?:export[ \\t]++)?([\\w.-]++)[ \\t]*+(?:=(?:[ \\t]++(?!#))?|(?=[#\\r\\n]|\\z))"
              + "((?:\"(?:[^\"\\\\]++|\\\\(?s:.))*+\"|'[^']*+'|`[^`]*+`|(?![\"'`]))"
              + "(?:[^\\\\ \\t\\r\\n]++|\\\\"
              + BREAK
              + "?|[ \\t]++(?!#))*+)");

  private LineReader() {}

  static Entry properties(Source source) throws Unreadable {
    return flat(source, PROPERTIES_BLANK, PROPERTY);
  }

  static Entry env(Source source) throws Unreadable {
    return flat(source, ENV_BLANK, VARIABLE);
  }

  static Entry ini(Source source) throws Unreadable {
    Entry root = Entry.root(source, Style.LINES);
    Entry section = root;
    for (int at = skip(source, INI_BLANK, 0); at < source.text.length(); ) {
      Entry entry;
      if (source.has(at, '[')) {
        Matcher header = source.expect(SECTION, at);
        section = root.addSection(header.group(1).strip(), at, header.end());
        entry = section;
      } else {
        Matcher key = source.expect(INI_KEY, at);
        entry = section.add(key.group(key.group(1) == null ? 2 : 1).strip(), at);
        entry.setValue(key.end(), iniValueEnd(source, at, key.end()));
      }
      at = skip(source, INI_BLANK, source.lineEnd(entry.valueEnd));
    }
    return root;
  }

  /** A value goes on in lines that are indented more than its key, and after a backslash. */
  private static int iniValueEnd(Source source, int key, int start) throws Unreadable {
    int depth = key - source.lineStart(key, 0);
    int end = source.expect(INI_VALUE, start).end();
    while (true) {
      int lineEnd = source.lineEnd(end);
      int next = skip(source, INI_BLANK, lineEnd);
      // A backslash also ends the name of a folder, on Windows.
      boolean isJoined =
          source.has(lineEnd - 1, '\\')
              && !source.matcher(INI_STARTS_ENTRY, source.afterBreak(lineEnd)).lookingAt();
      boolean isDeeper = next - source.lineStart(next, 0) > depth;
      if (next == source.text.length() || !(isJoined || isDeeper)) {
        return end;
      }
      end = source.lineEnd(next);
    }
  }

  /** The pattern's groups are the key and the value. */
  private static Entry flat(Source source, Pattern blank, Pattern line) throws Unreadable {
    Entry root = Entry.root(source, Style.LINES);
    for (int at = skip(source, blank, 0); at < source.text.length(); ) {
      Matcher match = source.expect(line, at);
      root.add(match.group(1), at).setValue(match.start(2), match.end(2));
      at = skip(source, blank, source.lineEnd(match.end()));
    }
    return root;
  }

  private static int skip(Source source, Pattern blank, int at) throws Unreadable {
    return source.expect(blank, at).end();
  }

  /** Finds white space and comments. */
  private static Pattern blank(String commentSigns) {
    return Pattern.compile("(?:\\s++|[" + commentSigns + "]" + REST + ")*+");
  }
}
