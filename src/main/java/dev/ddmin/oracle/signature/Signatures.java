package dev.ddmin.oracle.signature;

import static java.util.stream.Collectors.joining;

import dev.ddmin.process.Exit;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a failure's signature from a program's output. */
public final class Signatures {
  private static final Pattern COMPILER_ERROR = Pattern.compile(":\\d+: (?:fatal )?error: ");
  private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*[mK]");
  private static final int LONGEST_LINE = 1000;
  private static final int SHELL_SIGNAL = 128;
  // SIGILL, SIGTRAP and SIGABRT, by which programs end themselves.
  private static final Set<Integer> DELIBERATE = Set.of(4, 5, 6);

  private Signatures() {}

  /** The ways to read a failure, the likeliest first. The last is the exit alone. */
  static Stream<Reading> readings(Exit exit, String rawOut, String rawErr) {
    String out = tidy(rawOut);
    String err = tidy(rawErr);
    String text = err + "\n" + out;
    int signal = signal(exit);
    Stream<Reading> known =
        ToolTable.KNOWN.recognisers().stream()
            .filter(row -> signal == 0 || !row.is(Recogniser.Trait.ORDINARY))
            .flatMap(row -> row.read(exit, text));
    // Most runs need only their first reading.
    return Stream.<Supplier<Stream<Reading>>>of(
            () -> known,
            () -> guesses(exit, out, err),
            () -> Stream.of(Reading.of(exit, signal != 0)))
        .flatMap(Supplier::get);
  }

  private static Stream<Reading> guesses(Exit exit, String out, String err) {
    int signal = signal(exit);
    GeneralRule errors = new GeneralRule(exit, signal != 0, err);
    if (signal != 0) {
      return DELIBERATE.contains(signal) ? errors.reasonsToAbort() : errors.signalReports();
    }
    GeneralRule output = new GeneralRule(exit, false, out);
    return Stream.of(
            errors.errors(),
            errors.complaints(),
            output.errors(),
            errors.lastWords(),
            output.complaints(),
            errors.warnings(),
            output.warnings(),
            errors.lastRemark(),
            errors.headings(),
            output.headings())
        .flatMap(some -> some);
  }

  /** The signal that ended a run or a shell's child, or 0. */
  private static int signal(Exit exit) {
    int child = exit.number() - SHELL_SIGNAL;
    return exit.kind() == Exit.Kind.SIGNAL ? exit.number() : child > 0 && child < 32 ? child : 0;
  }

  /** Whether a compiler found fault with its input. */
  static boolean showsCompilerError(String text) {
    return COMPILER_ERROR.matcher(tidy(text)).find();
  }

  /** Short lines keep the patterns quick on any output. */
  static String tidy(String output) {
    return COLOUR
        .matcher(output)
        .replaceAll("")
        .lines()
        .map(line -> line.substring(0, Math.min(line.length(), LONGEST_LINE)).stripTrailing())
        .collect(joining("\n"));
  }
}
