package dev.ddmin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ddmin.process.Runner;
import dev.ddmin.report.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point of {@code ddmin}. */
public final class Main {
  private static final Map<String, Supplier<SearchCommand>> COMMANDS =
      Map.of(
          "reduce",
          ReduceCommand::new,
          "args",
          ArgsCommand::new,
          "isolate",
          IsolateCommand::new,
          "bisect",
          BisectCommand::new);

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
    int status = run(List.of(args), System.in, console, interruption);
    loader.join();
    interruption.finish();
    System.exit(status);
  }

  static int run(List<String> args, InputStream in, Console console, Interruption interruption) {
    int dashes = args.contains("--") ? args.indexOf("--") : args.size();
    List<String> own = new ArrayList<>(args.subList(0, dashes));
    String first = own.isEmpty() ? "" : own.get(0);
    SearchCommand command = COMMANDS.getOrDefault(first, ReduceCommand::new).get();
    if (COMMANDS.containsKey(first)) {
      own.remove(0);
    }

    CommandLine parser = new CommandLine(command);
    parser.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
    parser.setOverwrittenOptionsAllowed(true).setUsageHelpWidth(100);
    parser.setUsageHelpLongOptionsMaxWidth(24);
    parser.setOut(new PrintWriter(console.out(), true, UTF_8));
    parser.getCommandSpec().version("ddmin " + Main.class.getPackage().getImplementationVersion());
    Converters.register(parser);
    try {
      if (CommandLine.printHelpIfRequested(parser.parseArgs(own.toArray(String[]::new)))) {
        return 0;
      }
    } catch (ParameterException e) {
      boolean lacksOracle =
          e instanceof CommandLine.UnmatchedArgumentException
              && dashes == args.size()
              && !command.oracle.isScript();
      console.error(
          e.getMessage()
              + suggestion(e)
              + (lacksOracle ? "\nA program and its options go after --." : "")
              + "\nSee '"
              + parser.getCommandName()
              + " --help'.");
      return Problem.Reason.USAGE.exitStatus;
    }
    return command.call(
        args.subList(Math.min(dashes + 1, args.size()), args.size()), in, console, interruption);
  }

  private static String suggestion(ParameterException e) {
    return e instanceof UnmatchedArgumentException unknown && !unknown.getSuggestions().isEmpty()
        ? ". Did you mean " + String.join(" or ", unknown.getSuggestions()) + "?"
        : "";
  }
}
