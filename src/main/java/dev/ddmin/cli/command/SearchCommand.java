package dev.ddmin.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ddmin.cli.option.OracleOptions;
import dev.ddmin.cli.option.SearchOptions;
import dev.ddmin.engine.Stopped;
import dev.ddmin.message.Problem;
import dev.ddmin.output.OutputFile;
import dev.ddmin.output.Outputs;
import dev.ddmin.process.ByteText;
import dev.ddmin.report.Console;
import dev.ddmin.report.Console.Verbosity;
import dev.ddmin.report.Reporter;
import dev.ddmin.request.FileInput;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.session.SearchRuntime;
import dev.ddmin.session.Statistics;
import dev.ddmin.session.Status;
import dev.ddmin.workflow.reduce.ReduceWorkflow;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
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
  @Mixin private final SearchOptions spending = new SearchOptions();

  @Option(names = "--name", paramLabel = "NAME", description = "The file name of standard input.")
  @Nullable String name;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "PATH",
      description = "The result goes there alone; - for standard output.")
  @Nullable String output;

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

  @Option(
      names = "--report-original",
      description = "Let the report show the original too, not just the result.")
  private boolean reportOriginal;

  @Spec private @Nullable CommandSpec spec;

  @Option(names = "-q", description = "Errors only.")
  private boolean quiet;

  @Option(names = "-v", description = "A line for each run.")
  private boolean verbose;

  /** The command's name in the summary. */
  public abstract String name();

  /** Throws a usage error if the command's own options do not fit together. */
  protected abstract void validate(OracleSpec oracle);

  /** Lets the command's own flags stand in for common ones, given the words after the dashes. */
  protected void imply(List<String> rest, SearchOptions spending) {}

  /** The files that the command reads, beside the input and the oracle's. */
  protected Stream<String> otherInputs() {
    return Stream.empty();
  }

  /** Whether a directory only holds its inputs, and is not one itself. */
  protected boolean picksFromDirectories() {
    return false;
  }

  /** Whether its candidates are arguments. */
  protected boolean takesWords() {
    return false;
  }

  /**
   * Makes the request, runs the workflow and tells its result. It throws {@link Stopped} only if
   * there is none.
   */
  protected abstract Status execute(
      SearchRequest search, InputStream in, SearchRuntime runtime, Reporter reporter)
      throws IOException, Stopped;

  /** For a search that was completed, or stopped by its budget with the best so far. */
  protected int exitStatus() {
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
  protected final FileInput file(InputStream in) {
    return FileInput.read(inputs.get(0), Optional.ofNullable(name), in);
  }

  /** Runs the parsed command with the words after {@code --}, and returns its exit status. */
  public final int call(List<String> rest, Environment environment) {
    Console console =
        environment
            .console()
            .with(quiet ? Verbosity.QUIET : verbose ? Verbosity.VERBOSE : Verbosity.NORMAL);
    Statistics statistics = new Statistics();
    Reporter reporter = new Reporter(name(), console, statistics, shown());
    OutputFile jsonFile = null;
    Outputs outputs = null;
    Status status = Status.ERROR;
    Problem problem = null;
    try {
      SearchRequest search = accept(rest);
      outputs = outputs(search, reporter);
      jsonFile = json == null || printsSummary() ? null : outputs.account(json);
      inputs.stream().findFirst().ifPresent(reporter::input);
      if (report != null) {
        reporter.claimBugReport(report, reportOriginal, outputs);
      }
      Status ended;
      try (SearchRuntime runtime =
          new SearchRuntime(
              spending.resources(),
              outputs,
              environment.journals(),
              statistics,
              reporter,
              environment.interruption())) {
        ended = execute(search, environment.in(), runtime, reporter);
        runtime.forgetFinished();
      }
      reporter.finish(commandLine(rest));
      status = ended;
    } catch (Stopped e) {
      console.notice("interrupted before the first result");
      status = Status.INTERRUPTED;
    } catch (IOException | RuntimeException | VirtualMachineError e) {
      problem = Problem.from(e);
      console.error(explain(problem));
      reporter.failed(problem);
    }
    try {
      boolean misused = problem != null && problem.reason == Problem.Reason.USAGE;
      if (jsonFile != null && !misused) {
        jsonFile.write(reporter.toJson(status));
      } else if (printsSummary() && !misused) {
        console.print(reporter.toJson(status));
      }
    } catch (IOException e) {
      problem = Problem.from(e);
      console.error(problem.message());
    } finally {
      if (outputs != null) {
        outputs.close();
      }
    }
    return problem != null
        ? problem.reason.exitStatus
        : status == Status.INTERRUPTED ? INTERRUPTED : exitStatus();
  }

  private Outputs outputs(SearchRequest search, Reporter reporter) {
    Outputs outputs = new Outputs(inputPaths(), search.oracle().files(), reporter::notice);
    if (picksFromDirectories()) {
      outputs.allowInInputDirectories();
    }
    return outputs;
  }

  private Reporter.Shown shown() {
    if (printsSummary()) {
      return Reporter.Shown.IN_THE_SUMMARY;
    }
    return output == null || output.equals(STANDARD_STREAM)
        ? Reporter.Shown.ON_STANDARD_OUTPUT
        : Reporter.Shown.NOWHERE;
  }

  private boolean printsSummary() {
    return STANDARD_STREAM.equals(json);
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

  /** What the flags ask for, unless they do not fit together. */
  private SearchRequest accept(List<String> rest) {
    imply(rest, spending);
    // With --oracle, the dashes have their usual meaning, for a name that starts with one.
    boolean restIsInput = oracle.isScript() && inputs.isEmpty();
    if (restIsInput) {
      inputs.addAll(rest);
    }
    OracleSpec test = oracle.spec(restIsInput ? List.of() : rest, takesWords());
    if (test.program().isEmpty() && !test.isScript() && inputs.isEmpty() && spending.resume) {
      throw Problem.usage("add --resume to the whole command that was stopped");
    }
    test.validate();
    spending.resources().validate();
    validateInputs();
    if (inputs.stream().anyMatch(SearchCommand::isUnnameable)) {
      throw new Problem(
          Problem.Reason.BAD_INPUT,
          "the input's name is not UTF-8. Rename it, or give - and have it on standard input.");
    }
    if (Stream.of(name, output, json, report)
        .flatMap(Stream::ofNullable)
        .anyMatch(SearchCommand::isUnnameable)) {
      throw Problem.usage("the name of a file to write is not UTF-8; choose another");
    }
    if (name != null && !name.matches("(?!\\.\\.?$)[^/]+")) {
      throw Problem.usage("--name takes a plain file name, such as bug.c");
    }
    if (printsSummary() && STANDARD_STREAM.equals(output)) {
      throw Problem.usage("-o and --json cannot both have standard output; give one a file");
    }
    if (reportOriginal && report == null) {
      throw Problem.usage("--report-original says what goes into a report; add --report FILE");
    }
    validate(test);
    return new SearchRequest(test, Optional.ofNullable(output), spending.resume, report != null);
  }

  /** Java has no way to open a file whose name is not UTF-8. */
  private static boolean isUnnameable(String path) {
    return !Arrays.equals(ByteText.encode(path), path.getBytes(UTF_8))
        || (path.contains("\uFFFD") && !new File(path).exists());
  }

  private List<String> commandLine(List<String> rest) {
    CommandLine parser = Objects.requireNonNull(spec).commandLine();
    return Stream.of(
            name().equals(ReduceWorkflow.NAME) ? List.of("ddmin") : List.of("ddmin", name()),
            parser.getParseResult().originalArgs(),
            rest.isEmpty() ? rest : List.of("--"),
            rest)
        .flatMap(List::stream)
        .toList();
  }

  /** Standard input counts if it comes from a file, whose mode then says who may read it. */
  private List<Path> inputPaths() {
    Path redirected = Path.of("/dev/stdin");
    return Stream.concat(inputs.stream(), otherInputs())
        .filter(path -> !path.equals(STANDARD_STREAM) || Files.isRegularFile(redirected))
        .map(path -> path.equals(STANDARD_STREAM) ? redirected : Path.of(path))
        .toList();
  }
}
