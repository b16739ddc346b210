package dev.ddmin.cli.command;

import dev.ddmin.cli.option.StrategyOptions;
import dev.ddmin.engine.Stopped;
import dev.ddmin.message.Problem;
import dev.ddmin.report.ReduceReport;
import dev.ddmin.report.Reporter;
import dev.ddmin.request.Input;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.request.TreeInput;
import dev.ddmin.session.SearchRuntime;
import dev.ddmin.session.Status;
import dev.ddmin.workflow.reduce.ReduceRequest;
import dev.ddmin.workflow.reduce.ReduceWorkflow;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code ddmin reduce}, which is also what plain {@code ddmin} does. */
@Command(
    name = "ddmin",
    customSynopsis = {
      "ddmin [OPTION...] INPUT... -- PROGRAM [ARG...]",
      "       ddmin [OPTION...] --oracle TEST INPUT..."
    },
    description =
        "Shrinks a failing input to the few bytes that matter. For bug.c it writes bug.min.c, for a"
            + " directory dir.min.")
final class ReduceCommand extends SearchCommand {

  @Mixin private final StrategyOptions strategyOptions = new StrategyOptions();

  @Option(names = "--allow-empty", description = "Accept that the empty input fails.")
  private boolean allowEmpty;

  @Option(names = "--in-place", description = "Reduce the input itself; keep it as INPUT.orig.")
  private boolean inPlace;

  @Option(
      names = "--diff",
      paramLabel = "FILE",
      description = "Also write the difference that makes the result fail.")
  private @Nullable String diff;

  @Option(
      names = "--save-others",
      paramLabel = "DIR",
      description = "Keep the smallest input of each other crash met on the way.")
  private @Nullable Path saveOthers;

  @Option(
      names = "--transform",
      paramLabel = "SNIPPET",
      description = "Your own edit: gets the best so far as $1, prints a candidate. Repeatable.")
  private List<String> transforms = new ArrayList<>();

  @Option(
      names = "--standalone",
      description = "PROGRAM compiles INPUT in a build: make one file and a short command.")
  private boolean standalone;

  @Override
  public String name() {
    return ReduceWorkflow.NAME;
  }

  @Override
  protected void validate(OracleSpec oracle) {
    if (standalone) {
      validateStandalone(oracle);
    }
    if (inPlace && output != null) {
      throw Problem.usage("--in-place and -o both say where the result goes; drop one");
    }
    if (STANDARD_STREAM.equals(diff)) {
      throw Problem.usage("--diff takes a file; 'ddmin isolate' prints a difference");
    }
    if (saveOthers != null && !oracle.learnsFailure()) {
      throw Problem.usage(
          "--save-others needs a learned failure: ddmin --save-others DIR bug.c -- gcc -c bug.c");
    }
  }

  private void validateStandalone(OracleSpec oracle) {
    if (oracle.isScript() || TreeInput.isTree(inputs) || inputs.contains(STANDARD_STREAM)) {
      throw Problem.usage(
          "--standalone takes one source file and its compile command: ddmin --standalone a.c --"
              + " gcc -Iinc -c a.c");
    }
    if (inPlace
        || name != null
        || oracle.hasCwd()
        || oracle.hasSetup()
        || oracle.valid() != null
        || oracle.failure().compares()) {
      throw Problem.usage(
          "--standalone runs only the compiler, and leaves the build as it is: drop --in-place,"
              + " --name, --cwd, --setup, --valid, --differs-from and --slower-than");
    }
  }

  @Override
  protected void validateInputs() {
    if (inputs.isEmpty()) {
      super.validateInputs();
    } else if (TreeInput.isTree(inputs)) {
      if (inputs.contains(STANDARD_STREAM) || STANDARD_STREAM.equals(output) || name != null) {
        throw Problem.usage("-, -o - and --name are for one file; the result here is a directory");
      }
      if (!transforms.isEmpty()) {
        throw Problem.usage("--transform prints one file, so it is not for directories");
      }
      if (diff != null) {
        throw Problem.usage("--diff is for one file; for directories, see 'ddmin isolate --help'");
      }
    }
  }

  @Override
  protected Status execute(
      SearchRequest search, InputStream in, SearchRuntime runtime, Reporter reporter)
      throws IOException, Stopped {
    Input input = TreeInput.isTree(inputs) ? TreeInput.read(inputs, reporter::notice) : file(in);
    ReduceRequest request =
        new ReduceRequest(
            search,
            input,
            strategyOptions.strategy(),
            allowEmpty,
            inPlace,
            Optional.ofNullable(diff),
            Optional.ofNullable(saveOthers),
            List.copyOf(transforms),
            standalone);
    return ReduceReport.tell(ReduceWorkflow.run(request, runtime), reporter);
  }
}
