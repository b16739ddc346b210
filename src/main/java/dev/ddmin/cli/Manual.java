package dev.ddmin.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;

/** All commands as one tree, from which picocli writes the man pages and the completion script. */
@Command(name = "ddmin", modelTransformer = Manual.class)
final class Manual implements IModelTransformer {
  @Override
  public CommandSpec transform(CommandSpec root) {
    CommandSpec reduce = Help.spec(Verb.REDUCE);
    root.usageMessage().customSynopsis(reduce.usageMessage().customSynopsis()).sortOptions(false);
    root.usageMessage().description(reduce.usageMessage().description());
    reduce.positionalParameters().forEach(root::addPositional);
    reduce.argGroups().forEach(root::addArgGroup);
    describe(root, Verb.REDUCE, Help.PURPOSE);
    for (Verb verb : Verb.values()) {
      root.addSubcommand(verb.toString(), describe(Help.spec(verb), verb, verb.summary));
    }
    CommandSpec completion = CommandSpec.create().version(Main.version());
    completion.usageMessage().header(Completion.SUMMARY).description(Completion.USE);
    return root.addSubcommand(Completion.NAME, completion);
  }

  private static CommandSpec describe(CommandSpec spec, Verb verb, String summary) {
    Map<String, String> statuses = new LinkedHashMap<>();
    statuses.put("0", "A result was written, also when a budget ended the search.");
    statuses.put(
        "1",
        "No result: the failing side does not fail, the passing side does, or no culprit was"
            + " found.");
    statuses.put("2", "The command line or the input is unusable.");
    statuses.put("3", "The machine failed: disk, permissions, memory, or every worker lost.");
    statuses.put("130, 143", "Interrupted. The best so far is saved.");
    spec.usageMessage()
        .header(summary)
        .description(spec.usageMessage().description()[0], "", Help.EXIT_ZERO)
        .exitCodeListHeading("Exit status")
        .exitCodeList(statuses)
        .footerHeading("Examples")
        .footer(verb.examples().stream().map(line -> "  " + line).toArray(String[]::new));
    return spec.version(Main.version());
  }
}
