package dev.ddmin.oracle.signature;

import static java.util.stream.Collectors.joining;

import dev.ddmin.process.Exit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One section of {@code tools.txt}: how one tool reports a failure. The groups of a pattern,
 * joined, are what it finds.
 *
 * @param marks the output has one of these texts, which is much quicker to rule out than a pattern
 * @param line finds the message
 * @param cause finds a message that is nearer to the fault, and takes the place of the one before
 *     it
 * @param frame finds a stack frame that is not the runtime's; one with no name ends the stack
 * @param depth how many frames count
 */
record Recogniser(
    List<String> marks,
    Pattern line,
    Pattern cause,
    List<Pattern> details,
    Pattern frame,
    int depth,
    Set<Trait> traits) {
  enum Trait {
    /** The program reported an error and did not crash. */
    ORDINARY,
    /** The message is a quotation from the program's source, so nothing in it varies. */
    VERBATIM,
    /** Outside its quotes, the message has no word of the input. */
    FIXED,
    /** The last message counts. */
    LAST,
    /** The frames come before the message, the innermost last. */
    FRAMES_BEFORE,
    /** The message's line says where the fault is. Otherwise the innermost frame does. */
    LOCATED,
    /** The frames are C or C++ declarations. */
    NATIVE
  }

  private record Frame(String name, String text) {}

  private static final Pattern SYNTAX_ERROR = Pattern.compile("(?:Syntax|Indentation|Tab)Error");
  private static final Pattern END_OF_STACK =
      Pattern.compile("\\n(?:==\\d+== *\\n|==\\d+==  \\S|\\n)");
  private static final int MOST_MESSAGES = 20;

  boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** The failures that the text reports, the likeliest first. */
  Stream<Reading> read(Exit exit, String text) {
    if (marks.stream().noneMatch(text::contains)) {
      return Stream.empty();
    }
    Stream<MatchResult> found = line.matcher(text).results();
    return (is(Trait.LAST) ? found.reduce((earlier, later) -> later).stream() : found)
        .limit(MOST_MESSAGES)
        .map(match -> read(exit, text, rootCause(text, match)));
  }

  private Reading read(Exit exit, String text, MatchResult match) {
    String message = groups(match);
    List<String> told = new ArrayList<>();
    for (Pattern pattern : details) {
      Matcher detail = pattern.matcher(text);
      if (detail.find()) {
        told.add(groups(detail));
      }
    }
    Reading.Source source =
        is(Trait.VERBATIM)
            ? Reading.Source.VERBATIM
            : is(Trait.FIXED) ? Reading.Source.FIXED : Reading.Source.FREE;
    boolean crash = !is(Trait.ORDINARY) && !SYNTAX_ERROR.matcher(message).lookingAt();
    List<Frame> stack = stack(text, match);
    List<String> names = stack.stream().map(Frame::name).toList();
    return new Reading(
        exit,
        message,
        told,
        names,
        Frames.depth(match.group(), names, depth),
        position(text, match, stack),
        crash,
        source);
  }

  /** The last cause before the next message. */
  private MatchResult rootCause(String text, MatchResult match) {
    Matcher causes = cause.matcher(text);
    if (!causes.find(match.end())) {
      return match;
    }
    Matcher next = line.matcher(text);
    return causes
        .region(match.end(), next.find(match.end()) ? next.start() : text.length())
        .results()
        .reduce(match, (outer, inner) -> inner);
  }

  /** The frames outside the runtime, the innermost first. */
  private List<Frame> stack(String text, MatchResult match) {
    String stack =
        is(Trait.FRAMES_BEFORE) ? text.substring(0, match.end()) : firstStack(text, match.start());
    List<Frame> frames = new ArrayList<>();
    for (MatchResult found : frame.matcher(stack).results().toList()) {
      List<String> name = List.of(groups(found));
      for (String own : is(Trait.NATIVE) ? Frames.nativeNames(name) : name) {
        frames.add(new Frame(own, linesOf(stack, found)));
      }
    }
    if (is(Trait.FRAMES_BEFORE)) {
      Collections.reverse(frames);
    }
    return frames;
  }

  private Optional<Position> position(String text, MatchResult match, List<Frame> stack) {
    if (Frames.overflows(match.group(), stack)) {
      return Optional.empty();
    }
    // Some tools' frames are positions already.
    return is(Trait.LOCATED)
        ? Position.in(linesOf(text, match))
        : stack.stream()
            .findFirst()
            .filter(innermost -> Position.in(innermost.name).isEmpty())
            .flatMap(innermost -> Position.in(innermost.text));
  }

  /** The whole lines that a match touches. */
  private static String linesOf(String text, MatchResult match) {
    int end = text.indexOf('\n', match.end());
    return text.substring(text.lastIndexOf('\n', match.start()) + 1, end < 0 ? text.length() : end);
  }

  /**
   * A blank line ends it, or a remark of Valgrind's. Other stacks may follow, such as where the
   * memory was allocated.
   */
  private String firstStack(String text, int from) {
    Matcher first = frame.matcher(text);
    Matcher end = END_OF_STACK.matcher(text);
    return text.substring(
        from, first.find(from) && end.find(first.end()) ? end.start() : text.length());
  }

  static String groups(MatchResult match) {
    return IntStream.rangeClosed(1, match.groupCount())
        .mapToObj(match::group)
        .filter(Objects::nonNull)
        .map(String::strip)
        .collect(joining(" "));
  }
}
