package dev.ddmin.oracle.signature;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Finds where in a program a failure lies, whoever called that code. */
final class Place {
  private static final String ENDS =
      "fatal|die|panic|abort|fail|assert|throw|raise|bail|unreachable|crash|croak";
  // Names are matched as lower-case words with _ between them.
  private static final Pattern REPORTS_FAILURES =
      Pattern.compile(
          ("(?:.*_)?x?(?:%s|failed|failure|error|errorf|errx?|fatalf|panicf|bug|oops|trap|quit)"
               + "|(?:%s|assertion)_.*|.*_(?:fatal|panic|die)_.*"
               + "|(?:my_|x)?(?:check|require|ensure|verify|expect|must|invariant)(?:_that|_true)?"
               + "|(?:error|err)_(?:exit|at|out|msg)|give_up|terminate|halt|bug_on")
              .formatted(ENDS, ENDS));
  private static final Pattern WRAPS_THE_RUNTIME =
      Pattern.compile(
          "(?:x|.*_)(?:(?:m|c|re)alloc|free|strn?dup|mem(?:cpy|move|set|cmp)|str[nl]?(?:cpy|cat))");
  // Nobody does these on purpose, so they are the fault of the very function that they happen in.
  private static final Pattern MISUSES_MEMORY =
      Pattern.compile(
          "(?:buffer|container)-(?:over|under)flow|use-after|use-of-uninit|Invalid (?:read|write)");
  private static final Pattern UNNAMED_FRAME =
      Pattern.compile(
          "(?m)^ *#\\d+ 0x\\p{XDigit}+"
              + " +\\((?:\\S*/)?(?!lib\\w*(?:san|c)\\.so)([^\\s/]+\\+0x\\p{XDigit}+)\\)");
  private static final int RECURRENCES = 3;

  private Place() {}

  /**
   * The function nearest the fault; or else a position in the program; or else nothing.
   *
   * @param output all that the run printed
   */
  static String of(Reading reading, String output, InputNames names, String inputName) {
    List<String> stack = reading.stack();
    // Only a run that points into its input can have the input's functions on its stack.
    if (Pattern.compile("(?:" + Pattern.quote(inputName) + "|stdin[>\\]]?)(?::\\d|\"?,? line \\d)")
        .matcher(output)
        .find()) {
      stack = stack.stream().takeWhile(frame -> !names.hasFrame(frame)).toList();
    }
    if (Frames.overflows(reading.message(), stack)) {
      return recurring(stack);
    }
    List<String> named = stack.stream().takeWhile(frame -> !frame.isEmpty()).toList();
    boolean deliberate = !MISUSES_MEMORY.matcher(reading.message()).find();
    return named.stream()
        .filter(frame -> !isHelper(frame, deliberate))
        .findFirst()
        .or(() -> named.stream().reduce((inner, outer) -> outer))
        .or(() -> position(reading.message(), output, inputName))
        .or(() -> UNNAMED_FRAME.matcher(output).results().map(at -> at.group(1)).findFirst())
        .orElse("");
  }

  /** Whether a function only does the failing for its caller, as {@code fatal} does. */
  private static boolean isHelper(String frame, boolean deliberate) {
    String words =
        frame
            .replaceAll("^.*::|^_+|[_!]+$", "")
            .replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", "_")
            .toLowerCase(Locale.ROOT);
    return WRAPS_THE_RUNTIME.matcher(words).matches()
        || (deliberate && REPORTS_FAILURES.matcher(words).matches());
  }

  /** One function of a recursion, and the same one wherever in its cycle the stack ran out. */
  private static String recurring(List<String> stack) {
    SortedMap<String, Integer> counts = new TreeMap<>();
    stack.forEach(frame -> counts.merge(frame, 1, Integer::sum));
    counts.remove("");
    int most = counts.values().stream().max(Integer::compare).orElse(0);
    counts.values().removeIf(count -> count < Math.max(RECURRENCES, most / 4));
    return counts.isEmpty() ? "" : counts.firstKey();
  }

  /** The source position on the message's line, as an assertion prints it. */
  private static Optional<String> position(String message, String output, String inputName) {
    if (message.isEmpty()) {
      return Optional.empty();
    }
    String start = output.contains(message) ? message : message.split(" ", 2)[0];
    return output
        .lines()
        .filter(line -> line.contains(start))
        .limit(1)
        .flatMap(Position::allIn)
        .filter(at -> at.isInCompiledSource() || at.path().endsWith(".py"))
        .filter(at -> !at.fileName().equals(inputName))
        .map(Position::toString)
        .findFirst();
  }
}
