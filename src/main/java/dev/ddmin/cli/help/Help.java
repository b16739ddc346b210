package dev.ddmin.cli.help;

import static java.util.stream.Collectors.joining;

import dev.ddmin.cli.command.DebugCommand;
import dev.ddmin.cli.command.Subcommand;
import dev.ddmin.cli.option.Converters;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.ArgGroupSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** The commands as they are shown: in the help, and through {@link Manual} everywhere else. */
public final class Help {
  static final String PURPOSE = "shrink a failing input to the few bytes that matter";
  static final String EXIT_ZERO =
      """
      With --oracle TEST, exit 0 means that the bug is there, as for C-Reduce.
      With -- PROGRAM, exit 0 means that all is well, as for git bisect run.\
      """;

  private static final int WIDTH = 80;
  private static final int LONGEST_FLAG = 24;
  private static final Set<String> IN_OVERVIEW = Set.of("Oracle", "Failure", "Runs", "Output");
  private static final Group OTHER = new Group("Other", "");
  private static final List<Group> GROUPS =
      List.of(
          new Group("Input", "--passing --good --bad --name --source --coverage"),
          new Group(
              "Oracle",
              "--oracle --valid --setup --with --cwd --timeout --memory-limit --flaky"
                  + " --unconfined"),
          new Group(
              "Failure",
              "--match --no-match --exit-code --signal --hangs --out-of-memory --differs-from"
                  + " --slower-than --factor --exact --any-failure"),
          new Group(
              "Search",
              "--by --algorithm --language --no-format --keep-names --keep-syntax --keep"
                  + " --standalone --transform --allow-empty --no-forcing --all --confidence"
                  + " --flake-rate --first-parent --find-fix --isolate --metric --tests"
                  + " --no-history --revert"),
          new Group("Runs", "--jobs --worker --slurm --max-time --max-runs --resume"),
          new Group(
              "Output",
              "--output --in-place --diff --save-others --report --report-original --json -q -v"),
          OTHER);

  /** A heading, and its flags in order. What no group names is among the others. */
  private record Group(String title, List<String> flags) {
    Group(String title, String flags) {
      this(title, List.of(flags.split(" ")));
    }

    static Group of(OptionSpec option) {
      return GROUPS.stream().filter(group -> group.place(option) >= 0).findFirst().orElse(OTHER);
    }

    int place(OptionSpec option) {
      return flags.indexOf(option.longestName());
    }

    List<OptionSpec> among(List<OptionSpec> options) {
      return options.stream()
          .filter(option -> equals(of(option)))
          .sorted(Comparator.comparingInt(this::place))
          .toList();
    }
  }

  private Help() {}

  /** Only a jar knows its version. */
  public static String version() {
    String number = Help.class.getPackage().getImplementationVersion();
    return number == null ? "ddmin" : "ddmin " + number;
  }

  /** One screen about everything. It starts in the middle of a line, after the program's name. */
  public static String overview() {
    StringBuilder commands = new StringBuilder();
    for (Subcommand subcommand : Subcommand.values()) {
      commands.append(row("  %-12s".formatted(subcommand), Stream.of(subcommand.summary)));
    }
    commands.append(row("  %-12s".formatted(DebugCommand.NAME), Stream.of(DebugCommand.SUMMARY)));
    commands.append(row("  %-12s".formatted(Completion.NAME), Stream.of(Completion.SUMMARY)));
    StringBuilder flags = new StringBuilder();
    List<OptionSpec> options = options(Subcommand.REDUCE);
    for (Group group :
        GROUPS.stream().filter(group -> IN_OVERVIEW.contains(group.title)).toList()) {
      flags.append(
          row(
              "%-9s".formatted(group.title + ":"),
              group.among(options).stream().map(OptionSpec::longestName)));
    }
    return """
    %s
      ddmin bug.c -- gcc -O2 -c bug.c    keep this program's failure, in bug.min.c
      ddmin --oracle ./test.sh bug.c     keep whatever makes this script exit 0
    %s

    %s
    %sMore:    --standalone --transform; 'ddmin COMMAND --help' describes every flag.\
    """
        .formatted(PURPOSE, EXIT_ZERO, commands, flags);
  }

