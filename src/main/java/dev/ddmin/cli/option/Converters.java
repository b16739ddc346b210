package dev.ddmin.cli.option;

import dev.ddmin.input.Unit;
import dev.ddmin.process.Exit;
import dev.ddmin.process.Signals;
import dev.ddmin.reduce.Strategy.Algorithm;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of options. */
public final class Converters {
  private static final String NUMBER = "(\\d+\\.?\\d*|\\.\\d+)";
  private static final Pattern QUANTITY = Pattern.compile(NUMBER + " ?([a-z]*)");
  private static final Pattern TERM = Pattern.compile("\\G" + NUMBER + " ?([a-z]+) ?");
  private static final Pattern COUNT =
      Pattern.compile(
          "([-+]?(?:\\d{1,3}(?:[,_]\\d{3})+|\\d+(?:\\.\\d+(?=[ekm]))?(?:e\\d\\d?)?))([km]?)");
  private static final Map<String, Double> SECONDS =
      Map.of(
          "ms|msecs?|milliseconds?", 0.001,
          "s|secs?|seconds?", 1.0,
          "m|mins?|minutes?", 60.0,
          "h|hrs?|hours?", 3600.0,
          "d|days?", 86_400.0);
  private static final Map<String, Double> BYTES =
      Map.of("", 1.0, "k", 0x1p10, "m", 0x1p20, "g", 0x1p30, "t", 0x1p40);

  /** A number above 1, as in {@code 1.5} or {@code 10x}. */
  static final class Factor implements CommandLine.ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
      String number = text.strip().replaceFirst("[xX]$", "");
      if (!number.matches("\\d{1,9}(?:\\.\\d+)?") || Double.parseDouble(number) <= 1) {
        throw new TypeConversionException("'" + text + "' is not a number above 1, such as 1.5");
      }
      return Double.valueOf(number);
    }
  }

  /** An amount of memory. */
  record Size(long bytes) {}

  private Converters() {}

  public static void register(CommandLine commandLine) {
    CommandLine.ITypeConverter<Integer> small = text -> (int) count(text, Integer.MAX_VALUE);
    CommandLine.ITypeConverter<Long> large = text -> count(text, Long.MAX_VALUE);
    commandLine
        .registerConverter(Integer.class, small)
        .registerConverter(int.class, small)
        .registerConverter(Long.class, large)
        .registerConverter(long.class, large)
        .registerConverter(Double.class, Converters::fraction)
        .registerConverter(double.class, Converters::fraction)
        .registerConverter(Duration.class, Converters::duration)
        .registerConverter(Size.class, Converters::size)
        .registerConverter(Exit.class, Converters::signal)
        .registerConverter(Pattern.class, Converters::pattern)
        .registerConverter(Unit.class, text -> constant(text, Unit.values()))
        .registerConverter(Algorithm.class, text -> constant(text, Algorithm.values()));
  }

  static Duration duration(String text) {
    String terms =
        text.strip()
            .toLowerCase(Locale.ROOT)
            .replaceFirst("^" + NUMBER + "$", "$1s")
            .replaceFirst("^(\\d+):([0-5]\\d):([0-5]\\d)$", "$1h$2m$3s");
    double seconds = 0;
    int end = 0;
    for (Matcher term = TERM.matcher(terms); term.find(); end = term.end()) {
      String name = term.group(2);
      Optional<Double> unit =
          SECONDS.keySet().stream().filter(name::matches).findAny().map(SECONDS::get);
      if (unit.isEmpty()) {
        break;
      }
      seconds += Double.parseDouble(term.group(1)) * unit.get();
    }
    if (end == 0 || end < terms.length()) {
      throw isNot(text, "a duration such as 500ms, 30s, 5min or 1h30m");
    }
    return Duration.ofNanos(Math.round(1e9 * seconds));
  }

  static Size size(String text) {
    Matcher parts =
        QUANTITY.matcher(text.strip().toLowerCase(Locale.ROOT).replaceFirst("(i?b|bytes?)$", ""));
    Double unit = parts.matches() ? BYTES.get(parts.group(2)) : null;
    if (unit == null) {
      throw isNot(text, "a size such as 500M or 2G");
    }
    return new Size(Math.round(Double.parseDouble(parts.group(1)) * unit));
  }

  /** A whole number up to a limit, as in 5000, 5,000, 5k or 5e3. */
  static long count(String text, long most) {
    Matcher parts = COUNT.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (parts.matches()) {
      int zeros = parts.group(2).isEmpty() ? 0 : parts.group(2).equals("k") ? 3 : 6;
      BigDecimal value =
          new BigDecimal(parts.group(1).replaceAll("[,_]", "")).movePointRight(zeros);
      if (value.abs().compareTo(BigDecimal.valueOf(most)) > 0) {
        throw isNot(text, "a whole number up to " + most);
      }
      if (value.stripTrailingZeros().scale() <= 0) {
        return value.longValue();
      }
    }
    throw isNot(text, "a whole number");
  }

  /** As in 0.95 or 95%. */
  static double fraction(String text) {
    try {
      BigDecimal value = new BigDecimal(text.strip().replaceFirst(" ?%$", ""));
      return value.movePointLeft(text.contains("%") ? 2 : 0).doubleValue();
    } catch (NumberFormatException e) {
      throw isNot(text, "a number such as 0.95 or 95%");
    }
  }

  /** The known name that the text is, in any case. */
  static String oneOf(String text, List<String> known) {
    String name = text.toLowerCase(Locale.ROOT);
    if (!known.contains(name)) {
      throw isNot(text, "one of " + String.join(", ", known) + Typos.suggestion(text, known));
    }
    return name;
  }

  public static List<String> names(Enum<?>[] constants) {
    return Stream.of(constants).map(constant -> constant.name().toLowerCase(Locale.ROOT)).toList();
  }

  private static <E extends Enum<E>> E constant(String text, E[] constants) {
    List<String> names = names(constants);
    return constants[names.indexOf(oneOf(text, names))];
  }

  private static Exit signal(String text) {
    return Exit.signal(Signals.parse(text).orElseThrow(() -> isNot(text, "a signal such as SEGV")));
  }

  private static Pattern pattern(String text) {
    try {
      return Pattern.compile(text, Pattern.MULTILINE);
    } catch (PatternSyntaxException e) {
      throw isNot(
          text, "a regular expression (" + e.getDescription() + "); \\Q...\\E quotes plain text");
    }
  }

  private static TypeConversionException isNot(String text, String expected) {
    return new TypeConversionException("'" + text + "' is not " + expected);
  }
}
