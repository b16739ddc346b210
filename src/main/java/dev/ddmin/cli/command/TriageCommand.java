package dev.ddmin.cli.command;

import dev.ddmin.cli.option.StrategyOptions;
import dev.ddmin.message.Problem;
import dev.ddmin.report.Reporter;
import dev.ddmin.report.TriageReport;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.session.SearchRuntime;
import dev.ddmin.session.Status;
import dev.ddmin.store.TriageLog;
import dev.ddmin.workflow.triage.TriageRequest;
import dev.ddmin.workflow.triage.TriageWorkflow;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code ddmin triage}. */
@Command(
    name = "ddmin triage",
    customSynopsis = {
      "ddmin triage [OPTION...] INPUT... -- PROGRAM [ARG...]",
      "       ddmin triage [OPTION...] --oracle TEST INPUT..."
    },
    description =
        "Runs each crash, groups them by how and where they fail, and reduces the smallest of each"
            + " group. INPUT.triage, or -o DIR, gets a folder for each bug. A crash takes the place"
            + " of {} or @@, and --name is its file name there. Without --timeout, a run of 10s is"
            + " a hang. With --resume, only new crashes are run.")
final class TriageCommand extends SearchCommand {
  @Mixin private final StrategyOptions strategyOptions = new StrategyOptions();

  @Option(
      names = "--allow-empty",
      description = "Accept that the empty input fails as all crashes do.")
  private boolean allowEmpty;

  @Override
  public String name() {
    return TriageWorkflow.NAME;
  }

  @Override
  protected boolean picksFromDirectories() {
    return true;
  }

  @Override
  protected void validateInputs() {
    if (inputs.isEmpty() || inputs.contains(STANDARD_STREAM)) {
      throw Problem.usage(
          "name the crashes, as files or directories, as in: ddmin triage crashes -- ./parser {}");
    }
    // A pattern such as crash-* also matches what an earlier triage wrote.
    String first = inputs.get(0);
    inputs.removeIf(input -> TriageLog.isIn(Path.of(input)));
    if (inputs.isEmpty()) {
      throw Problem.usage(
          first + " is the output of a triage; name the crashes, and give that to -o");
    }
  }

  @Override
  protected void validate(OracleSpec oracle) {
    if (oracle.failure().slowerThan() != null) {
      throw Problem.usage(
          "--slower-than cannot tell one bug from another. Reduce each input by itself, or group"
              + " the slow ones as hangs, with --timeout.");
    }
    if (STANDARD_STREAM.equals(output)) {
      throw Problem.usage("-o takes a directory here; the list of bugs is printed in any case");
    }
  }

  @Override
  protected Status execute(
      SearchRequest search, InputStream in, SearchRuntime runtime, Reporter reporter)
      throws IOException {
    TriageRequest request =
        new TriageRequest(
            search,
            List.copyOf(inputs),
            Optional.ofNullable(name),
            strategyOptions.strategy(),
            allowEmpty);
    return TriageReport.tell(TriageWorkflow.run(request, runtime), reporter);
  }
}
