package dev.ddmin.oracle.signature;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a program prints differently from one run to the next.
 *
 * @param words each finds a word that varies, by its kind and the text before it
 * @param order whether the order of the lines varies
 */
record Variation(List<Pattern> words, boolean order) {
  static final Variation NONE = new Variation(List.of(), false);

  /** Times of day, durations and addresses, which are known by their form. */
  static final Variation TIMES =
      new Variation(
          List.of(
              Pattern.compile(
                  "(?:\\d{4}-\\d\\d-\\d\\d[T ])?\\b\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d+)?"
                      + "|\\b(?:"
                      + Wording.DURATION
                      + ")|\\b0x\\p{XDigit}{9,12}\\b")),
          false);

  private static final int MOST = 50;

  /** This, and what differs between two outputs of one command. */
  Variation plus(String first, String second) {
    List<String> one = maskedLines(first);
    List<String> two = maskedLines(second);
    if (one.equals(two) || one.size() != two.size()) {
      return this;
    }
    List<String> onlyOne = without(one, two);
    List<String> onlyTwo = without(two, one);
    boolean isShuffled = !without(one, onlyOne).equals(without(two, onlyTwo));
    Stream<Pattern> found =
        IntStream.range(0, onlyOne.size())
            .boxed()
            .flatMap(i -> patterns(onlyOne.get(i), onlyTwo.get(i)))
            .distinct()
            .limit(MOST)
            .map(Pattern::compile);
    return new Variation(Stream.concat(words.stream(), found).toList(), order || isShuffled);
  }

  /** Some lines, less one for each of the others. */
  private static List<String> without(List<String> lines, List<String> others) {
    Map<String, Integer> left = new HashMap<>();
    others.forEach(line -> left.merge(line, 1, Integer::sum));
    return lines.stream().filter(line -> left.merge(line, -1, Integer::sum) < 0).toList();
  }

  /** The lines of an output, without what varies. */
  List<String> steadyLines(String output) {
    return order ? maskedLines(output).stream().sorted().toList() : maskedLines(output);
  }

  /** The lines of an output in their order, without the words that vary. */
  List<String> maskedLines(String output) {
    Stream<String> lines = output.lines();
    for (Pattern word : words) {
      lines = lines.map(line -> word.matcher(line).replaceAll(Template.ANY));
    }
    return lines.toList();
  }

  private static Stream<String> patterns(String first, String second) {
    String[] one = first.split("\\s+", -1);
    String[] two = second.split("\\s+", -1);
    if (one.length != two.length) {
      return Stream.empty();
    }
    return IntStream.range(0, one.length)
        .filter(i -> !one[i].equals(two[i]))
        .mapToObj(i -> pattern(i == 0 ? "" : one[i - 1], one[i], two[i], i == 0));
  }

  /** All the digits of a time vary sooner or later, so the whole of a word is left out. */
  private static String pattern(String before, String one, String two, boolean first) {
    boolean labelled = before.matches("[^\\d]*\\p{L}[^\\d]*");
    String place = first ? "^" : labelled ? "(?<=" + Pattern.quote(before) + ")\\s+" : "(?<=\\s)";
    String shape = shape(one);
    if (!shape.equals(shape(two))) {
      return place + (labelled ? "\\S+" : sized("\\S", one, two));
    }
    // A number with nothing around it is known by its length, or else every result would go too.
    return place + (labelled || !one.matches("\\d+") ? shape : sized("\\d", one, two)) + "(?!\\S)";
  }

  private static String sized(String characters, String one, String two) {
    int shortest = Math.min(one.length(), two.length());
    int longest = Math.max(one.length(), two.length());
    int slack = shortest > 3 ? 2 : 0;
    return characters + "{" + (shortest - slack) + "," + (longest + slack / 2) + "}(?!\\S)";
  }

  /** A pattern for the word with any other numbers in it. */
  private static String shape(String word) {
    return Stream.of(word.split("0x\\p{XDigit}+|\\d+", -1))
        .map(Pattern::quote)
        .collect(joining("(?:0x\\p{XDigit}+|\\d+)"));
  }
}
