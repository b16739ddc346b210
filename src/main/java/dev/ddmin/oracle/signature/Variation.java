package dev.ddmin.oracle.signature;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a program prints differently from one run to the next.
 *
 * @param extraLines each matches the lines of a kind whose number varies
 * @param order whether the order of the lines varies
 */
record Variation(List<Word> words, List<Pattern> extraLines, boolean order) {
  static final Variation NONE = new Variation(List.of(), List.of(), false);

  /** Times of day, durations and addresses, which are known by their form. */
  static final Variation TIMES =
      new Variation(
          List.of(
              new Word(
                  Pattern.compile(
                      "(?:\\d{4}-\\d\\d-\\d\\d[T ])?\\b\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d+)?"
                          + "|\\b(?:"
                          + Wording.DURATION
                          + ")|\\b0x\\p{XDigit}{9,12}\\b"),
                  OptionalInt.empty())),
          List.of(),
          false);

  private static final int MOST = 50;
  // JSON, CSV and name=value have no blanks between what varies and what does not.
  private static final String GAP = "[\\s,;|]";
  private static final String LETTER = "[^\\s,;|]";
  private static final String WORD_END = "(?!" + LETTER + ")";
  private static final Pattern SEPARATOR =
      Pattern.compile(GAP + "+|(?<=[\\p{L}\"'][:=])(?!" + GAP + ")");

  /**
   * A word that varies.
   *
   * @param pattern finds it by its form and the text before it
   * @param line the only one that has it, if any other would lose a result; from the end if
   *     negative
   */
  record Word(Pattern pattern, OptionalInt line) {
    boolean isIn(int index, int lines) {
      return line.isEmpty() || line.getAsInt() == index || line.getAsInt() == index - lines;
    }
  }

  /** This, and what differs between two outputs of one command. */
  Variation plus(String first, String second) {
    return first.equals(second) ? this : plusLines(first, second).plusWords(first, second);
  }

  /** The lines of an output, without those that come and go. */
  List<String> lines(String output) {
    return output
        .lines()
        .filter(line -> extraLines.stream().noneMatch(extra -> extra.matcher(line).matches()))
        .toList();
  }

  /** Some lines without the words that vary, ready to be compared with the others. */
  List<String> masked(List<String> lines, List<String> others) {
    // Masking is slow, and lines that are equal already need none.
    return IntStream.range(0, lines.size())
        .mapToObj(
            i ->
                lines.size() == others.size() && lines.get(i).equals(others.get(i))
                    ? lines.get(i)
                    : masked(lines, i))
        .toList();
  }

  private String masked(List<String> lines, int index) {
    String line = lines.get(index);
    for (Word word : words) {
      if (word.isIn(index, lines.size())) {
        line = word.pattern.matcher(line).replaceAll(Template.ANY);
      }
    }
    return line;
  }

  private Variation plusLines(String first, String second) {
    List<String> one = lines(first);
    List<String> two = lines(second);
    if (one.size() == two.size()) {
      return this;
    }
    Map<String, Long> inOne = countShapes(one);
    Map<String, Long> inTwo = countShapes(two);
    Stream<Pattern> found =
        Stream.concat(inOne.keySet().stream(), inTwo.keySet().stream())
            .filter(shape -> !inOne.getOrDefault(shape, 0L).equals(inTwo.getOrDefault(shape, 0L)))
            .distinct()
            .limit(MOST)
            .map(Pattern::compile);
    return new Variation(words, Stream.concat(extraLines.stream(), found).toList(), order);
  }

  private static Map<String, Long> countShapes(List<String> lines) {
    return lines.stream().map(Variation::shape).collect(groupingBy(identity(), counting()));
  }

  private Variation plusWords(String first, String second) {
    List<String> one = masked(lines(first), lines(second));
    List<String> two = masked(lines(second), lines(first));
    if (one.equals(two) || one.size() != two.size()) {
      return this;
    }
    List<String> onlyOne = without(one, two);
    List<String> onlyTwo = without(two, one);
    List<String> steady = without(one, onlyOne);
    boolean isShuffled = order || !steady.equals(without(two, onlyTwo));
    Stream<Word> found =
        IntStream.range(0, onlyOne.size())
            .boxed()
            .flatMap(i -> patterns(onlyOne.get(i), onlyTwo.get(i)))
            .distinct()
            .limit(MOST)
            .map(Pattern::compile)
            .map(
                word ->
                    new Word(word, isShuffled ? OptionalInt.empty() : onlyLine(word, one, two)));
    return new Variation(Stream.concat(words.stream(), found).toList(), extraLines, isShuffled);
  }

  /** A process id on a line of its own looks like a result on another. */
  private static OptionalInt onlyLine(Pattern word, List<String> one, List<String> two) {
    int[] holders =
        IntStream.range(0, one.size()).filter(i -> word.matcher(one.get(i)).find()).toArray();
    int[] varying = IntStream.of(holders).filter(i -> !one.get(i).equals(two.get(i))).toArray();
    if (varying.length != 1 || holders.length == 1) {
      return OptionalInt.empty();
    }
    return OptionalInt.of(2 * varying[0] < one.size() ? varying[0] : varying[0] - one.size());
  }

  /** Some lines, less one for each of the others. */
  private static List<String> without(List<String> lines, List<String> others) {
    Map<String, Integer> left = new HashMap<>();
    others.forEach(line -> left.merge(line, 1, Integer::sum));
    return lines.stream().filter(line -> left.merge(line, -1, Integer::sum) < 0).toList();
  }

  private static Stream<String> patterns(String first, String second) {
    String[] one = SEPARATOR.split(first, -1);
    String[] two = SEPARATOR.split(second, -1);
    if (one.length != two.length) {
      return Stream.empty();
    }
    return IntStream.range(0, one.length)
        .filter(i -> !one[i].equals(two[i]))
        .mapToObj(i -> pattern(one, two, i));
  }

  /** All the digits of a time vary sooner or later, so the whole of a word is left out. */
  private static String pattern(String[] first, String[] second, int at) {
    String one = first[at];
    String two = second[at];
    boolean isAlike = shape(one).equals(shape(two));
    if (at > 0 && first[at - 1].equals(second[at - 1]) && isLabel(first[at - 1])) {
      String label = first[at - 1];
      String gap = GAP + (label.endsWith(":") || label.endsWith("=") ? "*" : "+");
      return "(?<="
          + Pattern.quote(label)
          + ")"
          + gap
          + (isAlike ? shape(one) : LETTER + "+")
          + WORD_END;
    }
    // A word with nothing around it is known by its length, or else every result would go too.
    String form =
        !isAlike
            ? sized(LETTER, one, two)
            : one.matches("\\d+") ? sized("\\d", one, two) : shape(one);
    return (at == 0 ? "^" : "(?<=" + GAP + ")") + form + (at == first.length - 1 ? "$" : WORD_END);
  }

  private static boolean isLabel(String word) {
    return word.codePoints().anyMatch(Character::isLetter)
        && word.codePoints().noneMatch(Character::isDigit);
  }

  private static String sized(String characters, String one, String two) {
    int shortest = Math.min(one.length(), two.length());
    int longest = Math.max(one.length(), two.length());
    int slack = shortest > 3 ? 2 : 0;
    return characters + "{" + (shortest - slack) + "," + (longest + slack / 2) + "}";
  }

  /** A pattern for the text with any other numbers in it. */
  private static String shape(String text) {
    return Stream.of(text.split("0x\\p{XDigit}+|\\d+", -1))
        .map(Pattern::quote)
        .collect(joining("(?:0x\\p{XDigit}+|\\d+)"));
  }
}
