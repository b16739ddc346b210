package dev.ddmin.oracle.signature;

import java.util.Optional;
import java.util.regex.Pattern;

/** Lines in which {@code ...} stands for any text. */
final class Template {
  static final String ANY = "...";
  // A count of one changes the words after it.
  private static final Pattern PLURAL =
      Pattern.compile("(?<=\\bN )(?:w(?:as|ere)\\b|((?:\\w+ )??\\w+)s\\b)");
  private static final Pattern LABEL = Pattern.compile("^\\W*(?:\\w+[=:])?");

  private Template() {}

  static boolean matches(String template, String line) {
    return fits(template, line) || fits(singular(template), singular(line));
  }

  private static boolean fits(String template, String line) {
    String[] parts = template.split(Pattern.quote(ANY), -1);
    if (parts.length == 1 || !line.startsWith(parts[0])) {
      return template.equals(line);
    }
    int at = parts[0].length();
    for (int i = 1; i < parts.length - 1; i++) {
      at = line.indexOf(parts[i], at);
      if (at < 0) {
        return false;
      }
      at += parts[i].length();
    }
    return line.substring(at).endsWith(parts[parts.length - 1]);
  }

  static String singular(String line) {
    return PLURAL.matcher(line).replaceAll("$1");
  }

  /** The template for two lines that differ in at most half their words. */
  static Optional<String> common(String template, String line) {
    if (matches(template, line)) {
      return Optional.of(template);
    }
    String[] words = template.split(" ", -1);
    String[] others = line.split(" ", -1);
    if (words.length != others.length) {
      return Optional.empty();
    }
    int differing = 0;
    for (int i = 0; i < words.length; i++) {
      if (!fits(words[i], others[i])) {
        differing++;
        String label = LABEL.matcher(words[i]).results().findFirst().orElseThrow().group();
        words[i] = (others[i].startsWith(label) ? label : "") + ANY;
      }
    }
    return 2 * differing <= words.length ? Optional.of(String.join(" ", words)) : Optional.empty();
  }
}
