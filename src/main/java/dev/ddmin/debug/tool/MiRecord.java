package dev.ddmin.debug.tool;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A line of gdb's machine interface, such as {@code ^done,value="8"}. */
public record MiRecord(String line) {
  private static final Pattern ESCAPE = Pattern.compile("\\\\([0-7]{3}|.)");

  /** The first value of this name, at any depth. */
  public Optional<String> find(String name) {
    return all(name).stream().findFirst();
  }

  public String get(String name) {
    return find(name).orElseThrow(() -> new DebugException("gdb gave no " + name + ": " + line));
  }

  /** The values of this name, at any depth. */
  public List<String> all(String name) {
    List<String> values = new ArrayList<>();
    for (int open = line.indexOf('"'); open >= 0; ) {
      int close = closingQuote(open);
      int start = open - name.length() - 1;
      if (start > 0
          && line.startsWith(name + "=", start)
          && ",{[".indexOf(line.charAt(start - 1)) >= 0) {
        values.add(unescape(line.substring(open + 1, close)));
      }
      open = line.indexOf('"', close + 1);
    }
    return values;
  }

  /** The text of a stream record, such as {@code ~"text"}. */
  String text() {
    return unescape(line.substring(2, closingQuote(1)));
  }

  private int closingQuote(int open) {
    int at = open + 1;
    while (at < line.length() && line.charAt(at) != '"') {
      at += line.charAt(at) == '\\' ? 2 : 1;
    }
    return Math.min(at, line.length());
  }

  private static String unescape(String text) {
    return text.indexOf('\\') < 0 ? text : ESCAPE.matcher(text).replaceAll(MiRecord::unescaped);
  }

  private static String unescaped(MatchResult escape) {
    String code = escape.group(1);
    return Matcher.quoteReplacement(
        code.length() == 3
            ? Character.toString(Integer.parseInt(code, 8))
            : code.replace('n', '\n').replace('t', '\t'));
  }
}
