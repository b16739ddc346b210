package dev.ddmin.oracle.signature;

import static java.util.stream.Collectors.joining;

import dev.ddmin.process.Exit;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What tells one failure from another.
 *
 * @param line the message without what varies from run to run; empty if there is none
 * @param frames the innermost functions outside the runtime
 * @param crash whether the program broke, or else reported an ordinary error
 */
public record Signature(Exit exit, String line, List<String> frames, boolean crash) {
  private static final String ANY = "'...'";
  private static final Pattern QUOTED = Pattern.compile("(?<!\\w)'[^']*'(?!\\w)");
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\d_]+");
  private static final Pattern UNDEFINED =
      Pattern.compile(
          "^(?:Name|UnboundLocal|Import|ModuleNotFound|Reference)Error: "
              + "(?:[^']*'([^']+)'|(\\S+) is not defined)");

  /** Whether an interpreter merely misses the definition of a name that the input uses. */
  boolean missesName(Predicate<String> inInput) {
    return UNDEFINED
        .matcher(line)
        .results()
        .map(Recogniser::message)
        .flatMap(Signature::names)
        .anyMatch(inInput);
  }

  /**
   * This signature, open to any name in the place of those that come from the input, for these
   * change as it shrinks. Other names belong to the program and stay.
   */
  Signature without(Predicate<String> inInput) {
    String open =
        QUOTED
            .matcher(line)
            .replaceAll(
                quoted ->
                    names(quoted.group()).anyMatch(inInput)
                        ? ANY
                        : Matcher.quoteReplacement(quoted.group()));
    // A frame is a function's name, or a position that starts with its file's.
    Predicate<String> own = frame -> !inInput.test(frame.replaceFirst("(:\\d+)+$|^.*::", ""));
    return new Signature(exit, open, frames.stream().takeWhile(own).toList(), crash);
  }

  /** Whether the other is this failure, with any names in the open places. */
  boolean covers(Signature other) {
    String pattern =
        Arrays.stream(line.split(Pattern.quote(ANY), -1))
            .map(Pattern::quote)
            .collect(joining("'.*'"));
    return exit.equals(other.exit)
        && other.line.matches(pattern)
        && frames.equals(other.frames.subList(0, Math.min(frames.size(), other.frames.size())));
  }

  /** The words, and what they were before Python made {@code _Class__name} of {@code __name}. */
  private static Stream<String> names(String text) {
    return WORD.matcher(text)
        .results()
        .map(MatchResult::group)
        .flatMap(word -> Stream.of(word, word.replaceFirst("^_.+?(?=__)", "")));
  }

  @Override
  public String toString() {
    return exit
        + (line.isEmpty() ? "" : ", " + line)
        + (frames.isEmpty() ? "" : ", in " + String.join(" < ", frames));
  }
}
