package dev.ddmin.oracle.signature;

import static java.util.stream.Collectors.joining;

import java.util.List;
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
  private static final int MOST = 50;

  /** This, and what differs between two outputs of one command. */
  Variation plus(String first, String second) {
    List<String> one = first.lines().toList();
    List<String> two = second.lines().toList();
    if (one.equals(two) || one.size() != two.size()) {
      return this;
    }
    if (one.stream().sorted().toList().equals(two.stream().sorted().toList())) {
      return new Variation(words, true);
    }
    Stream<Pattern> found =
        IntStream.range(0, one.size())
            .filter(i -> !one.get(i).equals(two.get(i)))
            .boxed()
            .flatMap(i -> patterns(one.get(i), two.get(i)))
            .distinct()
            .limit(MOST)
            .map(Pattern::compile);
    return new Variation(Stream.concat(words.stream(), found).toList(), order);
  }

  /** The lines of an output, without what varies. */
  List<String> steadyLines(String output) {
    Stream<String> lines = output.lines();
    for (Pattern word : words) {
      lines = lines.map(line -> word.matcher(line).replaceAll(Template.ANY));
    }
    return (order ? lines.sorted() : lines).toList();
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
