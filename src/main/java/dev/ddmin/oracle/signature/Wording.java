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

  static final String DURATION = "\\d+(?:\\.\\d+)?(?:[mnu\u00b5]?s| ms| sec(?:ond)?s?)\\b";
  private static final String MEDIA_TYPE =
      "(?:application|audio|font|image|multipart|text|video)/(?:vnd\\.[\\w.+-]+|[\\w+-]+)(?![\\w/+-]|\\.\\w)";
  private static final String AFTER_CODE_LABEL =
      "(?<=(?i:error|code|errno|status|signal)"
          + " -?|(?i:code|errno|status|\\b(?:rc|ret|err|hr|hresult))[:=] ?-?|\\brc -?|failed with"
          + " -|HTTP |HTTP/\\d |HTTP/\\d\\.\\d )";
  private static final String HTTP_STATUS =
      "(?=[45]\\d\\d\\b)(?:(?<=\\b(?i:error): )\\d+(?:$|"
          + " [A-Z])|(?<=(?:returned|responded|answered|with|->|:)"
          + " )(?<=\\b(?:GET|HEAD|POST|PUT|PATCH|DELETE|HTTP|[Rr]equest|[Ss]erver)\\b.{1,80})\\d++(?!"
          + " [a-z]))";

  private static final List<Rule> INCIDENTAL =
      List.of(
          // Two short words with a slash between them, such as n/a or read/write, are no path.
          new Rule(
              "(?<![\\w.])(?![A-Za-z]{1,6}/[A-Za-z]{1,6}(?![\\w/~+@-]|\\.\\w)|HTTP/|[\\d.]+/\\d|"
                  + MEDIA_TYPE
                  + ")"
                  + "[\\w.~+@-]*(?:/[\\w.~+@-]+)+",
              "PATH"),
          new Rule("(?<![\\w.-])[\\w.-]+\\.[A-Za-z]\\w*(?=:\\d|\\(\\d|,? line \\d)", "PATH"),
          // An address is known by its length or by its label. Other hexadecimal numbers are
          // values.
          new Rule(
              "\\b0x(?:0*[1-9a-fA-F]\\p{XDigit}{8,11}|ffff\\p{XDigit}{12})\\b|(?<=@)\\p{XDigit}{5,}\\b|(?=0x)(?<=^|[+@\\[]|\\b(?i:at|addr|address|pc|[re]?[isb]p|ptr|pointer|object)["
                  + " =:]{1,2})0x\\p{XDigit}+",
              "ADDRESS"),
          new Rule("(?:\\d{4}-\\d\\d-\\d\\d[T ])?\\b\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d+)?Z?", "TIME"),
          // So is a time that was measured: by its fraction, or by what stands before it.
          new Rule(
              "\\b(?=\\d)(?:(?=\\d+\\.)|(?<=^|[(\\[+]|(?i:\\b(?:in|after|for|at|took)|elapsed|time)["
                  + " =:]{1,2}))"
                  + DURATION,
              "TIME"),
          // A port is no position.
          new Rule(
              "(?<=[\\w>)\\]]):(?<!\\.\\d{1,3}\\.\\d{1,3}:|localhost:)\\d+(?=[:\\s,)]|$)(?::\\d+)*",
              ":N"),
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
          new Rule("\\b" + DURATION, "TIME"),
          // The error codes of Windows are known by their first digits.
          new Rule(
              "\\b(?=0x)(?!" + AFTER_CODE_LABEL + "|0x[8cC]0\\p{XDigit}{6}\\b)0x\\p{XDigit}+",
              "ADDRESS"),
          new Rule("\\b\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}\\b", "ID"),
          new Rule("\\b(?=\\d*[a-fA-F])(?=[a-fA-F]*\\d)\\p{XDigit}{8,}\\b", "ID"),
          // The two sides of a failed comparison.
          new Rule(
              "^(assert|AssertionError:) .*? (==|!=|<=?|>=?|(?:not )?in) .*", "$1 VALUE $2 VALUE"),
          new Rule("(?<=: |^)(?:.* = |got:? ).*(?=[,;] want(?:ed)?:? )", "got " + VALUE),
          new Rule(
              "(?i)\\b(?!(?<=error: )expected: (?!.*\\b(?:but|got|actual|received)\\b)[a-z ]+$)"
                  + "((?:expected|actual|got|received|but was|left|right)(?::|(?= ?<))"
                  + "|(?<=[,;] )want(?:ed)?:?) ?.+?(?=[,;]? (?:but|want|got|actual|right)\\b|$)",
              "$1 " + VALUE),
          // A code says which error it is.
          new Rule(
              "(?=[-\\d])(?<![\\w']|[A-Z]{2}-)(?!"
                  + AFTER_CODE_LABEL
                  + "|"
                  + HTTP_STATUS
                  + "|(?<=failed with )-)"
                  + "-?\\d+(?:,\\d{3})*(?:\\.\\d+)?(?:e[+-]?\\d+)?(?:[kKMG]i?B?)?\\b",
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
