package dev.ddmin.cli.command;

import dev.ddmin.cli.option.SearchOptions;
import dev.ddmin.engine.Stopped;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.report.BisectReport;
import dev.ddmin.report.Reporter;
import dev.ddmin.report.SuiteReport;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.request.TestCommand;
import dev.ddmin.request.TestList;
import dev.ddmin.session.SearchRuntime;
import dev.ddmin.session.Status;
import dev.ddmin.workflow.bisect.BisectRequest;
import dev.ddmin.workflow.bisect.BisectResult;
import dev.ddmin.workflow.bisect.BisectWorkflow;
import dev.ddmin.workflow.bisect.SuiteResult;
import dev.ddmin.workflow.bisect.SuiteWorkflow;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code ddmin bisect}. */
@Command(
    name = "ddmin bisect",
    customSynopsis = {
      "ddmin bisect [OPTION...] --good REV --bad REV -- PROGRAM [ARG...]",
      "       ddmin bisect [OPTION...] --good REV --bad REV --oracle TEST",
      "       ddmin bisect [OPTION...] --good REV --bad REV --metric SNIPPET"
    },
    description =
        "Prints the commit that brought a failure, even when the test is flaky. It tests in private"
            + " copies, and leaves your checkout alone.")
final class BisectCommand extends SearchCommand {

  @Option(names = "--good", paramLabel = "REV", description = "A commit without the bug.")
  private String good = "";

  @Option(names = "--bad", paramLabel = "REV", description = "A commit with the bug.")
  private String bad = "";

  @Option(
      names = "--confidence",
      paramLabel = "P",
      description = "How sure to be before stopping. Default: 0.999.")
  private double confidence = BisectRequest.USUAL_CONFIDENCE;

  @Option(
      names = "--flake-rate",
      paramLabel = "P",
      description = "A first guess at how often a good commit fails.")
  private @Nullable Double flakeRate;

  @Option(names = "--first-parent", description = "Take each merge for one commit.")
  private boolean firstParent;

  @Option(
      names = "--isolate",
      description = "Go on into the culprit's changes, and print the smallest patch instead.")
  private boolean isolate;

  @Option(
      names = "--find-fix",
      description = "The older end fails and the newer one passes: find the commit that fixed it.")
  private boolean findFix;

  @Option(
      names = "--metric",
      paramLabel = "SNIPPET",
      description =
          "In place of an oracle: it prints a number, and the culprit is where that steps.")
  private @Nullable String metric;

  @Option(
      names = "--tests",
      paramLabel = "FILE",
      description =
          "Find a culprit for each test in this list or JUnit XML report. A name replaces {}, or"
              + " comes last. Repeatable.")
  private List<String> tests = new ArrayList<>();

  @Option(
      names = "--no-history",
      description = "Neither read nor write what earlier searches with --tests have learned.")
  private boolean noHistory;

  @Option(
      names = "--revert",
      description =
          "Try each culprit's revert on --bad. With -o, write the smallest patch that fixes it.")
  private boolean revert;

  @Spec private @Nullable CommandSpec parsed;

  private boolean found;

  @Override
  public String name() {
    return BisectWorkflow.NAME;
  }

  @Override
  protected void imply(List<String> rest, SearchOptions spending) {
    if (metric == null) {
      return;
    }
    OracleSpec given = oracle.spec(rest, false);
    if (given.isScript() || !rest.isEmpty() || given.failure().anyGiven() || metric.isBlank()) {
      throw Problem.usage(
          "--metric is the whole oracle, as in --metric 'wc -c <app': give it a command, and drop"
              + " --oracle, the program after -- and the flags that describe a failure");
    }
    if (findFix || flakeRate != null) {
      throw Problem.usage(
          "--metric learns the direction of the step and the noise from the ends: drop --find-fix"
              + " and --flake-rate, and give the older end as --good");
    }
    oracle.useScript(metric);
    // Runs at once would slow each other down.
    spending.preferOneJob();
  }

  @Override
  protected Stream<String> otherInputs() {
    return tests.stream();
  }

  @Override
  protected void validateInputs() {
    if (!inputs.isEmpty() || good.isEmpty() || bad.isEmpty()) {
      throw Problem.usage(
          "give both ends and no input, as in: ddmin bisect --good v1.0 --bad HEAD -- make test");
    }
  }

  @Override
  protected void validate(OracleSpec oracle) {
    if (name != null) {
      throw Problem.usage("--name names standard input, which bisect does not read; drop it");
    }
    if (findFix && isolate) {
      throw Problem.usage(
          "--isolate looks for a failure, so drop it; once you have the FIX, 'ddmin isolate --good"
              + " FIX --bad FIX^' finds the least of it whose revert fails");
    }
    if (!tests.isEmpty() && (metric != null || findFix || isolate)) {
      throw Problem.usage(
          "--metric, --find-fix and --isolate are for one test at a time: drop them, or --tests");
    }
    if (revert && (findFix || isolate)) {
      throw Problem.usage(
          "--revert does not go with --find-fix or --isolate; for a patch, add -o FILE");
    }
    if (!(confidence > 0 && confidence < 1)) {
      throw Problem.usage("--confidence takes a probability above 0 and below 1, such as 0.99");
    }
    if (flakeRate != null && !(flakeRate >= 0 && flakeRate < 1)) {
      throw Problem.usage("--flake-rate takes a probability from 0 and below 1, such as 0.2");
    }
  }

  @Override
  protected int exitStatus() {
    return found ? 0 : Reason.NO_CULPRIT.exitStatus;
  }

  @Override
  protected Status execute(
      SearchRequest search, InputStream in, SearchRuntime runtime, Reporter reporter)
      throws IOException, Stopped {
    BisectReport.begin(reporter);
    reporter.input(good + ".." + bad);
    List<String> words = new ArrayList<>(List.of("ddmin", name()));
    words.addAll(Objects.requireNonNull(parsed).commandLine().getParseResult().originalArgs());
    words.removeIf("--isolate"::equals);
    words.addAll(search.oracle().isScript() ? List.of() : List.of("--"));
    words.addAll(search.oracle().program());
    BisectRequest request =
        new BisectRequest(
            tests.isEmpty() ? search : TestCommand.of(search),
            good,
            bad,
            confidence,
            Optional.ofNullable(flakeRate),
            firstParent,
            isolate,
            findFix,
            metric != null,
            !tests.isEmpty(),
            !noHistory,
            revert,
            words);
    if (!tests.isEmpty()) {
      SuiteResult suite = SuiteWorkflow.run(request, TestList.read(tests, in), runtime);
      found = !suite.culprits().isEmpty();
      return SuiteReport.tell(suite, reporter);
    }
    BisectResult result = BisectWorkflow.run(request, runtime);
    found = result.culprit().isPresent();
    return BisectReport.tell(result, reporter);
  }
}
