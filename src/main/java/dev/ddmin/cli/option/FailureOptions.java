package dev.ddmin.cli.option;

import dev.ddmin.process.Exit;
import dev.ddmin.request.FailureSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what the failure of a PROGRAM is. */
final class FailureOptions {

  @Option(
      names = "--match",
      paramLabel = "REGEX",
      description = "The failure is that PROGRAM prints this. Repeatable.")
  private List<Pattern> match = new ArrayList<>();

  @Option(
      names = "--no-match",
      paramLabel = "REGEX",
      description = "A run that prints this is unresolved. Repeatable.")
  private List<Pattern> noMatch = new ArrayList<>();

  @Option(names = "--exit-code", paramLabel = "N", description = "The failure is this exit status.")
  private @Nullable Integer exitCode;

  @Option(
      names = "--signal",
      paramLabel = "NAME",
      description = "The failure is this signal, such as SEGV.")
  private @Nullable Exit signal;

  @Option(names = "--hangs", description = "The failure is running past --timeout.")
  private boolean hangs;

  @Option(names = "--out-of-memory", description = "The failure is reaching --memory-limit.")
  private boolean outOfMemory;

  @Option(
      names = "--slower-than",
      paramLabel = "SNIPPET",
      description = "The failure is that PROGRAM takes more processor time than this.")
  private @Nullable String slowerThan;

  @Option(
      names = "--factor",
      paramLabel = "N",
      converter = Converters.Factor.class,
      description = "How many times as much. Default: half the original's factor.")
  private @Nullable Double factor;

  @Option(
      names = "--differs-from",
      paramLabel = "SNIPPET",
      description = "The failure is that PROGRAM and this disagree as on the original.")
  private @Nullable String differsFrom;

  @Option(
      names = "--exact",
      description = "The message must stay word for word, with its names and values.")
  private boolean exact;

  @Option(
      names = "--any-failure",
      description = "The failure is a signal, or any exit but 0 and 125.")
  private boolean anyFailure;

  FailureSpec spec() {
    return new FailureSpec(
        List.copyOf(match),
        List.copyOf(noMatch),
        exitCode,
        signal,
        hangs,
        outOfMemory,
        differsFrom,
        slowerThan,
        factor,
        exact,
        anyFailure);
  }
}
