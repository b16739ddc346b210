package dev.ddmin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.ddmin.cli.command.DebugCommand;
import dev.ddmin.cli.command.Environment;
import dev.ddmin.cli.command.SearchCommand;
import dev.ddmin.cli.command.Subcommand;
import dev.ddmin.cli.help.Completion;
import dev.ddmin.cli.help.Help;
import dev.ddmin.cli.option.Converters;
import dev.ddmin.cli.option.Typos;
import dev.ddmin.input.Bytes;
import dev.ddmin.message.Problem;
import dev.ddmin.process.Runner;
import dev.ddmin.report.Console;
import dev.ddmin.session.Interruption;
import dev.ddmin.store.ResumeStore;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point of {@code ddmin}. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws InterruptedException {
    // Loading the native library takes as long as parsing the command line, so they overlap.
    Thread loader = new Thread(Runner::isolatesCommands);
    loader.start();
    Console console =
        new Console(
            new FileOutputStream(FileDescriptor.out),
            new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
            Console.Verbosity.NORMAL);
    Interruption interruption = new Interruption();
    Runtime.getRuntime().addShutdownHook(new Thread(interruption::signal));
    int status =
        run(
            List.of(args),
            new Environment(System.in, console, interruption, ResumeStore.usualDirectory()));
    loader.join();
    interruption.finish();
    System.exit(status);
  }

  static int run(List<String> args, Environment environment) {
    try {
      return dispatch(args, environment);
    } catch (IOException | Problem e) {
      Problem problem = Problem.from(e);
      environment.console().error(problem.message());
      return problem.reason.exitStatus;
    }
  }

  private static int dispatch(List<String> args, Environment environment) throws IOException {
    Console console = environment.console();
    if (args.isEmpty()) {
      throw Problem.usage(Help.overview());
    }
    if (args.get(0).equals(Completion.NAME)) {
      return print(completion(args.subList(1, args.size())), console);
    }
    if (args.get(0).equals(DebugCommand.NAME)) {
      return debug(args.subList(1, args.size()), environment);
    }
    Optional<Subcommand> named = Subcommand.named(args.get(0));
    if (named.isEmpty()) {
      refuseMistypedCommand(args.get(0));
    }
    Subcommand subcommand = named.orElse(Subcommand.REDUCE);
    int dashes = args.contains("--") ? args.indexOf("--") : args.size();
    // Only the chosen command is built, for that takes much of the time to start.
    SearchCommand command = subcommand.newCommand();
    CommandLine parser = parser(command);
    List<String> words = args.subList(named.isPresent() ? 1 : 0, dashes);
    try {
      refuseFlagsAsValues(words, parser);
      parser.parseArgs(words.toArray(String[]::new));
    } catch (ParameterException e) {
      boolean hasOracle = dashes < args.size() || command.oracle.isScript();
      throw Problem.usage(
          explain(e, subcommand, hasOracle) + "\nSee 'ddmin " + subcommand + " --help'.");
    }
    if (parser.isUsageHelpRequested()) {
      return print(named.isPresent() ? Help.of(subcommand) : "ddmin: " + Help.overview(), console);
    }
    if (parser.isVersionHelpRequested()) {
      return print(Help.version(), console);
    }
    for (String input : command.inputs) {
      if (named.isEmpty()
          && Subcommand.named(input).isPresent()
          && !Files.exists(Path.of(input), NOFOLLOW_LINKS)) {
        throw Problem.usage("the command comes first, as in: ddmin " + input + " [OPTION...]");
      }
    }
    return command.call(args.subList(Math.min(dashes + 1, args.size()), args.size()), environment);
  }

  private static int debug(List<String> words, Environment environment) throws IOException {
    DebugCommand command = new DebugCommand();
    CommandLine parser = parser(command);
    try {
      parser.parseArgs(words.toArray(String[]::new));
    } catch (ParameterException e) {
      throw Problem.usage(e.getMessage() + "\nSee 'ddmin debug --help'.");
    }
    if (parser.isUsageHelpRequested() || parser.isVersionHelpRequested()) {
      return print(
          parser.isUsageHelpRequested() ? Help.ofDebug() : Help.version(), environment.console());
    }
    return command.call(environment);
  }

  private static CommandLine parser(Object command) {
    CommandLine parser = new CommandLine(command);
    parser
        .setExpandAtFiles(false)
        .setOverwrittenOptionsAllowed(true)
        .setAllowOptionsAsOptionParameters(true);
    parser.setCaseInsensitiveEnumValuesAllowed(true);
    Converters.register(parser);
    return parser;
  }

  /** A flag in a value's place is a slip, but the pattern {@code -overflow} is no {@code -o}. */
  private static void refuseFlagsAsValues(List<String> words, CommandLine parser) {
    Map<String, OptionSpec> options = parser.getCommandSpec().optionsMap();
    for (int i = 0; i + 1 < words.size(); i++) {
      OptionSpec option = options.get(words.get(i));
      if (option != null && option.arity().min() > 0) {
        String value = words.get(i + 1);
        boolean isPattern = option.auxiliaryTypes()[0] == Pattern.class;
        if (options.keySet().stream().anyMatch(isPattern ? value::equals : value::startsWith)) {
          throw new CommandLine.MissingParameterException(parser, option, value);
        }
      }
    }
  }

  private static String completion(List<String> args) throws IOException {
    if (args.contains("--help") || args.contains("-h")) {
      return Completion.help();
    }
    if (!List.of("", "bash", "zsh").contains(String.join(" ", args))) {
      throw Problem.usage("completion needs no arguments: one script serves bash and zsh");
    }
    return Completion.script();
  }

  /** A first word that is no command is an input, unless there is none of that name. */
  private static void refuseMistypedCommand(String word) {
    if (word.matches("[a-zA-Z]+") && !Files.exists(Path.of(word), NOFOLLOW_LINKS)) {
      List<String> known =
          new ArrayList<>(List.of(DebugCommand.NAME, Completion.NAME, "--help", "--version"));
      Stream.of(Subcommand.values()).forEach(subcommand -> known.add(subcommand.toString()));
      String suggestion = Typos.suggestion(word, known);
      if (!suggestion.isEmpty()) {
        throw Problem.usage(word + ": no such command or file" + suggestion);
      }
    }
  }

  private static String explain(ParameterException e, Subcommand subcommand, boolean hasOracle) {
    if (e instanceof CommandLine.MissingParameterException missing
        && missing.getMissing().get(0) instanceof OptionSpec option) {
      return option.longestName()
          + " needs its "
          + option.paramLabel()
          + ". If that starts with a dash, join them with =, as in "
          + option.longestName()
          + "=-x";
    }
    if (!(e instanceof UnmatchedArgumentException unknown) || !unknown.isUnknownOption()) {
      return String.valueOf(e.getMessage());
    }
    String flag = unknown.getUnmatched().get(0).replaceFirst("(?s)=.*", "");
    List<String> owners =
        Stream.of(Subcommand.values())
            .filter(other -> other != subcommand && flags(other).contains(flag))
            .map(other -> "'ddmin " + other + "'")
            .toList();
    if (!owners.isEmpty()) {
      return flag
          + " is a flag of "
          + String.join(" and ", owners)
          + ", not of "
          + subcommand
          + ".";
    }
    String suggestion = Typos.suggestion(flag, flags(subcommand));
    return "there is no flag "
        + flag
        + (!suggestion.isEmpty()
            ? suggestion
            : hasOracle ? "." : ". A program and its options go after --.");
  }

  private static List<String> flags(Subcommand subcommand) {
    return Help.options(subcommand).stream().flatMap(option -> Stream.of(option.names())).toList();
  }

  private static int print(String text, Console console) throws IOException {
    console.print(Bytes.utf8(text + "\n"));
    return 0;
  }
}
