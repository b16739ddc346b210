package dev.ddmin.oracle.signature;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A line of an unknown tool's output, and how likely it is to say what went wrong. */
record OutputLine(String text, Kind kind) {
  enum Kind {
    /** Decoration, advice or quoted source. */
    NOISE,
    /** A warning or a note. */
    REMARK,
    FRAME,
    /** Says only that something failed, or how often. */
    HEADING,
    /** Says what the program is doing. */
    PROGRESS,
    PLAIN,
    /** Sounds like trouble. */
    COMPLAINT,
    /** Is marked as an error, or starts with a position. */
    ERROR
  }

  static final Pattern TROUBLE =
      Pattern.compile(
          "(?i)err(?:or|\\b)|fatal|fail|abort|panic|exception|assert|crash|fault\\b|invalid|illegal|unexpected|expected|\\b(?:cannot|can't|could"
              + " ?n[o']t|unable|unknown|undefined"
              + "|unsupported|unhandled|uncaught|missing|mismatch|corrupt|violat|denied|refused|wrong|malformed|overflow|underflow|not"
              + " (?:found|ok)|no such|out of|bad\\b|bug\\b)");
  private static final String LABELS =
      "error|err|exception|fatal|panic|failed|failure|fail|fault|assertion|reason|cause|caused by"
          + "|message|problem|bug";
  private static final Pattern LABELLED =
      Pattern.compile(
          "(?i)(?:"
              + LABELS
              + ")(?: ?[\\[(][^\\])]*[\\])]| [A-Z]*\\d+)?[\\])]?[:!] +\\S"
              + "|^\\W*(?:[\\d:.,TZ -]+\\W*)?(?-i:ERROR|FATAL|CRITICAL|BUG)\\b|^\\s*not ok\\b"
              + "|^\\s*(?:\\S+: )?[^\\s:]*[A-Za-z>][^\\s:]*:\\d+(?::\\d+)?: \\S");
  private static final Pattern FATAL =
      Pattern.compile(
          "\\b(?:FATAL|CRIT(?:ICAL)?|PANIC|EMERG)\\b|(?i:\\b(?:fatal(?:"
              + " error)?|critical|panic)[:\\]]"
              + "|\\b(?:level|severity)\\W{1,4}(?:fatal|critical|panic)\\b)");
  private static final Pattern SUMMARY =
      Pattern.compile("(?i)\\berrors\\b|\\b(?:previous|earlier) error");
  private static final Pattern RECOVERY =
      Pattern.compile(
          "(?i)[,;:.(-] ?(?:ignor(?:ing|ed)|skipp(?:ing|ed)|retrying|will retry|continuing|falling"
              + " back|using)\\b");
  private static final Pattern CHECK =
      Pattern.compile("(?i)\\b(?:assert|check\\b|internal|unreachable|invariant|panic|bug\\b)");
  private static final Pattern NOISE =
      Pattern.compile(
          "(?i)^\\P{L}*$|^\\s*[\\w./-]+:\\d+$|^\\W*\\w+ stack trace\\W*$|^\\s*>?\\s*\\d+"
              + " *\\||^(?:[<>] |[+-][^-+\\s])|^\\W*(?:please|see|try|usage|for"
              + " (?:more|help|details)|(?:re-?)?run with|use `|hint|help|ok|pass(?:ed)?|in file"
              + " included|copyright|stack ?(?:back)?trace(?:back)?|(?:back|call"
              + " ?)(?:trace|stack)|traceback)\\b|\\.\\.\\. ?ok$|^\\s*[\u2713\u2714]|\\bin function"
              + " \\S+:$");
  private static final Pattern REMARK =
      Pattern.compile("(?i)\\b(?:warn|warning|note|notice|info|debug|deprecated)\\b");
  private static final Pattern PROGRESS =
      Pattern.compile(
          "(?i)^\\W*(?:\\S+:"
              + " )?(?:(?!(?:noth|someth|str|dangl|trail|conflict|overlapp)ing)[a-z]+ing(?!"
              + " (?:is|has|was|does)\\b)|while|read|loaded|parsed|processed|started|finished|done|seed|time)\\b");
  private static final Pattern GREETING =
      Pattern.compile(
          "(?i)^\\W*(?:[\\w-]+ ){1,4}\\(?(?:v\\d|version \\d|\\d+\\.\\d+(?:\\.\\d+|,| -|$))|, an?"
              + " [\\w -]+(?:detector|checker|analy[sz]er)\\b");
  private static final Pattern ANNOUNCEMENT =
      Pattern.compile(
          "(?i)^([=*#!-])\\1|\\b(?:fatal|internal|crash(?:ed)?|problem|encountered|detected|occurred|report)\\b");
  private static final Pattern WORD = Pattern.compile("\\p{L}[\\p{L}\\d_./-]*\\p{L}");
  private static final Pattern GENERAL_WORD =
      Pattern.compile(
          "(?i)(?:error|failure|test|problem|exception|warning|check|assertion|example|result|issue"
              + "|case|suite|run|second|detail)s?|fail(?:ed|ing)?|fatal|abort(?:ed|ing)?|crash(?:ed)?"
              + "|exit(?:ed|ing)?|stop(?:ped|ping)?|terminat(?:ed|ing)|halted|killed|pass(?:ed|ing)?"
              + "|skipped|ignored|found|detected|generated|encountered|occurred|returned|status|code"
              + "|summary|total|report|internal|unhandled|uncaught|unexpected|cannot|continue|giving"
              + "|build|compilation|execution|command|process|program|segmentation|fault|core|dumped"
              + "|something|went|wrong|follow(?:s|ing)|previous|above|below|due|sorry|(?:good)?bye"
              + "|an|the|there|was|were|is|are|has|have|been|with|in|of|to|and|up|out|no|ms|some");

