package dev.ddmin.cli.session;

import dev.ddmin.cli.file.FileInput;
import dev.ddmin.cli.option.OracleOptions;
import dev.ddmin.cli.option.SearchOptions;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Bytes;
import dev.ddmin.message.Problem;
import dev.ddmin.output.OutputFile;
import dev.ddmin.output.Outputs;
import dev.ddmin.report.Console;
import dev.ddmin.report.Console.Verbosity;
import dev.ddmin.report.Progress;
import dev.ddmin.report.Statistics;
import dev.ddmin.report.Summary;
import dev.ddmin.report.Summary.Status;
import dev.ddmin.report.bug.BugReportModel;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** What all commands share: their options, and the way from any end to a summary and a status. */
@Command(mixinStandardHelpOptions = true, sortOptions = false)
public abstract class SearchCommand {
  public static final String STANDARD_STREAM = "-";
  private static final int INTERRUPTED = 130;

  @Parameters(
      paramLabel = "INPUT",
      description = "The failing file or directory, or - for standard input.")
  public List<String> inputs = new ArrayList<>();

  @Mixin public final OracleOptions oracle = new OracleOptions();
  @Mixin public final SearchOptions search = new SearchOptions();

  @Option(names = "--name", paramLabel = "NAME", description = "The file name of standard input.")
  public @Nullable String name;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "PATH",
      description = "The result goes there alone; - for standard output.")
  public @Nullable String output;

  @Option(
      names = "--json",
      paramLabel = "FILE",
      description = "A summary for scripts; - prints it in place of the result.")
  private @Nullable String json;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Write a bug report, as .md or .html.")
  private @Nullable String report;

  // The result, if the summary has taken its place.
  private @Nullable Bytes withheld;

  @Spec private @Nullable CommandSpec spec;

  @Option(names = "-q", description = "Errors only.")
  private boolean quiet;

  @Option(names = "-v", description = "A line for each run.")
  private boolean verbose;

  /** The command's name in the summary. */
  public abstract String name();

  /** Throws a usage error if the command's own options do not fit together. */
  protected abstract void validate();

  /** The files that the command reads, beside the input and the oracle's. */
  protected abstract Stream<String> otherInputs();

  /** Does the work, and says how it ended. It throws {@link Stopped} only if it has no result. */
  protected abstract Status execute(Context context) throws IOException, Stopped;

  /** For a search that was completed, or stopped by its budget with the best so far. */
  protected int exitStatus(Status status) {
    return 0;
  }

  /** Throws a usage error unless there are as many inputs as the command takes: usually one. */
  protected void validateInputs() {
    if (inputs.size() != 1) {
      throw Problem.usage(
          inputs.isEmpty()
              ? "name the failing input, before any --; see 'ddmin --help'"
              : "give one input, not " + inputs + "; helpers go after --with, a program after --");
    }
  }

  /** Reads the first input as a file, or standard input. */
  protected final FileInput source(Context context) {
    return FileInput.read(inputs.get(0), Optional.ofNullable(name), context.in());
  }

  /** Runs the parsed command with the words after {@code --}, and returns its exit status. */
  public final int call(
      List<String> rest, InputStream in, Console plain, Interruption interruption) {
    Console console =
        plain.with(quiet ? Verbosity.QUIET : verbose ? Verbosity.VERBOSE : Verbosity.NORMAL);
    Statistics statistics = new Statistics();
    Summary summary = new Summary(name());
    OutputFile jsonFile = null;
    Status status = Status.ERROR;
    Problem problem = null;
    try {
      accept(rest);
      Outputs outputs = new Outputs(pathsRead());
      jsonFile = json == null || json.equals(STANDARD_STREAM) ? null : outputs.chosen(json);
      inputs.stream().findFirst().ifPresent(first -> summary.put("input", first));
      Optional<BugReport> bugReport =
          report == null ? Optional.empty() : Optional.of(BugReport.claim(report, outputs));
      Optional<BugReportModel> dossier = bugReport.map(BugReport::dossier);
      status =
          perform(
              new Context(in, console, interruption, outputs, statistics, summary, dossier),
              bugReport,
              rest);
    } catch (Stopped e) {
      console.notice("interrupted before the first result");
      status = Status.INTERRUPTED;
    } catch (IOException | RuntimeException | VirtualMachineError e) {
      problem = Problem.from(e);
      console.error(explain(problem));
      summary.put("reason", problem.reason.toString()).put("message", problem.message());
    }
    try {
      boolean misused = problem != null && problem.reason == Problem.Reason.USAGE;
      if (jsonFile != null && !misused) {
        jsonFile.write(summary.toJson(status, statistics));
      } else if (printsSummary() && !misused) {
        console.print(summary.toJson(status, statistics));
      }
    } catch (IOException e) {
      problem = Problem.from(e);
      console.error(problem.message());
    }
    return problem != null
        ? problem.reason.exitStatus
        : status == Status.INTERRUPTED ? INTERRUPTED : exitStatus(status);
  }

  /** Prints the result, unless it was sent elsewhere or the summary takes its place. */
  public final void print(Bytes result, Console console) throws IOException {
    if (printsSummary()) {
      withheld = result;
    } else if (output == null || output.equals(STANDARD_STREAM)) {
      console.result(result);
    }
  }

  final boolean printsSummary() {
    return STANDARD_STREAM.equals(json);
  }

  private Status perform(Context context, Optional<BugReport> bugReport, List<String> rest)
      throws IOException, Stopped {
    Status status = execute(context);
    Progress.listPasses(context.console(), context.statistics());
    if (bugReport.isPresent()) {
      bugReport.get().write(commandLine(rest), context.statistics(), context.console());
    }
    if (withheld != null && !context.summary().has("output")) {
      context.summary().put("resultBase64", withheld.base64());
    }
    return status;
  }

  /** In a quiet loop over many inputs, nothing else says which one an error is about. */
  private String explain(Problem problem) {
    boolean nameless =
        quiet
            && inputs.size() == 1
            && problem.reason != Problem.Reason.USAGE
            && !problem.message().startsWith(inputs.get(0));
    return (nameless ? inputs.get(0) + ": " : "") + problem.message();
  }

  private void accept(List<String> rest) {
    // With --oracle, the dashes have their usual meaning, for a name that starts with one.
    if (oracle.isScript() && inputs.isEmpty()) {
      inputs.addAll(rest);
    } else {
      oracle.program = rest;
    }
    if (oracle.program.isEmpty() && !oracle.isScript() && inputs.isEmpty() && search.resume) {
      throw Problem.usage("add --resume to the whole command that was stopped");
    }
    oracle.validate();
    search.validate();
    validateInputs();
    // That is what Java makes of such bytes, and it has no way to open the file.
    if (inputs.stream().anyMatch(path -> path.contains("\uFFFD") && !new File(path).exists())) {
      throw new Problem(
          Problem.Reason.BAD_INPUT,
          "the input's name is not UTF-8. Rename it, or give - and have it on standard input.");
    }
    if (name != null && !name.matches("(?!\\.\\.?$)[^/]+")) {
      throw Problem.usage("--name takes a plain file name, such as bug.c");
    }
    if (printsSummary() && STANDARD_STREAM.equals(output)) {
      throw Problem.usage("-o and --json cannot both have standard output; give one a file");
    }
    validate();
  }

  private List<String> commandLine(List<String> rest) {
    CommandLine parser = Objects.requireNonNull(spec).commandLine();
    return Stream.of(
            name().equals("reduce") ? List.of("ddmin") : List.of("ddmin", name()),
            parser.getParseResult().originalArgs(),
            rest.isEmpty() ? rest : List.of("--"),
            rest)
        .flatMap(List::stream)
        .toList();
  }

  private List<Path> pathsRead() {
    Stream<Path> files =
        Stream.concat(inputs.stream(), otherInputs())
            .filter(path -> !path.equals(STANDARD_STREAM))
            .map(Path::of);
    return Stream.concat(files, oracle.files().stream()).toList();
  }
}
