package dev.ddmin.workflow.bisect;

import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the number that a metric prints. */
final class PrintedNumber {
  // Digits within a word, as in p99, are no number. Commas part thousands where they can.
  private static final Pattern NUMBER =
      Pattern.compile(
          "(?<![\\w.])(?:(?:(?<hours>\\d+)[h:])?(?<minutes>\\d+)(?:m ?(?=[\\d.,]+s)|:)(?=\\d))?"
              + "(?:(?<grouped>-?[1-9]\\d{0,2}(?:,\\d{3})+(?:\\.\\d+)?)(?![\\ds])"
              + "|(?<plain>-?(?:\\d+(?:[.,]\\d+)?|\\.\\d+)(?:[eE][-+]?\\d+)?))");
  // Colours, a log's dates, and the two lines that a shell's "time" prints after the real time.
  private static final Pattern PASSED_OVER =
      Pattern.compile(
          "\\e\\[[\\d;]*m"
              + "|\\d{4}[-/]\\d\\d[-/]\\d\\d(?:[T ]\\d\\d:[\\d:.,]+(?:Z|[-+][\\d:]+)?)?"
              + "|\\Ruser\\h+\\S+\\Rsys\\h+\\S+");

  private PrintedNumber() {}

  /** The first number in the last line of standard output, or else of standard error. */
  static OptionalDouble read(String out, String err) {
    return Stream.of(out, err)
        .map(text -> PASSED_OVER.matcher(text).replaceAll(""))
        .flatMap(text -> text.strip().lines().reduce((earlier, last) -> last).stream())
        .map(NUMBER::matcher)
        .filter(Matcher::find)
        .limit(1)
        .mapToDouble(PrintedNumber::value)
        .filter(Double::isFinite)
        .findFirst();
  }

  private static double value(Matcher found) {
    return 3600 * part(found, "hours", "")
        + 60 * part(found, "minutes", "")
        + part(found, "grouped", "")
        + part(found, "plain", ".");
  }

  private static double part(Matcher found, String name, String comma) {
    String digits = found.group(name);
    return digits == null ? 0 : Double.parseDouble(digits.replace(",", comma));
  }
}
