package dev.ddmin.cli.help;

import dev.ddmin.cli.command.DebugCommand;
import dev.ddmin.cli.command.Subcommand;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/** All commands as one tree, from which picocli writes the man pages and the completion script. */
@Command(name = "ddmin", modelTransformer = Manual.class)
final class Manual implements IModelTransformer {
  @Override
  public CommandSpec transform(CommandSpec root) {
    describe(root, Subcommand.REDUCE, Help.PURPOSE);
    for (Subcommand subcommand : Subcommand.values()) {
      root.addSubcommand(
          subcommand.toString(), describe(CommandSpec.create(), subcommand, subcommand.summary));
    }
    CommandSpec debug = CommandSpec.forAnnotatedObject(new DebugCommand()).version(Help.version());
    debug
        .usageMessage()
        .header(DebugCommand.SUMMARY)
        .footerHeading("Examples")
        .footer(indented(DebugCommand.EXAMPLES.stream()));
    root.addSubcommand(DebugCommand.NAME, debug.name(DebugCommand.NAME));
    CommandSpec completion = CommandSpec.create().version(Help.version());
    completion.usageMessage().header(Completion.SUMMARY).description(Completion.USE);
    return root.addSubcommand(Completion.NAME, completion);
  }

  private static CommandSpec describe(CommandSpec spec, Subcommand subcommand, String summary) {
    Map<String, String> statuses = new LinkedHashMap<>();
    statuses.put("0", "A result was written, also when a budget ended the search.");
    statuses.put(
        "1",
        "No result: the failing side does not fail, the passing side does, or no culprit was"
            + " found.");
    statuses.put("2", "The command line or the input is unusable.");
    statuses.put("3", "The machine failed: disk, permissions, memory, or every worker lost.");
    statuses.put("130, 143", "Interrupted. The best so far is saved.");
    UsageMessageSpec usage = Help.describe(spec, subcommand, "%s").usageMessage();
    // The pages are AsciiDoc, where indented lines stay as they are and a lone -- is a dash.
    usage
        .header(summary)
        .customSynopsis(indented(Stream.of(usage.customSynopsis())))
        .description(usage.description()[0], "", Help.EXIT_ZERO.replace(" -- ", " \\-- "))
        .exitCodeListHeading("Exit status")
        .exitCodeList(statuses)
        .footerHeading("Examples")
        .footer(indented(subcommand.examples().stream()));
    return spec.version(Help.version());
  }

  private static String[] indented(Stream<String> lines) {
    return lines.map(line -> "  " + line.strip()).toArray(String[]::new);
  }
}
