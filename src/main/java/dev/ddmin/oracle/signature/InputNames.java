package dev.ddmin.oracle.signature;

import static java.util.stream.Collectors.toSet;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import dev.ddmin.input.Unit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells which names in a failure come from the input, for these change as it shrinks. */
final class InputNames {
  static final Pattern QUOTED = Pattern.compile("(?:(?<!\\w)|(?<=\\bb))'[^']*'(?!\\w)");
  private static final Pattern COLLECTION = Pattern.compile("\\[.*\\](?!:)|\\{.*\\}");
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\d_]+");
  private static final Pattern LABEL = Pattern.compile("^[\\w ]{1,20}: ");
  private static final Pattern IDENTIFIER = Pattern.compile(".*(?:[\\d_]|\\p{Ll}\\p{Lu}).*");
  private static final Pattern PROSE =
      Pattern.compile(
          "(?i)an?|the|in|of|to|at|by|on|is|not?|for|and|or|too|read|write|nil|null|none|true|false");
  private static final Pattern UNDEFINED =
      Pattern.compile(
          "^(?:Name|UnboundLocal|Import|ModuleNotFound|Reference)Error: (?:[^']*'([^']+)'|(\\S+) is"
              + " not defined)|(?i:undefined|uninitialized) (?:function|constant|local variable or"
              + " method) '?(\\w+)");

  // What stands around a name where code defines or calls a function.
  private static final Pattern BEFORE_FUNCTION =
      Pattern.compile(
          "(?:\\b(?:def\\w*|fu?n\\w*|sub|proc\\w*|let|rec|and|class) +\\(?|self\\.|@)$");
  private static final Pattern AFTER_FUNCTION = Pattern.compile("^\\s*[(<\\[{=:]");
  private static final int AROUND = 20;

  private final Candidate input;
  private final String inputName;
  private final Map<String, Boolean> known = new HashMap<>();

  InputNames(Candidate input, String inputName) {
    this.input = input;
    this.inputName = inputName;
  }

  boolean has(String words) {
    return words.equals(inputName)
        || known.computeIfAbsent(words, any -> occurs(words, (before, after) -> true));
  }

  /** A word of a data file may be a function of the program's by chance. */
  private boolean hasFunction(String name) {
    return occurs(
        name,
        (before, after) ->
            BEFORE_FUNCTION.matcher(before).find() || AFTER_FUNCTION.matcher(after).find());
  }

  /** The signature, open to any name in the place of the input's. The program's own names stay. */
  Signature open(Signature signature) {
    return new Signature(
        signature.exit(),
        open(signature.line()),
        signature.details().stream().filter(line -> !isEcho(line)).map(this::open).toList(),
        ownFrames(signature),
        signature.position(),
        signature.crash());
  }

  /** The innermost frames, as far as they are not in the input. */
  List<String> ownFrames(Signature signature) {
    return signature.frames().stream().takeWhile(frame -> !hasFrame(frame)).toList();
  }

  /** A frame is a function's name, or a position that starts with its file's. */
  boolean hasFrame(String frame) {
    String name = frame.replaceAll("(:\\d+| line \\d+)+$|^.*::", "");
    return name.contains(".") ? has(name) : name.equals(inputName) || hasFunction(name);
  }

  private String open(String line) {
    String named = replace(QUOTED, line, quoted -> names(quoted).anyMatch(this::has), "'...'");
    return COLLECTION
        .matcher(named)
        .replaceAll(
            match -> {
              String values = match.group();
              boolean own = words(values).anyMatch(word -> !has(word));
              return Matcher.quoteReplacement(
                  own ? values : values.charAt(0) + "..." + values.charAt(values.length() - 1));
            });
  }

  /** Whether a line, but for a label before it, says nothing that the input does not. */
  boolean isEcho(String line) {
    String told = line.contains("VALUE") ? line : LABEL.matcher(line).replaceFirst("");
    return words(told).allMatch(this::has);
  }

  /**
   * Whether a failure is the sought one but for names without quotes: those that only the original
   * has have given way to some that the candidate has.
   */
  boolean isRenamed(Signature sought, Signature seen, InputNames candidate) {
    Predicate<String> gone = word -> has(word) && !candidate.has(word);
    Signature open =
        new Signature(
            sought.exit(),
            openBare(sought.line(), gone),
            sought.details().stream().map(line -> openBare(line, gone)).toList(),
            sought.frames(),
            sought.position(),
            sought.crash());
    Set<String> before = words(Template.singular(sought.message())).collect(toSet());
    return open.covers(seen)
        && words(QUOTED.matcher(Template.singular(seen.line())).replaceAll(""))
            .allMatch(word -> before.contains(word) || candidate.has(word));
  }

  private String openBare(String line, Predicate<String> gone) {
    // A program that quotes names quotes them all. A message that the input spells out is its own.
    boolean quotes = QUOTED.matcher(line).find();
    String last = line.substring(line.lastIndexOf(": ") + 1).strip();
    boolean spelt =
        last.contains(" ") || line.matches("(?i)(?:\\S*(?:error|exception|panic|N): )*\\S+");
    if (spelt && has(last)) {
      return line;
    }
    return replace(
        WORD,
        line,
        word ->
            (IDENTIFIER.matcher(word).matches() || !(quotes || PROSE.matcher(word).matches()))
                && !word.matches("(?i).*(?:error|exception)")
                && !Wording.PLACEHOLDER.matcher(word).matches()
                && gone.test(word),
        Template.ANY);
  }

  /** Whether an interpreter merely misses the definition of a name that the input uses. */
  boolean isMissedBy(Signature signature) {
    return UNDEFINED
        .matcher(signature.line())
        .results()
        .map(Recogniser::groups)
        .flatMap(InputNames::names)
        .anyMatch(this::has);
  }

  private static String replace(Pattern pattern, String line, Predicate<String> test, String by) {
    return pattern
        .matcher(line)
        .replaceAll(
            found -> test.test(found.group()) ? by : Matcher.quoteReplacement(found.group()));
  }

  private static Stream<String> words(String text) {
    return WORD.matcher(Wording.PLACEHOLDER.matcher(text).replaceAll(" "))
        .results()
        .map(MatchResult::group);
  }

  /** The words, and what they were before Python made {@code _Class__name} of {@code __name}. */
  private static Stream<String> names(String text) {
    return WORD.matcher(text)
        .results()
        .map(MatchResult::group)
        .flatMap(word -> Stream.of(word, word.replaceFirst("^_.+?(?=__)", "")));
  }

  /** Whether the input has these whole words, between texts that pass the test. */
  private boolean occurs(String words, BiPredicate<String, String> between) {
    String sought = Bytes.utf8(words).latin1();
    return !sought.isEmpty()
        && input.parts().anyMatch(part -> occurs(part.latin1(), sought, between));
  }

  private static boolean occurs(String text, String words, BiPredicate<String, String> between) {
    for (int at = text.indexOf(words); at >= 0; at = text.indexOf(words, at + 1)) {
      int end = at + words.length();
      if ((at == 0 || !Unit.isWord(text.charAt(at - 1)))
          && (end == text.length() || !Unit.isWord(text.charAt(end)))
          && between.test(
              text.substring(Math.max(0, at - AROUND), at),
              text.substring(end, Math.min(text.length(), end + AROUND)))) {
        return true;
      }
    }
    return false;
  }
}
