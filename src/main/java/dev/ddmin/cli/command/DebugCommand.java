package dev.ddmin.cli.command;

import dev.ddmin.debug.shell.DebugShell;
import dev.ddmin.debug.shell.Screen;
import dev.ddmin.debug.tool.Toolchain;
import dev.ddmin.input.Arguments;
import dev.ddmin.input.Bytes;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Text;
import dev.ddmin.process.Terminal;
import dev.ddmin.report.Console;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ddmin debug}. It has no oracle, and so shares no flag with the commands that search. */
@Command(
    name = "ddmin debug",
    mixinStandardHelpOptions = true,
    customSynopsis = "ddmin debug [--cflags FLAGS] FILE.c",
    description =
        "Steps through a C program and draws its heap. Correct the state with 'change', say 'spec'"
            + " where it is right, and 'repair' finds the closest program that does the same."
            + " Commands come from the terminal or from standard input; 'help' lists them. It needs"
            + " cc, gdb and z3.")
public final class DebugCommand {
  public static final String NAME = "debug";
  public static final String SUMMARY = "step through heap code, correct its state, get a patch";
  public static final List<String> EXAMPLES =
      List.of("ddmin debug list.c", "ddmin debug --cflags '-Iinclude -DSIZE=4' list.c < commands");
  private static final String CHANGED = "(?<=\\s|\\[)[^\\s\\[]+\\*(?=[\\s\\],}]|$)";

  @Parameters(paramLabel = "FILE", description = "The C program, with its main.")
  private final List<Path> files = new ArrayList<>();

  @Option(
      names = "--cflags",
      paramLabel = "FLAGS",
      description = "For the C compiler, split as a shell would. It may name more sources.")
  private final List<String> flags = new ArrayList<>();

  /** Returns the exit status. */
  public int call(Environment environment) throws IOException {
    if (files.size() != 1) {
      throw Problem.usage("name one C file, as in: ddmin debug list.c");
    }
    Path source = files.get(0);
    if (!Files.isRegularFile(source) || !Files.isReadable(source)) {
      throw new Problem(
          Problem.Reason.BAD_INPUT,
          "cannot read " + source + "; check the path and its permissions");
    }
    Optional<String> missing = Toolchain.missing();
    if (missing.isPresent()) {
      throw new Problem(Problem.Reason.IO, missing.get());
    }
    Console console = environment.console();
    boolean isInteractive = Terminal.isStandardInput() && Terminal.isStandardOutput();
    Screen screen =
        new Screen(
            text -> print(text, console, isInteractive),
            console::error,
            () -> isInteractive ? Terminal.size().columns() : 100);
    DebugShell shell =
        new DebugShell(
            source,
            Arguments.parse(String.join(" ", flags)).words(),
            screen,
            Optional.of(environment.journals().resolve("debug-history"))
                .filter(any -> isInteractive));
    return shell.run(environment.in()) ? 0 : Problem.Reason.BAD_INPUT.exitStatus;
  }

  /** In a terminal, what the drawing marks as changed is also in colour. */
  private static void print(String text, Console console, boolean isInteractive) {
    String safe = Text.safe(text);
    boolean isColoured =
        isInteractive
            && text.startsWith("  ")
            && System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
    try {
      console.print(
          Bytes.utf8(
              (isColoured ? safe.replaceAll(CHANGED, "\u001b[1;33m$0\u001b[0m") : safe) + "\n"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
