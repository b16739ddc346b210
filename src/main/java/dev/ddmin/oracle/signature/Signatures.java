package dev.ddmin.oracle.signature;

import static dev.ddmin.oracle.signature.Recogniser.Trait.ORDINARY;
import static dev.ddmin.oracle.signature.Recogniser.Trait.UPSIDE_DOWN;
import static dev.ddmin.oracle.signature.Recogniser.Trait.VERBATIM;
import static java.util.stream.Collectors.joining;

import dev.ddmin.process.Exit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads a failure's signature from a program's output. */
final class Signatures {
  private static final String SANITIZER_FRAME =
      "^ *#\\d+ (?:0x\\p{XDigit}+ in )?(?!0x|_[_s]|std::|fuzzer::|operator"
          + " |.*(?:lib[almt]san|libubsan|libc\\.so|compiler-rt))(?!(?:mem|str)[a-z]{3,4}"
          + " |(?:m|c|re)alloc |free |raise |abort )([\\w:~]+)";
  private static final String LLVM_FRAME =
      "^(?!.*(?:llvm::sys::|4llvm3sys|CrashRecoveryContext|libc\\.so|libpthread|__restore_rt))"
          + "(?: *#\\d+ 0x\\p{XDigit}+ ([\\w:~]+)|\\S+\\((\\w+)\\+0x)";

  /** The first row that matches wins. */
  private static final List<Recogniser> TABLE =
      List.of(
          // AddressSanitizer and its relatives
          Recogniser.of(
              "(?:ERROR|WARNING): (\\w+Sanitizer: .+?)(?= on | \\(|: | at | 0x|$)",
              SANITIZER_FRAME,
              3),
          // UndefinedBehaviorSanitizer
          Recogniser.of("^.*:\\d+: (runtime error: .*)", "([^\\s/]+?:\\d+):\\d+: runtime error", 1),
          // assert in glibc and on macOS
          Recogniser.of(": (Assertion) [`'](.*)' (failed)", VERBATIM),
          Recogniser.of("^(Assertion failed: .*), function ", VERBATIM),
          // GCC; with a bare signal, only the backtrace tells crashes apart
          Recogniser.of("(internal compiler error: (?:in \\S+|.*), at \\S+)$", VERBATIM),
          Recogniser.of(
              "(internal compiler error: .*)",
              "^0x\\p{XDigit}+ (?!crash_signal|internal_error|diagnostic_|__)([\\w:~]+)",
              2),
          // Clang and other LLVM tools
          Recogniser.of("^(UNREACHABLE executed) at (?:\\S*/)?(\\S+)!", VERBATIM),
          Recogniser.of("(error in backend: .*|^LLVM ERROR: .*)"),
          Recogniser.of("^(Stack dump):", LLVM_FRAME, 2),
          // Rust, since and before 1.73
          Recogniser.of(
              "^thread '.*'.* (panicked) at (?:\\S+:\\n(.*)|'(.*)', \\S+$)",
              "panicked at (?:'.*', )?(?:\\S*/)?([^\\s/]+?:\\d+):\\d+",
              1),
          // Go
          Recogniser.of(
              "^((?:panic|fatal error): .*)(?=(?:\\n.*){0,40}?\\ngoroutine \\d+)",
              "^(?!runtime[./]|panic\\()\\S*\\.(\\w+)(?:\\[\\S*\\])?\\(.*\\)\\n\\t",
              1),
          // Python
          Recogniser.of(
              "^  File \".*\", line \\d+.*\\n(?:  .*\\n){0,6}([A-Za-z_][\\w.]*(?::.*)?)$",
              "^  File \".*\", line \\d+(?:, in (\\w+))?",
              1,
              UPSIDE_DOWN),
          // Java
          Recogniser.of(
              "^(?:Exception in thread \".*?\" )?((?:[\\w$]+\\.)+[\\w$]+(?::.*)?)"
                  + "(?=(?:\\n.*){0,5}?\\n\\tat )",
              "^\\tat (?!java\\.|jdk\\.internal\\.|.*\\.util\\.Assert\\.)\\S*\\.([\\w$<>]+)\\(",
              1),
          // JavaScript
          Recogniser.of(
              "^(?:Uncaught )?(\\w*(?:Error|Exception)\\b.*)(?=(?:\\n.*){0,12}?\\n    at )",
              "^    at (?!.*[( ](?:node:|<anonymous>\\)))(?:(?:new |async )?(?:\\S*\\.)?(\\w+)"
                  + " \\()?",
              1),
          // The C++ and C libraries giving up
          Recogniser.of("^(terminate called .*)(?:\\n +what\\(\\):(.*))?"),
          Recogniser.of(
              "^((?:free|malloc|realloc)\\(\\): .*|double free .*|\\*\\*\\* .* \\*\\*\\*)"),
          // An ordinary compiler error
          Recogniser.of("(?:^|: )((?:fatal )?error(?:\\[\\w+\\]| TS\\d+)?: .*)", ORDINARY));

