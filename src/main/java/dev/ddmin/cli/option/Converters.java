package dev.ddmin.cli.option;

import dev.ddmin.input.Unit;
import dev.ddmin.process.Exit;
import dev.ddmin.process.Signals;
import dev.ddmin.reduce.Strategy.Algorithm;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of options. */
public final class Converters {
  private static final Pattern QUANTITY = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+) ?([a-z]*)");
  private static final Map<String, Double> SECONDS =
      Map.of("ms", 0.001, "", 1.0, "s", 1.0, "m", 60.0, "h", 3600.0, "d", 86_400.0);
  private static final Map<String, Double> BYTES =
      Map.of("", 1.0, "k", 0x1p10, "m", 0x1p20, "g", 0x1p30, "t", 0x1p40);

  /** An amount of memory. */
  record Size(long bytes) {}

  private Converters() {}

  public static void register(CommandLine commandLine) {
    commandLine
        .registerConverter(Duration.class, Converters::duration)
        .registerConverter(Size.class, Converters::size)
        .registerConverter(Exit.class, Converters::signal)
        .registerConverter(Pattern.class, Converters::pattern)
        .registerConverter(Unit.class, text -> constant(text, Unit.values()))
        .registerConverter(Algorithm.class, text -> constant(text, Algorithm.values()));
  }

  static Duration duration(String text) {
    return Duration.ofNanos(
        Math.round(1e9 * quantity(text, SECONDS, "a duration such as 500ms, 30s or 5m")));
  }

  static Size size(String text) {
    String bare = text.replaceFirst("(?i)i?b$", "");
    return new Size(Math.round(quantity(bare, BYTES, "a size such as 500M or 2G")));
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

  private static double quantity(String text, Map<String, Double> units, String expected) {
    Matcher parts = QUANTITY.matcher(text.toLowerCase(Locale.ROOT));
    Double unit = parts.matches() ? units.get(parts.group(2)) : null;
    if (unit == null) {
      throw isNot(text, expected);
    }
    return Double.parseDouble(parts.group(1)) * unit;
  }

  private static TypeConversionException isNot(String text, String expected) {
    return new TypeConversionException("'" + text + "' is not " + expected);
  }
}
