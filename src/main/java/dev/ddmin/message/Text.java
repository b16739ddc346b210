package dev.ddmin.message;

import dev.ddmin.input.Patch;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Puts things into words for a terminal. */
public final class Text {
  private static final int NAMED = 3;

  private Text() {}

  /** The text with escapes for all that a terminal would act on, but for line feeds and tabs. */
  public static String safe(String text) {
    StringBuilder safe = new StringBuilder();
    text.codePoints()
        .forEach(
            c -> {
              boolean acts = Character.isISOControl(c) || Character.getType(c) == Character.FORMAT;
              if (!acts || c == '\n' || c == '\t') {
                safe.appendCodePoint(c);
              } else {
                safe.append(c == '\r' ? "\\r" : String.format(c < 0x80 ? "\\x%02x" : "\\u%04x", c));
              }
            });
    return safe.toString();
  }

  /** For example {@code 1 run} or {@code 1,200 runs}. */
  public static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  /** For example {@code 3 changes in 1 file}. */
  public static String changes(Patch patch) {
    return count(patch.steps().cardinality(), "change")
        + " in "
        + count(patch.effects().size(), "file");
  }

  /** Rounded down, for nothing here is certain. */
  public static String probability(double p) {
    return String.format(Locale.ROOT, "%.3f%%", Math.min(99_999, Math.floor(p * 1e5)) / 1e3);
  }

  public static String rate(double share) {
    return Math.round(100 * share) + "%";
  }

  /** For example {@code a, b, c and 4 more}. */
  public static String some(List<String> names) {
    int named = Math.min(NAMED, names.size());
    return String.join(", ", names.subList(0, named))
        + (named < names.size() ? " and " + (names.size() - named) + " more" : "");
  }

  public static String duration(Duration time) {
    if (time.toSeconds() == 0) {
      return time.toMillis() + " ms";
    }
    if (time.toMinutes() == 0) {
      return String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0);
    }
    return time.toHours() == 0
        ? time.toMinutes() + " min " + time.toSecondsPart() + " s"
        : time.toHours() + " h " + time.toMinutesPart() + " min";
  }

  /** The text cut to a length, with dots if that lost something. */
  public static String clip(String text, int length) {
    return text.length() <= length ? text : text.substring(0, length) + "...";
  }
}