  /** The next line tells whether this one is source with a caret under it. */
  static OutputLine of(String text, String next) {
    return new OutputLine(
        text, next.matches("[\\s|]*[~^]*\\^[~^]*\\s*") ? Kind.NOISE : kindOf(text));
  }

  private static Kind kindOf(String text) {
    if (Frames.isFrame(text)) {
      return Kind.FRAME;
    }
    Matcher trouble = TROUBLE.matcher(text);
    boolean troubled = trouble.find();
    if (NOISE.matcher(text).find() || ToolTable.KNOWN.ignored().matcher(text).find()) {
      return Kind.NOISE;
    }
    Matcher remark = REMARK.matcher(text);
    if (remark.find() && !(troubled && trouble.start() < remark.start()) && ownWords(text) > 0) {
      return Kind.REMARK;
    }
    if (ownWords(text) == 0 && !text.matches("(?i).*(?:error|code|status)[:=]? ?\\d\\d+\\W*")) {
      return troubled ? Kind.HEADING : Kind.NOISE;
    }
    if (LABELLED.matcher(text).find() || FATAL.matcher(text).find()) {
      return Kind.ERROR;
    }
    if (GREETING.matcher(text).find() && !(troubled && trouble.start() == 0)) {
      return Kind.PROGRESS;
    }
    return troubled ? Kind.COMPLAINT : PROGRESS.matcher(text).find() ? Kind.PROGRESS : Kind.PLAIN;
  }

  /**
   * How many words say more than that something failed. The program's name before them does not.
   */
  private static long ownWords(String text) {
    return WORD.matcher(text.replaceFirst("^[a-z./][\\w./+-]*: ", ""))
        .results()
        .filter(word -> !GENERAL_WORD.matcher(word.group()).matches())
        .count();
  }

  boolean isMessage() {
    return kind.compareTo(Kind.PLAIN) >= 0;
  }

  /** Whether the reason is likely to be in another line, as for "import failed". */
  boolean isVague() {
    return text.matches("(?i).*(?::|\\b(?:failed|aborted)\\W*)|\\W*(?:\\w+: )+\\d+ \\p{L}.*")
        || (kind == Kind.COMPLAINT && (ownWords(text) <= 1 || ANNOUNCEMENT.matcher(text).find()));
  }

  /** Whether it is marked as the error that ends the program, and is no count of earlier ones. */
  boolean isFatal() {
    return kind == Kind.ERROR && FATAL.matcher(text).find() && !SUMMARY.matcher(text).find();
  }

  /** Whether it says that the program goes on, as in "no cache, ignoring". */
  boolean isRecovered() {
    return RECOVERY.matcher(text).find();
  }

  /**
   * Whether it tells of a check of the program's own, and not of a fault in a file that it read.
   */
  boolean isFailedCheck() {
    return CHECK.matcher(text).find();
  }

  int indent() {
    return text.length() - text.stripLeading().length();
  }

  /** What the lines of one list have in common. */
  String start() {
    return Wording.LOOSE.of(text).replaceFirst(" .*", "");
  }
}