  private static final Pattern COMPILER_ERROR = Pattern.compile(":\\d+: (?:fatal )?error: ");
  private static final Pattern SYNTAX_ERROR = Pattern.compile("(?:Syntax|Indentation|Tab)Error");
  private static final Pattern TROUBLE =
      Pattern.compile(
          "(?i)error|fatal|fail|abort|panic|exception|assert|crash|fault\\b|invalid|unexpected");
  private static final Pattern WARNING =
      Pattern.compile("(?i)\\b(?:warn|warning|note|info|debug)\\b");
  private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*[mK]");
  private static final int LONGEST_LINE = 1000;

  /** What varies between runs of one failure, and what stands in for it, in order. */
  private static final List<Map.Entry<Pattern, String>> VARYING =
      List.of(
          varying("[\"`\u2018\u2019\u201c\u201d]", "'"),
          varying(" \\(aka '[^']*'\\)| \\{aka '[^']*'\\}|; did you mean .*|\\. Did you mean.*", ""),
          // Two short words with a slash between them, such as n/a or read/write, are no path.
          varying(
              "(?<![\\w.])(?![A-Za-z]{1,6}/[A-Za-z]{1,6}(?![\\w/~+@-]|\\.\\w))"
                  + "[\\w.~+@-]*(?:/[\\w.~+@-]+)+",
              "PATH"),
          varying("\\b0x\\p{XDigit}+|(?<=@)\\p{XDigit}{5,}\\b", "ADDRESS"),
          varying("\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:[\\d:.,]+Z?", "TIME"),
          varying(
              "(?i)(?<![\\w']|error |code |errno |status |signal"
                  + " )-?\\d+(?:\\.\\d+)?(?:[mnu]?s)?\\b",
              "N"),
          varying("\\s+", " "));

  private Signatures() {}

  static Signature read(Exit exit, String out, String err) {
    String text = tidy(err) + "\n" + tidy(out);
    boolean signalled =
        exit.kind() == Exit.Kind.SIGNAL || (exit.number() > 128 && exit.number() < 160);
    for (Recogniser row : TABLE) {
      Optional<MatchResult> match =
          signalled && row.is(ORDINARY) ? Optional.empty() : row.find(text);
      if (match.isPresent()) {
        String message = Recogniser.message(match.get());
        return new Signature(
            exit,
            row.is(VERBATIM) ? message : steady(message),
            row.frames(text, match.get()),
            !row.is(ORDINARY) && !SYNTAX_ERROR.matcher(message).lookingAt());
      }
    }
    String line = signalled ? "" : steady(likeliestLine(tidy(out), tidy(err)));
    return new Signature(exit, line, List.of(), signalled);
  }

  /** Whether a compiler found fault with its input. */
  static boolean showsCompilerError(String text) {
    return COMPILER_ERROR.matcher(tidy(text)).find();
  }

  private static String likeliestLine(String out, String err) {
    return firstTrouble(err)
        .or(() -> err.lines().filter(line -> !line.isBlank()).reduce((earlier, later) -> later))
        .or(() -> firstTrouble(out))
        .orElse("");
  }

  private static Optional<String> firstTrouble(String text) {
    return text.lines()
        .filter(TROUBLE.asPredicate())
        .filter(WARNING.asPredicate().negate())
        .findFirst();
  }

  /** Short lines keep the table's patterns quick on any output. */
  private static String tidy(String output) {
    return COLOUR
        .matcher(output)
        .replaceAll("")
        .lines()
        .map(line -> line.substring(0, Math.min(line.length(), LONGEST_LINE)))
        .collect(joining("\n"));
  }

  private static String steady(String message) {
    String line = message;
    for (Map.Entry<Pattern, String> rule : VARYING) {
      line = rule.getKey().matcher(line).replaceAll(rule.getValue());
    }
    return line.strip();
  }

  private static Map.Entry<Pattern, String> varying(String pattern, String replacement) {
    return Map.entry(Pattern.compile(pattern), replacement);
  }
}
