package dev.ddmin.locate;

import dev.ddmin.coverage.SourceFile;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The functions of a source file and the look of its lines, by indentation, in any language. */
public final class Outline {
  private static final int LONGEST_READ = 400;
  private static final Pattern FUNCTION =
      Pattern.compile("\\b(?:def|function|fn|func|fun)\\b|=>\\s*\\{\\s*$");
  private static final Pattern CONTAINER =
      Pattern.compile(
          "^[\\w\\s()]*\\b(?:class|interface|enum|record|object|namespace|impl|mod|module|trait|extern)\\b(?!\\s*[=(.\\[,)])");
  private static final Pattern NAME =
      Pattern.compile("(\\w++)\\s*+(?:[:=]\\s*+(?:async\\s++)?(?:function\\s*+)?)?\\(");
  private static final Pattern OUTDENTED = Pattern.compile("#.*|\\w+:(?<!else:|try:)");
  private static final Pattern HEADER =
      Pattern.compile("(?!.*(?:return|=>)).*\\)[\\w\\s,]*[{:]?\\s*");
  private static final Pattern CALL = Pattern.compile("(\\w++)\\s*+\\(");
  private static final Pattern COMMENT = Pattern.compile("//.*|/\\*.*?\\*/|\\s#\\s.*|->");
  private static final Pattern BARE =
      Pattern.compile(
          "[\\s})]*+(?:else|try|break|continue|pass|goto"
              + " \\w+|return(?:\\s+(?i:true|false|null|none|-?[01]))?)?[\\s:;{}]*");
  private static final Pattern DECISION =
      Pattern.compile("&&|\\|\\||[<>=!]=+|[-+*<>?]|\\b(?:and|or|not|in)\\b|\\b\\d|[\"']\\W");
  private static final int MANY_DECISIONS = 4;
  private static final double FOR_MANY_DECISIONS = 0.3;
  private static final double FOR_NOTHING = 0.5;

  private final SourceFile file;
  private final int[] functions;

  public Outline(SourceFile file) {
    this.file = file;
    functions = new int[file.length() + 1];
    // The lines that the present one is indented under, the innermost first.
    Deque<Integer> open = new ArrayDeque<>();
    for (int line = 1; line <= file.length(); line++) {
      String text = code(line).strip();
      // Labels and directives stand at the margin, whatever they are in.
      boolean isOutdented = indent(line) == 0 && OUTDENTED.matcher(text).matches();
      if (!file.isCode(line) || isOutdented || text.equals("{") || text.startsWith(")")) {
        functions[line] = open.isEmpty() ? line : functions[open.getFirst()];
        continue;
      }
      while (!open.isEmpty() && indent(open.getFirst()) >= indent(line)) {
        open.pop();
      }
      boolean starts =
          open.isEmpty()
              || FUNCTION.matcher(text).find()
              || CONTAINER.matcher(code(open.getFirst())).find();
      functions[line] = starts ? line : functions[open.getFirst()];
      open.push(line);
    }
  }

  /** The line where the function around a line starts; outside any, its statement. */
  public int functionOf(int line) {
    return line < functions.length ? functions[line] : line;
  }

  /** The name of the function that starts at a line. */
  Optional<String> nameAt(int line) {
    return NAME.matcher(code(line))
        .results()
        .map(found -> found.group(1))
        .filter(name -> !name.equals("function"))
        .reduce((first, last) -> last);
  }

  /** The names that a line calls. */
  Stream<String> callsAt(int line) {
    return functionOf(line) == line
        ? Stream.empty()
        : CALL.matcher(code(line)).results().map(found -> found.group(1));
  }

  /**
   * How much there is to get wrong in a line: about 1, more with operators, less for a bare word.
   */
  double weightOf(int line) {
    String code = code(line);
    boolean isHeader =
        functionOf(line) == line && HEADER.matcher(code).matches() && functionOf(line + 2) == line;
    long decisions = DECISION.matcher(code).results().limit(MANY_DECISIONS).count();
    return (isHeader || BARE.matcher(code).matches() ? FOR_NOTHING : 1)
        * (1 + FOR_MANY_DECISIONS * decisions / MANY_DECISIONS);
  }

  private String code(int line) {
    String text = file.line(line);
    return COMMENT.matcher(text.substring(0, Math.min(text.length(), LONGEST_READ))).replaceAll("");
  }

  private int indent(int line) {
    String text = file.line(line);
    int columns = 0;
    for (int at = 0;
        at < text.length() && (text.charAt(at) == ' ' || text.charAt(at) == '\t');
        at++) {
      columns += text.charAt(at) == ' ' ? 1 : 8;
    }
    return columns;
  }
}
