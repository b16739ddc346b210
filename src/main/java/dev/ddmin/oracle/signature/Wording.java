package dev.ddmin.oracle.signature;

import java.util.List;
import java.util.regex.Pattern;

/** What is left out of a message, and what stands in for it. */
enum Wording {
  /** Without what tells nothing about the failure: paths, positions, addresses, ids and times. */
  EXACT,
  /** Also without the numbers and values that change as the input shrinks. */
  LOOSE;

  /** Finds the words that stand in for something. */
  static final Pattern PLACEHOLDER = Pattern.compile("\\b(?:N|PATH|ADDRESS|TIME|ID|VALUE)\\b");

  private record Rule(Pattern pattern, String replacement) {
    Rule(String pattern, String replacement) {
      this(Pattern.compile(pattern), replacement);
    }
  }

  private static final List<Rule> INCIDENTAL =
      List.of(
          // Two short words with a slash between them, such as n/a or read/write, are no path.
          new Rule(
              "(?<![\\w.])(?![A-Za-z]{1,6}/[A-Za-z]{1,6}(?![\\w/~+@-]|\\.\\w)|HTTP/|[\\d.]+/\\d)"
                  + "[\\w.~+@-]*(?:/[\\w.~+@-]+)+",
              "PATH"),
          new Rule("(?<![\\w.-])[\\w.-]+\\.[A-Za-z]\\w*(?=:\\d|\\(\\d|,? line \\d)", "PATH"),
          new Rule(
              "\\b0x\\p{XDigit}{5,}|(?<=\\+)0x\\p{XDigit}+|(?<=@)\\p{XDigit}{5,}\\b", "ADDRESS"),
          new Rule("(?:\\d{4}-\\d\\d-\\d\\d[T ])?\\b\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d+)?Z?", "TIME"),
          new Rule("\\b\\d+(?:\\.\\d+)?(?:[mnu\u00b5]?s| ms| sec(?:ond)?s?)\\b", "TIME"),
          new Rule("(?<=[\\w>)\\]]):\\d+(?=[:\\s,)]|$)(?::\\d+)*", ":N"),
          new Rule("(?<=PATH)\\(\\d+(?:,\\d+)?\\)", "(N)"),
          new Rule(
              "(?i)\\b((?:lines?|col(?:umn)?|row|char(?:acter)?|offset|pos(?:ition)?|at byte|[pt]id"
                  + "|process|thread|goroutine)[ =:#]{1,2})(?:0x\\p{XDigit}+|\\d+(?:-\\d+)?)",
              "$1N"),
          new Rule("(?<===)\\d+(?===)|(?<=^\\[|TIME \\[)\\d+(?=\\])|(?<=\\w\\[)\\d+(?=\\]: )", "N"),
          new Rule("\\s+", " "));

  private static final String VALUE = "VALUE";
  private static final List<Rule> VALUES =
      List.of(
          new Rule("[\"`\u2018\u2019\u201c\u201d]", "'"),
          new Rule(" \\(aka '[^']*'\\)| \\{aka '[^']*'\\}|[;.] \\(?[Dd]id you mean.*", ""),
          new Rule("\\b0x\\p{XDigit}+", "ADDRESS"),
          new Rule("\\b\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}\\b", "ID"),
          new Rule("\\b(?=\\d*[a-fA-F])(?=[a-fA-F]*\\d)\\p{XDigit}{8,}\\b", "ID"),
          // The two sides of a failed comparison.
          new Rule(
              "^(assert|AssertionError:) .*? (==|!=|<=?|>=?|(?:not )?in) .*", "$1 VALUE $2 VALUE"),
          new Rule("(?<=: |^)(?:.* = |got:? ).*(?=[,;] want(?:ed)?:? )", "got " + VALUE),
          new Rule(
              "(?i)\\b((?:expected|actual|got|received|but was|left|right)(?::|(?= ?<))"
                  + "|(?<=[,;] )want(?:ed)?:?) ?.+?(?=[,;]? (?:but|want|got|actual|right)\\b|$)",
              "$1 " + VALUE),
          // A code says which error it is.
          new Rule(
              "(?<![\\w']|[A-Z]{2}-|(?i:error|code|errno|status|signal) |(?i:code|errno|status)[:=]"
                  + " ?|HTTP |HTTP/\\d |HTTP/\\d\\.\\d )(?!(?<=\\b(?i:error): )[45]\\d\\d(?:$|"
                  + " [A-Z]))-?\\d+(?:,\\d{3})*(?:\\.\\d+)?(?:e[+-]?\\d+)?(?:[kKMG]i?B?)?\\b",
              "N"));

  String of(String message) {
    String line = apply(INCIDENTAL, message);
    return (this == EXACT ? line : apply(VALUES, line)).strip();
  }

  private static String apply(List<Rule> rules, String message) {
    String line = message;
    for (Rule rule : rules) {
      line = rule.pattern.matcher(line).replaceAll(rule.replacement);
    }
    return line;
  }
}
