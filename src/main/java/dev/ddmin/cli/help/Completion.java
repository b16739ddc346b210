package dev.ddmin.cli.help;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.ddmin.cli.command.Subcommand;
import java.io.IOException;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import picocli.AutoComplete;
import picocli.CommandLine;

/**
 * {@code ddmin completion}: picocli's script for commands, flags and values, and ours for files.
 */
public final class Completion {
  public static final String NAME = "completion";
  static final String SUMMARY = "print a completion script for bash and zsh";
  static final String USE = "Add this line to ~/.bashrc or ~/.zshrc: eval \"$(ddmin completion)\"";

  private static final Set<String> FILE_LABELS =
      Set.of("PATH", "FILE", "DIR", "INPUT", "TEST", "SNIPPET");

  private Completion() {}

  public static String help() {
    return Help.capital(SUMMARY) + ".\n\nUsage: ddmin " + NAME + "\n\n" + USE;
  }

  public static String script() throws IOException {
    String flagsOfOtherValues =
        Stream.of(Subcommand.values())
            .flatMap(subcommand -> Help.options(subcommand).stream())
            .filter(flag -> flag.arity().max() > 0 && !FILE_LABELS.contains(flag.paramLabel()))
            .flatMap(flag -> Stream.of(flag.names()))
            .distinct()
            .collect(joining("|"));
    // Neither is needed here, and both would change the user's zsh for all other commands.
    String words =
        AutoComplete.bash("ddmin", new CommandLine(new Manual()))
            .replaceAll("(?m)^ *(setopt COMPLETE_ALIASES|alias compopt=complete)\n", "");
    String files = IOUtils.resourceToString("/dev/ddmin/cli/completion.bash", UTF_8);
    return (words + files.replace("FLAGS_OF_OTHER_VALUES", flagsOfOtherValues)).stripTrailing();
  }
}
