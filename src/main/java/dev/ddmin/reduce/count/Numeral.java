package dev.ddmin.reduce.count;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Span;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A whole number in a text, and how it is written. */
public record Numeral(Span span, int value, int radix, String digits) {
  // A letter may stand before a length with a colon, as in bencode.
  private static final Pattern DECIMAL =
      Pattern.compile("(?<![\\w.-])\\d{1,9}+(?!\\w|\\.\\d)|(?<!\\d)\\d{1,9}+(?=:\\D)");
  // As before each chunk of HTTP.
  private static final Pattern HEX = Pattern.compile("(?m)^(?!\\d\\r)\\p{XDigit}{1,7}+(?=\\r\\n)");

  /** Those that could count more than one thing, in the first so many bytes. */
  static List<Numeral> decimal(Bytes text, int limit) {
    return find(DECIMAL, 10, text, limit);
  }

  static List<Numeral> hexadecimal(Bytes text, int limit) {
    return find(HEX, 16, text, limit);
  }

  private static List<Numeral> find(Pattern pattern, int radix, Bytes text, int limit) {
    return pattern
        .matcher(text.latin1(0, Math.min(limit, text.length())))
        .results()
        .map(match -> of(match, radix))
        .filter(numeral -> numeral.value > 1 && numeral.value < text.length())
        .toList();
  }

  private static Numeral of(MatchResult match, int radix) {
    Span span = new Span(match.start(), match.end());
    return new Numeral(span, Integer.parseInt(match.group(), radix), radix, match.group());
  }

  /** Another number in the same style: padded with zeros, or in capitals. */
  Bytes spell(int other) {
    String plain = Integer.toString(other, radix);
    int padding = digits.startsWith("0") ? Math.max(0, digits.length() - plain.length()) : 0;
    boolean capitals = digits.chars().anyMatch(Character::isUpperCase);
    return Bytes.utf8("0".repeat(padding) + (capitals ? plain.toUpperCase(Locale.ROOT) : plain));
  }
}
