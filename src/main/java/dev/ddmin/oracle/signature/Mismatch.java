package dev.ddmin.oracle.signature;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A way in which a program's output differs from a reference's.
 *
 * @param kind what the program prints, in words
 * @param label the word before the value that differs, or empty
 */
record Mismatch(String kind, String label) {
  private static final Mismatch MORE_LINES = new Mismatch("more lines", "");
  private static final Mismatch FEWER_LINES = new Mismatch("fewer lines", "");
  private static final int MOST_LINES = 1000;
  private static final double ROUNDING = 1e-12;
  private static final Pattern LABEL =
      Pattern.compile("(?<![\\p{L}\\d_])(\\p{L}[\\p{L}_]*+)[\"']? ?[:=]$");
  private static final Pattern SEPARATOR = Pattern.compile("[\\s,;|]+|(?<=[:=])");
  private static final Pattern NULL =
      Pattern.compile("(?i)\\W*(?:null|nil|none|nan|inf(?:inity)?|undefined)\\W*");
  private static final Pattern NUMBER =
      Pattern.compile("[\\[({]*+([+-]?\\d++(\\.\\d*+)?([eE][+-]?\\d++)?)[\\])}]*+");

  /** Those of two outputs that are not the same, other than by chance. */
  static List<Mismatch> between(String ownText, String otherText, Variation variation) {
    if (ownText.indexOf('\0') >= 0
        || otherText.indexOf('\0') >= 0
        || ownText.lines().toList().equals(otherText.lines().toList())) {
      return List.of(new Mismatch("other bytes", ""));
    }
    List<String> ownLines = variation.lines(ownText);
    List<String> otherLines = variation.lines(otherText);
    if (ownLines.size() != otherLines.size()) {
      return List.of(ownLines.size() > otherLines.size() ? MORE_LINES : FEWER_LINES);
    }
    List<String> own = variation.masked(ownLines, otherLines);
    List<String> other = variation.masked(otherLines, ownLines);
    if (variation.order()) {
      return byLine(sorted(own), sorted(other));
    }
    return !own.equals(other) && sorted(own).equals(sorted(other))
        ? List.of(new Mismatch("the same lines in another order", ""))
        : byLine(own, other);
  }

  /** Whether the other is of this kind, and has this label if there is one. */
  boolean covers(Mismatch other) {
    return kind.equals(other.kind) && (label.isEmpty() || label.equals(other.label));
  }

  Mismatch withoutLabelIf(Predicate<String> mayChange) {
    return !label.isEmpty() && mayChange.test(label) ? new Mismatch(kind, "") : this;
  }

  boolean isInNumberOfLines() {
    return equals(MORE_LINES) || equals(FEWER_LINES);
  }

  @Override
  public String toString() {
    return label.isEmpty() ? kind : kind + ", after " + label;
  }

  private static List<String> sorted(List<String> lines) {
    return lines.stream().sorted().toList();
  }

  private static List<Mismatch> byLine(List<String> own, List<String> other) {
    return IntStream.range(0, own.size())
        .filter(i -> !own.get(i).equals(other.get(i)))
        .limit(MOST_LINES)
        .mapToObj(i -> inLine(own.get(i), other.get(i)))
        .toList();
  }

  private static Mismatch inLine(String ownLine, String otherLine) {
    String[] own = SEPARATOR.split(ownLine.strip());
    String[] other = SEPARATOR.split(otherLine.strip());
    int at = Arrays.mismatch(own, other);
    if (at < 0) {
      return new Mismatch("other spacing", "");
    }
    Matcher before =
        LABEL.matcher(String.join(" ", Arrays.copyOfRange(own, Math.max(0, at - 2), at)));
    return new Mismatch(
        kind(at < own.length ? own[at] : "", at < other.length ? other[at] : ""),
        before.find() ? before.group(1) : "");
  }

  /** Digits and letters are one kind, since a checksum may have either. */
  private static String kind(String own, String other) {
    Optional<String> ownLack = lack(own);
    Optional<String> otherLack = lack(other);
    if (ownLack.isPresent() || otherLack.isPresent()) {
      return ownLack.orElse("a value") + " in place of " + otherLack.orElse("a value");
    }
    return isRespelled(own, other)
        ? "the same value, written or rounded otherwise"
        : "another value";
  }

  private static Optional<String> lack(String word) {
    if (word.isEmpty()) {
      return Optional.of("nothing");
    }
    return NULL.matcher(word).matches() ? Optional.of("a null, NaN or infinity") : Optional.empty();
  }

  /** Two programs that agree in all else still print 1.0 and 1, or True and true. */
  private static boolean isRespelled(String own, String other) {
    if (own.equalsIgnoreCase(other)) {
      return true;
    }
    Matcher one = NUMBER.matcher(own);
    Matcher two = NUMBER.matcher(other);
    if (!one.matches() || !two.matches()) {
      return false;
    }
    double a = Double.parseDouble(one.group(1));
    double b = Double.parseDouble(two.group(1));
    // Whole numbers that are one apart differ, however long they are.
    if (isWhole(one) && isWhole(two)) {
      return a == 0 && b == 0;
    }
    return Math.abs(a - b) <= ROUNDING * Math.abs(a);
  }

  private static boolean isWhole(Matcher number) {
    return number.group(2) == null && number.group(3) == null;
  }
}
