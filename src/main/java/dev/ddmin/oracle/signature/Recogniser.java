package dev.ddmin.oracle.signature;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One row of the table of failures.
 *
 * @param line finds the failure; its groups, joined, are the message
 * @param frame finds a stack frame that is not the runtime's; its group is the name
 * @param depth how many frames count
 */
record Recogniser(Pattern line, Pattern frame, int depth, List<Trait> traits) {
  enum Trait {
    /** The program reported an error and did not crash. */
    ORDINARY,
    /** The message is a quotation from the program's source, so nothing in it varies. */
    VERBATIM,
    /** The innermost frame and the message come last. */
    UPSIDE_DOWN
  }

  // Where a stack overflows is chance.
  private static final Pattern OVERFLOW =
      Pattern.compile("(?i)stack.?overflow|RecursionError|call stack size");
  private static final int OVERFLOW_FRAMES = 200;

  static Recogniser of(String line, Trait... traits) {
    return of(line, "(?!)", 0, traits);
  }

  static Recogniser of(String line, String frame, int depth, Trait... traits) {
    return new Recogniser(
        Pattern.compile(line, Pattern.MULTILINE),
        Pattern.compile(frame, Pattern.MULTILINE),
        depth,
        List.of(traits));
  }

  boolean is(Trait trait) {
    return traits.contains(trait);
  }

  Optional<MatchResult> find(String text) {
    return is(Trait.UPSIDE_DOWN)
        ? line.matcher(text).results().reduce((earlier, later) -> later)
        : line.matcher(text).results().findFirst();
  }

  static String message(MatchResult match) {
    List<String> parts = new ArrayList<>();
    for (int i = 1; i <= match.groupCount(); i++) {
      if (match.group(i) != null) {
        parts.add(match.group(i).strip());
      }
    }
    return String.join(" ", parts);
  }

  List<String> frames(String text, MatchResult match) {
    if (depth == 0 || OVERFLOW.matcher(match.group()).find()) {
      return List.of();
    }
    String stack =
        is(Trait.UPSIDE_DOWN) ? text.substring(0, match.end()) : firstStack(text, match.start());
    List<String> names =
        new ArrayList<>(frame.matcher(stack).results().map(Recogniser::message).toList());
    if (is(Trait.UPSIDE_DOWN)) {
      Collections.reverse(names);
    }
    return names.size() > OVERFLOW_FRAMES
        ? List.of()
        : names.stream().limit(depth).takeWhile(name -> !name.isEmpty()).toList();
  }

  /** A blank line ends it. Other stacks may follow, such as where the memory was allocated. */
  private String firstStack(String text, int from) {
    Matcher first = frame.matcher(text);
    int end = first.find(from) ? text.indexOf("\n\n", first.end()) : -1;
    return text.substring(from, end < 0 ? text.length() : end);
  }
}