  /** Examples first, and then every flag. */
  public static String of(Subcommand subcommand) {
    CommandSpec spec = describe(CommandSpec.create(), subcommand, "%%n%s:%%n");
    spec.usageMessage()
        .header(
            capital(subcommand.summary) + ".", "", indent(subcommand.examples()), "", EXIT_ZERO, "")
        .description(wrap("", spec.usageMessage().description()[0]))
        .descriptionHeading("%n")
        .parameterListHeading("%n")
        .width(WIDTH)
        .longOptionsMaxWidth(LONGEST_FLAG);
    return new CommandLine(spec).setSeparator(" ").getUsageMessage(Ansi.OFF).stripTrailing();
  }

  public static String ofDebug() {
    CommandSpec spec = CommandSpec.forAnnotatedObject(new DebugCommand());
    spec.usageMessage()
        .header(capital(DebugCommand.SUMMARY) + ".", "", indent(DebugCommand.EXAMPLES), "")
        .descriptionHeading("%n")
        .parameterListHeading("%n")
        .width(WIDTH);
    return new CommandLine(spec).setSeparator(" ").getUsageMessage(Ansi.OFF).stripTrailing();
  }

  /** The flags that mean something to a command. */
  public static List<OptionSpec> options(Subcommand subcommand) {
    return CommandSpec.forAnnotatedObject(subcommand.newCommand()).options().stream()
        .filter(option -> !option.hidden() && subcommand.uses(option.longestName()))
        .toList();
  }

  /**
   * Fills an empty spec with a command's words and its flags in groups, to show and not to parse.
   *
   * @param heading the format of a group's title
   */
  static CommandSpec describe(CommandSpec spec, Subcommand subcommand, String heading) {
    CommandSpec real = CommandSpec.forAnnotatedObject(subcommand.newCommand());
    spec.usageMessage()
        .customSynopsis(real.usageMessage().customSynopsis())
        .description(real.usageMessage().description())
        .sortOptions(false);
    subcommand
        .input()
        .map(text -> PositionalParamSpec.builder().paramLabel("INPUT").description(text).build())
        .ifPresent(spec::addPositional);
    addGroups(spec, options(subcommand), heading);
    return spec;
  }

  static String capital(String text) {
    return Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  private static void addGroups(CommandSpec spec, List<OptionSpec> options, String heading) {
    int order = 0;
    for (Group group : GROUPS) {
      List<OptionSpec> members = group.among(options);
      String title = group.title.equals("Failure") ? "Failure of a PROGRAM" : group.title;
      ArgGroupSpec.Builder builder =
          ArgGroupSpec.builder().heading(heading.formatted(title)).validate(false).order(order);
      for (OptionSpec option : members) {
        builder.addArg(shown(option).order(order++).build());
      }
      if (!members.isEmpty()) {
        spec.addArgGroup(builder.build());
      }
    }
  }

  /** Values are plain words here, so that the completion of file names is left to the shell. */
  private static OptionSpec.Builder shown(OptionSpec option) {
    OptionSpec.Builder copy = OptionSpec.builder(option.names()).description(option.description());
    Class<?> type = option.auxiliaryTypes()[0];
    Iterable<String> values =
        type.isEnum()
            ? Converters.names((Enum<?>[]) type.getEnumConstants())
            : option.completionCandidates();
    return option.arity().max() == 0
        ? copy
        : copy.type(String.class)
            .paramLabel(option.paramLabel() + (option.splitRegex().isEmpty() ? "" : ",..."))
            .completionCandidates(values);
  }

  private static String indent(List<String> lines) {
    return lines.stream().map(line -> "  " + line).collect(joining("%n"));
  }

  private static String row(String margin, Stream<String> words) {
    return wrap(margin, words.collect(joining(" "))) + "\n";
  }

  /** The text beside a margin, broken at spaces only: picocli would also break bug.min.c. */
  private static String wrap(String margin, String text) {
    String fits = "(.{1," + (WIDTH - 1 - margin.length()) + "}) +";
    String lines = (text + " ").replaceAll(fits, "$1\n").strip();
    return margin + lines.replace("\n", "\n" + " ".repeat(margin.length()));
  }
}
